import type { TerminalStatus } from '../../model/records.ts';
import { beforeTurns, type Drafts, type EventDraft, extendTo, type Origin, type Scope } from '../transcript-drafts.ts';

export interface Prompt {
  uuid: string;
  promptId: string | undefined;
  origin: Origin;
}

// Claude Code starts helpers of its own as a turn ends.
const AFTERMATH_MS = 5000;

const endOf = ({ origin, facts }: EventDraft): number => origin.at + (facts.durationMs ?? 0);
const after = ({ scope }: EventDraft): Scope => ({ turnId: `${scope.turnId}:after`, outsideTurn: true });

/** The turns of a session's own thread. One event stands for each, and says how it stands now. */
export class Turns {
  readonly #drafts: Drafts;
  readonly #turns: EventDraft[] = [];
  readonly #usedIds = new Set<string>();
  readonly #before = beforeTurns();
  /** A slash command that the model has not answered so far. */
  #command: Prompt | undefined;
  /** A damaged line between turns, which may have been a prompt. */
  #damaged: Origin | undefined;
  /** The time of the latest line. No turn that is still to be read starts before it. */
  readUntil = 0;

  constructor(drafts: Drafts) {
    this.#drafts = drafts;
  }

  get scope(): Scope {
    return this.#turns.at(-1)?.scope ?? this.#before;
  }

  /** For what belongs to no turn once the last has ended. */
  get scopeOrAfter(): Scope {
    const turn = this.#turns.at(-1);
    return turn?.facts.status ? after(turn) : this.scope;
  }

  /** Undefined before the first turn. */
  scopeAt(at: number): Scope | undefined {
    const turn = this.#turns.findLast(({ origin }) => origin.at <= at);
    return turn?.facts.status && at > endOf(turn) + AFTERMATH_MS ? after(turn) : turn?.scope;
  }

  start({ uuid, promptId, origin }: Prompt): void {
    this.#command = this.#damaged = undefined;
    // A file may repeat its own lines.
    if (this.#usedIds.has(uuid)) return;
    this.end('COMPLETED');
    // The logs name a turn by its prompt id. Several prompts can share one, as those that a fork repeats do.
    const turnId = promptId === undefined || this.#usedIds.has(promptId) ? uuid : promptId;
    this.#usedIds.add(uuid).add(turnId);
    this.#turns.push(this.#drafts.event(uuid, origin, { turnId }, { wholeTurn: true }, uuid));
  }

  noteCommand(command: Prompt | undefined): void {
    this.#command = command;
  }

  /** Returns the turn that it lies within. */
  noteDamage(origin: Origin, mayBePrompt: boolean): string | undefined {
    const { turnId, outsideTurn } = this.scopeOrAfter;
    if (!outsideTurn) return turnId;
    if (mayBePrompt) this.#damaged = origin;
    return undefined;
  }

  /** The model is at work, so a command or a damaged line before this one was a prompt. True for the latter. */
  confirmPrompt(parentUuid: string | undefined, at: number): boolean {
    if (this.#command) this.start(this.#command);
    if (!this.#damaged || !parentUuid) return false;
    this.start({ uuid: parentUuid, promptId: undefined, origin: { ...this.#damaged, at } });
    return true;
  }

  /** A turn that seemed to have ended may go on, as when a hook sends the model back to work. */
  goOn(at: number, status?: TerminalStatus): void {
    const turn = this.#turns.at(-1);
    if (!turn || at < turn.origin.at) return;
    turn.facts.status = status;
    this.#revise(turn, at);
  }

  /** The first word on how it ended stands. Without a time, it ended with its last line. */
  end(status: TerminalStatus, at?: number): void {
    const turn = this.#turns.at(-1);
    if (!turn || turn.facts.status || (at ?? turn.origin.at) < turn.origin.at) return;
    turn.facts.status = status;
    this.#revise(turn, at ?? 0);
  }

  #revise(turn: EventDraft, at: number): void {
    extendTo(turn, at);
    turn.facts.revision++;
    this.#drafts.touch(turn);
  }
}
