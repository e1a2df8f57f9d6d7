import type { JsonObject } from '../../model/fields.ts';
import { type Drafts, type EventDraft, extendTo, type Origin, type Scope } from '../transcript-drafts.ts';
import { idOf, nameOf, objectOf } from '../transcript-values.ts';

const EXIT_LINES = ['Process exited with code ', 'Exit code: '];
const HEADER_LENGTH = 200;

/** Most versions do not save the event that ends a command, and put its exit code above its output. */
function saysCommandFailed(output: unknown): boolean {
  if (typeof output !== 'string') return false;
  const lines = output.slice(0, HEADER_LENGTH).split('\n');
  const header = lines.slice(0, Math.max(lines.indexOf('Output:'), 0));
  return header.some((line) => EXIT_LINES.some((start) => line.startsWith(start) && line !== `${start}0`));
}

/** For `exec_command_end`, `patch_apply_end`, `mcp_tool_call_end`, and the item of `item_completed`. */
function saysFailed({ exit_code, success, status, result }: JsonObject): boolean {
  const { Err, Ok } = objectOf(result);
  const hasExitedBadly = typeof exit_code === 'number' && exit_code !== 0;
  return (
    hasExitedBadly ||
    success === false ||
    status === 'failed' ||
    status === 'declined' ||
    Err !== undefined ||
    objectOf(Ok).isError === true
  );
}

/** A rollout's tool calls. One event tells of a call and its result. */
export class Tools {
  readonly #drafts: Drafts;
  readonly #byId = new Map<unknown, EventDraft>();

  constructor(drafts: Drafts) {
    this.#drafts = drafts;
  }

  /** Takes an item whose type ends in `_call`. */
  called(item: JsonObject, origin: Origin, scope: Scope): void {
    const sentId = idOf(item.call_id);
    const callId = sentId ?? this.#drafts.nextId(`${scope.turnId}:tool`);
    const toolName = nameOf(item.name) ?? nameOf(String(item.type).slice(0, -'_call'.length)) ?? 'unknown';
    if (this.#byId.has(callId)) return;
    this.#byId.set(callId, this.#drafts.event(callId, origin, scope, { dispatch: { toolName, callId } }));
    // The provider ran it, and no output follows.
    if (sentId === undefined) this.#answer(callId, origin.at, saysFailed(item));
  }

  /** Takes an item whose type ends in `_output`. */
  answered(item: JsonObject, at: number): void {
    this.#answer(item.call_id, at, saysCommandFailed(item.output));
  }

  /** A command that is left running ends long after its call was answered. */
  ended(callId: unknown, ending: JsonObject, at: number): void {
    if (saysFailed(ending)) this.#answer(callId, at, true);
  }

  #answer(callId: unknown, at: number, hasFailed: boolean): void {
    const call = this.#byId.get(callId);
    if (!call) return;
    const isError = hasFailed || call.facts.result?.isError === true;
    if (!call.facts.result) extendTo(call, at);
    call.facts.result = { callId: call.id, isError };
    call.facts.revision = isError ? 2 : 1;
    this.#drafts.touch(call);
  }
}
