import type { JsonObject } from '../../model/fields.ts';
import type { TerminalStatus } from '../../model/records.ts';
import { beforeTurns, type Drafts, type EventDraft, extendTo, type Origin, type Scope } from '../transcript-drafts.ts';
import { codeOf, idOf, objectOf } from '../transcript-values.ts';

/** A rollout's turns. One event stands for each, and says how it stands now. */
export class Turns {
  parentSessionId: string | undefined;
  readonly #drafts: Drafts;
  readonly #byId = new Map<unknown, EventDraft>();
  readonly #before = beforeTurns();
  #current: EventDraft | undefined;
  /** Older versions do not save where a turn starts and ends, so it runs from one prompt to the next. */
  #marksTurns = false;
  #isNamed = false;

  constructor(drafts: Drafts) {
    this.#drafts = drafts;
  }

  get scope(): Scope {
    return this.#current?.scope ?? this.#before;
  }

  /** The turn that a line would start. A `turn_context` does where the line before it is damaged. */
  startedBy(type: unknown, payload: JsonObject): { id: string | undefined } | undefined {
    const id = idOf(payload.turn_id);
    const isMark = type === 'task_started' || type === 'turn_started' || (type === 'turn_context' && id !== undefined);
    this.#marksTurns ||= isMark;
    if (!isMark && (type !== 'user_message' || this.#marksTurns)) return undefined;
    return this.#byId.has(id) ? undefined : { id };
  }

  start(id: string | undefined, origin: Origin): void {
    if (!this.#isNamed && !this.#current?.facts.status) this.#end(this.#current, 'COMPLETED', 0);
    this.#isNamed = id !== undefined;
    const turnId = id ?? this.#drafts.nextId(new Date(origin.at).toISOString());
    const facts = { wholeTurn: true as const, parentSessionId: this.parentSessionId };
    this.#current = this.#drafts.event(turnId, origin, { turnId }, facts);
    this.#byId.set(turnId, this.#current);
  }

  /** Takes `task_complete`, which follows a failure too. */
  completed(payload: JsonObject, origin: Origin): void {
    if (payload.error) this.failed(objectOf(payload.error), origin);
    const turn = this.#byId.get(payload.turn_id) ?? this.#current;
    this.#end(turn, turn?.facts.status ?? 'COMPLETED', origin.at);
  }

  aborted(payload: JsonObject, origin: Origin): void {
    this.#end(this.#byId.get(payload.turn_id) ?? this.#current, 'ABORTED', origin.at);
  }

  failed({ codex_error_info: info }: JsonObject, origin: Origin): void {
    const turn = this.#current;
    if (!turn || turn.facts.status) return;
    const code = codeOf(info) ?? codeOf(Object.keys(objectOf(info))[0]);
    this.#drafts.event(`${turn.id}:error`, origin, turn.scope, { error: { code } });
    this.#end(turn, 'FAILED', origin.at);
  }

  #end(turn: EventDraft | undefined, status: TerminalStatus, at: number): void {
    if (!turn) return;
    turn.facts.status = status;
    turn.facts.revision++;
    extendTo(turn, at);
    this.#drafts.touch(turn);
  }
}
