// The requests that a session's own file shows were made, and that only another file records: a compaction's and a
// sub-agent's. Both files give the gap the same id, so it closes even when they are imported apart.
import type { Drafts, EventDraft, Origin, RequestDraft, Scope } from '../transcript-drafts.ts';

// A compaction's boundary is written once the hooks that follow its request have run.
const LONGEST_DELAY_MS = 60_000;

export class Gaps {
  readonly #drafts: Drafts;
  readonly #byId = new Map<string, EventDraft>();
  readonly #opened = new Set<string>();
  readonly #boundaries: EventDraft[] = [];
  /** The ends of the compactions' requests that no boundary has named. */
  readonly #unmatched = new Map<string, number>();

  constructor(drafts: Drafts) {
    this.#drafts = drafts;
  }

  agentStarted(agentRunId: string, origin: Origin, scope: Scope): void {
    const gap = this.#open(`agent:${agentRunId}`, origin, scope);
    if (gap) gap.facts.agentRunId = agentRunId;
  }

  agentRead(agentRunId: string, origin: Origin, scope: Scope): void {
    this.#close(`agent:${agentRunId}`, origin, scope);
  }

  /** `lastLine` is the last that was compacted. */
  compacted(lastLine: string, origin: Origin, scope: Scope): void {
    const id = `compaction:${lastLine}`;
    const gap = this.#open(id, origin, scope);
    if (gap) this.#boundaries.push(gap);
    this.#unmatched.delete(id);
  }

  compactionRead(lastLine: string, { origin, scope }: RequestDraft): void {
    const id = `compaction:${lastLine}`;
    if (!this.#opened.has(id)) this.#unmatched.set(id, origin.at);
    this.#close(id, origin, scope);
  }

  /** Matches by time the boundaries and requests that name different lines. */
  settle(): void {
    for (const [id, at] of this.#unmatched) {
      const gap = this.#boundaries.find(
        ({ facts, origin }) => facts.usage && origin.at >= at && origin.at - at <= LONGEST_DELAY_MS,
      );
      if (!gap) continue;
      this.#unmatched.delete(id);
      this.#close(gap.id, gap.origin, gap.scope);
    }
  }

  /** Undefined where it was opened before. One that is closed already stays so, and takes this place. */
  #open(id: string, origin: Origin, scope: Scope): EventDraft | undefined {
    if (this.#opened.has(id)) return undefined;
    this.#opened.add(id);
    const gap = this.#byId.get(id) ?? this.#drafts.event(id, origin, scope, { usage: { lacksCalls: true } }, id);
    this.#byId.set(id, gap);
    return this.#drafts.touch(Object.assign(gap, { origin, scope }));
  }

  #close(id: string, origin: Origin, scope: Scope): void {
    const gap = this.#byId.get(id) ?? this.#drafts.event(id, origin, scope, {}, id);
    if (gap.facts.revision > 0) return;
    gap.facts = { revision: 1 };
    this.#byId.set(id, this.#drafts.touch(gap));
  }
}
