// What a reader knows so far of each record. A draft changes as lines are read, and is given out again when it has.
import type { Attributes } from '../model/attributes.ts';
import { digestOfParts } from '../model/digest.ts';
import type { AttemptDetails, EventFacts } from '../model/records.ts';
import type { Usage } from '../model/usage.ts';
import type { LinePlace, TranscriptRecord } from './transcript.ts';
import { entryOf } from './transcript-entries.ts';

/** The turn and the agent run that records belong to. */
export interface Scope {
  turnId: string;
  outsideTurn?: true | undefined;
  guessedTurn?: true | undefined;
  agentRunId?: string | undefined;
}

/** Times are Unix milliseconds. */
export interface Origin {
  at: number;
  place: LinePlace;
  attributes: Attributes;
}

interface DraftOf<Kind> {
  kind: Kind;
  id: string;
  origin: Origin;
  scope: Scope;
  /** What it would keep in another session that repeats it. */
  repeatedAs?: string | undefined;
}

export interface EventDraft extends DraftOf<'event'> {
  facts: EventFacts & { revision: number };
}

/** `origin.at` is when it ended. */
export interface RequestDraft extends DraftOf<'attempt'> {
  logicalCallId: string;
  ordinal: number;
  callKind: string;
  providerId: string;
  modelId: string;
  startedAt: number;
  failed?: true;
  usage?: Usage | undefined;
  details: Pick<
    AttemptDetails,
    'step' | 'finishReason' | 'httpStatus' | 'providerRequestId' | 'serviceTier' | 'contextWindow'
  >;
}

interface DamageDraft extends Omit<DraftOf<'unreadable'>, 'scope'> {
  turnId: string | undefined;
}

export type Draft = EventDraft | RequestDraft | DamageDraft;

/** The scope of what comes before a session's first turn. */
export const beforeTurns = (): Scope => ({ turnId: 'outside', outsideTurn: true });

/** Makes an event last until `at`, unless it lasts longer already. */
export function extendTo({ facts, origin }: EventDraft, at: number): void {
  facts.durationMs = Math.max(facts.durationMs ?? 0, at - origin.at);
}

/** The drafts that are new or have changed. */
export class Drafts {
  readonly #changed = new Set<Draft>();
  readonly #inGuessedTurns = new Map<Scope, Set<Draft>>();
  readonly #timesNamed = new Map<string, number>();

  /** An id for what its line gives none: the name, and how many have had it before. */
  nextId(name: string): string {
    const before = this.#timesNamed.get(name) ?? 0;
    this.#timesNamed.set(name, before + 1);
    return before === 0 ? name : `${name}:${before}`;
  }

  touch<Item extends Draft>(draft: Item): Item {
    this.#changed.add(draft);
    if (draft.kind !== 'unreadable' && draft.scope.guessedTurn)
      this.#inGuessedTurns.getOrInsertComputed(draft.scope, () => new Set()).add(draft);
    return draft;
  }

  /** Gives a scope whose turn was a guess a better one, and with it all its drafts. */
  move(scope: Scope, to: Omit<Scope, 'agentRunId'>): void {
    if (scope.turnId === to.turnId && scope.guessedTurn === to.guessedTurn) return;
    Object.assign(scope, to);
    for (const draft of this.#inGuessedTurns.get(scope) ?? []) this.#changed.add(draft);
    if (!to.guessedTurn) this.#inGuessedTurns.delete(scope);
  }

  event(id: string, origin: Origin, scope: Scope, facts: EventFacts, repeatedAs?: string): EventDraft {
    return this.touch({ kind: 'event', id, origin, scope, facts: Object.assign({ revision: 0 }, facts), repeatedAs });
  }

  /** `fileName` tells a session's files apart, and only its digest is kept. A time of 0 is unknown. */
  damaged(fileName: string, origin: Origin, turnId: string | undefined): void {
    this.touch({ kind: 'unreadable', id: digestOfParts([fileName, String(origin.place.line)]), origin, turnId });
  }

  drain(sessionId: string): TranscriptRecord[] {
    const records = Array.from(this.#changed, (draft) => {
      const { file, line } = draft.origin.place;
      return { file, line, decoded: entryOf(sessionId, draft) };
    });
    this.#changed.clear();
    return records;
  }
}
