// Sub-agents: which conversation a line belongs to, and in which turn that runs.
import type { JsonObject } from '../../model/fields.ts';
import { beforeTurns, type Drafts, type Scope } from '../transcript-drafts.ts';
import { idOf } from '../transcript-values.ts';
import { digestOfPrompt, promptOf } from './content.ts';
import { newThread, type Thread } from './thread.ts';
import { LINK, type ToolCall, type Tools } from './tools.ts';
import type { Turns } from './turns.ts';

export const COMPACTION = 'history_compact';

/** What an agent did from one prompt on. An agent that is resumed in a later turn has several. */
interface Stint {
  scope: Scope;
  startedAt: number;
  /** The call that is known to have started it. */
  starter(): ToolCall | undefined;
}

export interface Agent {
  thread: Thread;
  scope: Scope;
  hasFile?: true;
  /** The line before its latest prompt. */
  promptParent?: string | undefined;
}

export class Agents {
  readonly #drafts: Drafts;
  readonly #turns: Turns;
  readonly #tools: Tools;
  readonly #inFiles = new Map<string, Agent>();
  readonly #embedded = new Map<string, Agent>();
  readonly #inlineByLine = new Map<unknown, Agent>();
  #lastInline: Agent | undefined;
  readonly #unplaced = new Set<Stint>();
  /** The digests of the first prompts of agents that no call is known to have started. */
  readonly #unclaimed = new Map<string, string>();

  constructor(drafts: Drafts, turns: Turns, tools: Tools) {
    this.#drafts = drafts;
    this.#turns = turns;
    this.#tools = tools;
  }

  /** For a line of an agent's own file. */
  inFile(agentId: string, line: JsonObject, at: number, isPrompt: boolean): Agent {
    const known = this.#inFiles.get(agentId);
    if (known && !isPrompt) return known;
    const thread = known?.thread ?? newThread(agentId.startsWith('acompact') ? COMPACTION : 'main');
    // A compaction is the session's own work.
    const agentRunId = thread.callKind === COMPACTION ? undefined : agentId;
    const scope = this.#beginStint(agentRunId, at, () => (known ? undefined : this.#tools.starterOf(agentId)));
    const agent: Agent = { thread, scope, hasFile: true, promptParent: idOf(line.parentUuid) };
    this.#inFiles.set(agentId, agent);
    const prompt = !known && isPrompt && agentRunId && digestOfPrompt(promptOf(line));
    if (prompt) this.#unclaimed.set(agentId, prompt);
    return agent;
  }

  /** For a message that a `progress` line embeds. */
  embedded(agentId: string, callId: unknown, at: number): Agent {
    const key = `${agentId} ${idOf(callId)}`;
    const known = this.#embedded.get(key);
    if (known) return known;
    const call = this.#tools.find(callId);
    if (call) this.#tools.link(call, agentId, LINK.stated);
    const agent = { thread: newThread(), scope: this.#beginStint(agentId, at, () => call) };
    this.#embedded.set(key, agent);
    return agent;
  }

  /** For a line of version 1.0, which has agents in the session's file, and no ids for them. */
  inline(line: JsonObject, uuid: string): Agent {
    // Where the line before is damaged, the agent is most likely the latest.
    const known = line.parentUuid
      ? (this.#inlineByLine.get(line.parentUuid) ?? this.#lastInline)
      : this.#inlineByLine.get(uuid);
    const agent = known ?? { thread: newThread(), scope: { ...this.#turns.scope, agentRunId: uuid } };
    this.#inlineByLine.set(uuid, agent);
    this.#lastInline = agent;
    if (known) return agent;
    const { turnId } = agent.scope;
    const waiting = [...this.#tools.unlinked].filter(
      ({ draft }) => !draft.facts.result && draft.scope.turnId === turnId,
    );
    const call = this.#withPrompt(waiting, digestOfPrompt(promptOf(line))) ?? waiting[0];
    if (call) this.#tools.link(call, uuid, LINK.inferred);
    return agent;
  }

  /** Links and places the agents that the lines so far allow. */
  settle(): void {
    for (const [agentId, prompt] of this.#unclaimed) {
      const call = this.#tools.starterOf(agentId) ?? this.#withPrompt([...this.#tools.unlinked], prompt);
      if (!call) continue;
      this.#tools.link(call, agentId, LINK.inferred);
      this.#unclaimed.delete(agentId);
    }
    // An agent that another started follows it, so the outer ones go first.
    for (const stint of [...this.#unplaced].sort((left, right) => left.startedAt - right.startedAt)) {
      const { turnId, outsideTurn, guessedTurn } = this.#placeOf(stint);
      if (!guessedTurn) this.#unplaced.delete(stint);
      this.#drafts.move(stint.scope, { turnId, outsideTurn, guessedTurn });
    }
  }

  /** Its turn is found when the records are given out. */
  #beginStint(agentRunId: string | undefined, startedAt: number, starter: Stint['starter']): Scope {
    const scope: Scope = { ...beforeTurns(), guessedTurn: true, agentRunId };
    this.#unplaced.add({ scope, startedAt, starter });
    return scope;
  }

  /** A call that failed at once may have been made again with the same prompt. */
  #withPrompt(calls: readonly ToolCall[], prompt: string | undefined): ToolCall | undefined {
    const alike = calls.filter(({ agent }) => prompt !== undefined && agent?.prompt === prompt);
    return alike.find(({ draft }) => !draft.facts.result) ?? alike.at(-1);
  }

  #placeOf({ startedAt, starter }: Stint): Scope {
    const call = starter();
    if (call?.link === LINK.stated) return call.draft.scope;
    const guessedTurn = this.#turns.readUntil < startedAt || undefined;
    return { ...(this.#turns.scopeAt(startedAt) ?? beforeTurns()), guessedTurn };
  }
}
