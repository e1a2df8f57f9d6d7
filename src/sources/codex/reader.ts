import type { JsonObject } from '../../model/fields.ts';
import type { LinePlace, TranscriptReader, TranscriptRecord } from '../transcript.ts';
import { Drafts, type Origin } from '../transcript-drafts.ts';
import { attributesOf, codeOf, countOf, nameOf, objectOf, timeOf, workspaceOf } from '../transcript-values.ts';
import { Requests } from './requests.ts';
import { fileNameOf, type Session, sessionOf, startsOwnPart } from './session.ts';
import { Tools } from './tools.ts';
import { Turns } from './turns.ts';

const TOOL_ENDINGS = new Set<unknown>(['exec_command_end', 'patch_apply_end', 'mcp_tool_call_end']);

/** Reads one rollout. */
export class CodexReader implements TranscriptReader {
  readonly #drafts = new Drafts();
  readonly #turns = new Turns(this.#drafts);
  readonly #requests = new Requests(this.#drafts);
  readonly #tools = new Tools(this.#drafts);
  #session: Session | undefined;
  #isInOwnPart = false;
  #attributes = attributesOf({ tool: 'codex' });
  #lastAt = 0;

  take(value: JsonObject | null, place: LinePlace): void {
    this.#lastAt = timeOf(value?.timestamp) ?? this.#lastAt;
    if (value) this.#session ??= this.#begin(value, place);
    const origin = { at: this.#lastAt, place, attributes: this.#attributes };
    if (value && this.#session && origin.at > 0 && this.#read(this.#session, value, origin)) return;
    const { turnId, outsideTurn } = this.#turns.scope;
    this.#drafts.damaged(fileNameOf(place.file), origin, outsideTurn ? undefined : turnId);
  }

  drain(): Iterable<TranscriptRecord> {
    return this.#session ? this.#drafts.drain(this.#session.id) : [];
  }

  /** A later `session_meta` is that of the session that this one was forked from. */
  #begin(first: JsonObject, place: LinePlace): Session {
    const meta = objectOf(first.type === 'session_meta' && first.payload);
    const session = sessionOf(meta, this.#lastAt, place);
    const given = {
      tool_version: meta.cli_version,
      git_branch: objectOf(meta.git).branch,
      workspace: workspaceOf(meta.cwd),
    };
    this.#attributes = attributesOf(given, this.#attributes);
    this.#turns.parentSessionId = session.parentId;
    this.#requests.providerId = session.providerId;
    return session;
  }

  /** False where the line is damaged. */
  #read(session: Session, line: JsonObject, origin: Origin): boolean {
    const payload = objectOf(line.payload);
    const type = line.type === 'event_msg' ? payload.type : line.type;
    this.#readSettings(type, payload);
    const turn = this.#turns.startedBy(type, payload);
    this.#isInOwnPart ||= startsOwnPart(session, countOf(line.ordinal) ?? origin.place.line - 1, origin.at, turn);
    if (!this.#isInOwnPart) {
      // The fork's first count may repeat the history's last.
      if (type === 'token_count') this.#requests.isNews(payload);
      return true;
    }
    if (turn) {
      this.#turns.start(turn.id, origin);
      this.#requests.noteTurn(origin.at);
    }
    const { scope } = this.#turns;
    if (type === 'token_count') return this.#requests.counted(payload, origin, scope);
    if (type === 'token_usage_record') return this.#requests.recorded(payload, origin, scope);
    if (type === 'response_item') this.#readItem(payload, origin);
    else if (type === 'task_complete' || type === 'turn_complete') this.#turns.completed(payload, origin);
    else if (type === 'turn_aborted') this.#turns.aborted(payload, origin);
    else if (type === 'error') this.#turns.failed(payload, origin);
    else if (type === 'compacted') this.#readCompaction(payload, origin);
    else if (type === 'item_completed') this.#tools.ended(objectOf(payload.item).id, objectOf(payload.item), origin.at);
    else if (TOOL_ENDINGS.has(type)) this.#tools.ended(payload.call_id, payload, origin.at);
    return true;
  }

  #readSettings(type: unknown, payload: JsonObject): void {
    const requests = this.#requests;
    if (type === 'task_started') requests.contextWindow = countOf(payload.model_context_window);
    if (type !== 'turn_context' && type !== 'thread_settings_applied') return;
    const settings = type === 'turn_context' ? payload : objectOf(payload.thread_settings);
    requests.modelId = nameOf(settings.model) ?? requests.modelId;
    if ('service_tier' in settings) requests.serviceTier = codeOf(settings.service_tier);
  }

  #readItem(item: JsonObject, origin: Origin): void {
    const type = codeOf(item.type) ?? '';
    const isCall = type.endsWith('_call');
    if (isCall) this.#tools.called(item, origin, this.#turns.scope);
    if (type.endsWith('_output')) this.#tools.answered(item, origin.at);
    const isSearch = type === 'web_search_call' && objectOf(item.action).type === 'search';
    if (isCall || type === 'reasoning' || item.role === 'assistant') this.#requests.noteOutput(origin.at, isSearch);
    else this.#requests.noteInput(origin.at);
  }

  /** A summary that the model wrote is counted like any answer. One that the provider made has no text, and no count. */
  #readCompaction(payload: JsonObject, origin: Origin): void {
    const isRecorded = this.#requests.markCompaction(payload.compaction_response_id) || Boolean(payload.message);
    const { scope } = this.#turns;
    const facts = { checkpoint: {}, usage: isRecorded ? undefined : { lacksCalls: true } };
    this.#drafts.event(this.#drafts.nextId(`${scope.turnId}:compaction`), origin, scope, facts);
    this.#requests.noteTurn(origin.at);
  }
}
