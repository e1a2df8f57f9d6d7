// A compaction is a request that the session's own file never has. Some versions write it to an agent's file.
import type { Drafts, EventDraft, RequestDraft } from '../transcript-drafts.js';
import type { LineContext } from './thread.js';

// The boundary is written once the hooks that follow the request have run.
const LONGEST_DELAY_MS = 60_000;

export class Compactions {
  readonly #drafts: Drafts;
  readonly #seen = new Set<string>();
  /** By the last line that was compacted, which both files name. So they agree even when they are read apart. */
  readonly #gaps = new Map<string, EventDraft>();
  readonly #unmatched = new Map<string, RequestDraft>();

  constructor(drafts: Drafts) {
    this.#drafts = drafts;
  }

  boundary(lastLine: string | undefined, { uuid, origin, scope }: LineContext): void {
    if (this.#seen.has(uuid)) return;
    this.#seen.add(uuid);
    this.#drafts.event(uuid, origin, scope, { checkpoint: {} });
    const id = `compaction:${lastLine ?? uuid}`;
    this.#unmatched.delete(id);
    const gap = this.#gaps.get(id) ?? this.#drafts.event(id, origin, scope, { usage: { lacksCalls: true } }, id);
    this.#gaps.set(id, this.#drafts.touch(Object.assign(gap, { origin, scope })));
  }

  request(lastLine: string | undefined, request: RequestDraft): void {
    const id = `compaction:${lastLine ?? request.id}`;
    const gap = this.#gaps.get(id);
    if (gap) this.#close(gap);
    else this.#unmatched.set(id, request);
    if (!gap && lastLine)
      this.#gaps.set(id, this.#drafts.event(id, request.origin, request.scope, { revision: 1 }, id));
  }

  /** Matches by time those that name different lines. */
  settle(): void {
    for (const [id, request] of this.#unmatched) {
      const delayOf = (gap: EventDraft): number => gap.origin.at - request.origin.at;
      const [gap] = [...this.#gaps.values()]
        .filter((each) => each.facts.usage && delayOf(each) >= 0 && delayOf(each) <= LONGEST_DELAY_MS)
        .sort((left, right) => delayOf(left) - delayOf(right));
      if (!gap) continue;
      this.#unmatched.delete(id);
      this.#close(gap);
    }
  }

  #close(gap: EventDraft): void {
    gap.facts = { revision: 1 };
    this.#drafts.touch(gap);
  }
}
