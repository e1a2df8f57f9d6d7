import { digestOfParts } from '../../model/digest.ts';
import type { JsonObject } from '../../model/fields.ts';
import { type Drafts, type EventDraft, extendTo } from '../transcript-drafts.ts';
import { idOf, nameOf, objectOf } from '../transcript-values.ts';
import { blocksOf, digestOfPrompt } from './content.ts';
import type { Gaps } from './gaps.ts';
import type { LineContext } from './thread.ts';

const AGENT_TOOLS = new Set(['Task', 'Agent']);

/** How a call is known to have started an agent. The stronger replaces the weaker. */
export const LINK = { none: 0, inferred: 1, stated: 2 } as const;

export interface ToolCall {
  draft: EventDraft;
  messageId: string;
  link: number;
  /** For a call that starts an agent. */
  agent?: { name: string | undefined; prompt: string | undefined };
}

/** A session's tool calls. One event tells of a call and its result. */
export class Tools {
  readonly #drafts: Drafts;
  readonly #gaps: Gaps;
  readonly #byId = new Map<string, ToolCall>();
  readonly #byAgent = new Map<string, ToolCall>();
  /** The calls that start an agent, while it is not known which. */
  readonly unlinked = new Set<ToolCall>();

  constructor(drafts: Drafts, gaps: Gaps) {
    this.#gaps = gaps;
    this.#drafts = drafts;
  }

  find(callId: unknown): ToolCall | undefined {
    return this.#byId.get(callId as string);
  }

  starterOf(agentRunId: string): ToolCall | undefined {
    return this.#byAgent.get(agentRunId);
  }

  /** Takes an `assistant` line. */
  called(line: JsonObject, messageId: string, { origin, scope }: LineContext): void {
    for (const block of blocksOf(line)) {
      const callId = block.type === 'tool_use' ? idOf(block.id) : undefined;
      const known = this.find(callId);
      if (callId === undefined || known?.messageId === messageId) continue;
      // Some gateways number the calls of each message afresh.
      const id = known ? digestOfParts([messageId, callId]) : callId;
      const toolName = nameOf(block.name) ?? 'unknown';
      const draft = this.#drafts.event(id, origin, scope, { dispatch: { toolName, callId } }, `${messageId} ${callId}`);
      const call: ToolCall = { draft, messageId, link: LINK.none };
      this.#byId.set(callId, call);
      if (!AGENT_TOOLS.has(toolName)) continue;
      const input = objectOf(block.input);
      call.agent = { name: nameOf(input.subagent_type), prompt: digestOfPrompt(input.prompt) };
      this.unlinked.add(call);
    }
  }

  /** Takes a `user` line. */
  answered(line: JsonObject, at: number): void {
    for (const block of blocksOf(line)) {
      const call = block.type === 'tool_result' ? this.find(block.tool_use_id) : undefined;
      if (!call || call.draft.facts.result) continue;
      call.draft.facts.result = { callId: block.tool_use_id as string, isError: block.is_error === true };
      extendTo(call.draft, at);
      this.#revise(call);
      const agentRunId = idOf(objectOf(line.toolUseResult).agentId);
      if (call.agent && agentRunId) this.link(call, agentRunId, LINK.stated);
    }
  }

  link(call: ToolCall, agentRunId: string, strength: number): void {
    if (strength <= call.link) return;
    const starter = this.#byAgent.get(agentRunId);
    // A later call may resume the agent.
    if (!starter || starter.link < strength) this.#byAgent.set(agentRunId, call);
    call.link = strength;
    call.draft.facts.startsRun = { agentRunId, name: call.agent?.name };
    this.unlinked.delete(call);
    if (strength === LINK.stated) this.#gaps.agentStarted(agentRunId, call.draft.origin, call.draft.scope);
    this.#revise(call);
  }

  #revise({ draft, link }: ToolCall): void {
    draft.facts.revision = (draft.facts.result ? LINK.stated + 1 : 0) + link;
    this.#drafts.touch(draft);
  }
}
