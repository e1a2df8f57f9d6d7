// What each kind of line adds to a session. A method returns false where its line is damaged.
import type { JsonObject } from '../../model/fields.ts';
import type { Drafts, Origin } from '../transcript-drafts.ts';
import { codeOf, idOf, objectOf } from '../transcript-values.ts';
import { type Agent, Agents, COMPACTION } from './agents.ts';
import { kindOfUserLine } from './content.ts';
import { Gaps } from './gaps.ts';
import { messageIdOf, Requests } from './requests.ts';
import { type LineContext, newThread } from './thread.ts';
import { Tools } from './tools.ts';
import { Turns } from './turns.ts';
import { usageOf } from './usage.ts';

const FINAL_STOP_REASONS = new Set<unknown>(['end_turn', 'stop_sequence', 'max_tokens', 'refusal']);
const ENDINGS = new Set<unknown>(['turn_duration', 'stop_hook_summary']);

const isSynthetic = (line: JsonObject): boolean => objectOf(line.message).model === '<synthetic>';

export class Conversation {
  readonly turns: Turns;
  readonly agents: Agents;
  readonly #drafts: Drafts;
  readonly #requests: Requests;
  readonly #tools: Tools;
  readonly #gaps: Gaps;
  readonly #thread = newThread();

  constructor(drafts: Drafts) {
    this.#drafts = drafts;
    this.#requests = new Requests(drafts);
    this.#gaps = new Gaps(drafts);
    this.#tools = new Tools(drafts, this.#gaps);
    this.turns = new Turns(drafts);
    this.agents = new Agents(drafts, this.turns, this.#tools);
  }

  settle(): void {
    this.agents.settle();
    this.#gaps.settle();
  }

  /** A line of the session's own thread, which also says where its turns start and end. */
  ofSession(line: JsonObject, uuid: string, origin: Origin): boolean {
    const { turns } = this;
    turns.readUntil = Math.max(turns.readUntil, origin.at);
    let scope = turns.scope;
    if (line.type === 'user') this.#followUser(line, uuid, origin);
    else if (line.type === 'assistant' || line.subtype === 'api_error') {
      this.#followModel(line, uuid, origin.at);
      scope = turns.scope;
    } else if (ENDINGS.has(line.subtype)) turns.end('COMPLETED', origin.at);
    else if (line.subtype === 'compact_boundary') {
      if (objectOf(line.compactMetadata).trigger === 'manual') turns.end('COMPLETED');
      scope = turns.scopeOrAfter;
    }
    return this.#add(line, { uuid, origin, thread: this.#thread, scope });
  }

  ofAgent(line: JsonObject, uuid: string, origin: Origin, { thread, scope, promptParent, hasFile }: Agent): boolean {
    if (hasFile && scope.agentRunId) this.#gaps.agentRead(scope.agentRunId, origin, scope);
    const id = messageIdOf(line, uuid);
    const mayCompact = thread.callKind === COMPACTION && line.type === 'assistant' && !this.#requests.find(id);
    const isRead = this.#add(line, { uuid, origin, thread, scope });
    const request = mayCompact && this.#requests.find(id);
    if (request) this.#gaps.compactionRead(promptParent ?? id, request);
    return isRead;
  }

  #followUser(line: JsonObject, uuid: string, origin: Origin): void {
    const { turns } = this;
    const kind = kindOfUserLine(line);
    if (kind === 'other') return;
    const prompt = { uuid, promptId: idOf(line.promptId), origin };
    if (kind === 'prompt') turns.start(prompt);
    else if (kind === 'interrupt') {
      turns.confirmPrompt(idOf(line.parentUuid), origin.at);
      turns.end('ABORTED', origin.at);
    } else turns.noteCommand(kind === 'command' ? prompt : undefined);
    this.#requests.giveUp({ thread: this.#thread });
  }

  #followModel(line: JsonObject, uuid: string, at: number): void {
    const { turns } = this;
    const hasFailed = isSynthetic(line) && line.isApiErrorMessage === true;
    if (isSynthetic(line) && !hasFailed) return;
    const known = this.#requests.find(messageIdOf(line, uuid));
    if (known && known.scope !== turns.scope) return;
    if (!known && turns.confirmPrompt(idOf(line.parentUuid), at)) this.#thread.lastAt = undefined;
    const isFinal = FINAL_STOP_REASONS.has(objectOf(line.message).stop_reason ?? known?.details.finishReason);
    turns.goOn(at, hasFailed ? 'FAILED' : isFinal ? 'COMPLETED' : undefined);
  }

  #add(line: JsonObject, context: LineContext): boolean {
    const { thread, origin, scope, uuid } = context;
    if (line.subtype === 'api_error') {
      this.#requests.failed(line, context);
      return true;
    }
    if (line.type === 'user') this.#tools.answered(line, origin.at);
    else if (line.subtype === 'compact_boundary') {
      this.#drafts.event(uuid, origin, scope, { checkpoint: {} });
      this.#gaps.compacted(idOf(line.logicalParentUuid) ?? uuid, origin, scope);
    } else if (line.type === 'assistant' && isSynthetic(line)) {
      const code = line.error === 'unknown' ? undefined : codeOf(line.error);
      if (line.isApiErrorMessage === true) this.#drafts.event(uuid, origin, scope, { error: { code } });
      this.#requests.giveUp(context);
    } else if (line.type === 'assistant') {
      const usage = usageOf(objectOf(line.message).usage);
      if (usage === null) return false;
      const request = this.#requests.answered(line, usage, context);
      this.#tools.called(line, request.id, { ...context, scope: request.scope });
    }
    thread.lastAt = origin.at;
    return true;
  }
}
