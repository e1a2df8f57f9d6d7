import type { Attributes } from './attributes.ts';
import type { Instant } from './instant.ts';
import type { Money } from './money.ts';
import type { Rates, Usage } from './usage.ts';

export interface TurnKey {
  sessionId: string;
  runId: string;
  turnId: string;
}

export type TerminalStatus = 'COMPLETED' | 'FAILED' | 'ABORTED' | 'CANCELLED';

/** How a record counts, where that is not in full and as part of a turn. */
export interface Standing {
  /** It repeats a record of another session. It is shown, and adds to no count or sum. */
  copy?: true | undefined;
  /** It was made outside any turn. Records like it are listed together as one, which no total counts as a turn. */
  outsideTurn?: true | undefined;
  /** It was read from a transcript without the lines that settle its turn. A reading that has them moves it. */
  guessedTurn?: true | undefined;
}

/** A record that a branch or a fork may repeat under other ids. */
export interface Repeatable {
  /** A digest of what they would keep. Of the records that share it, all but the first session's are copies. */
  fingerprint?: string | null | undefined;
}

/** All that an event can say. One event may say several things, or nothing. */
export interface EventFacts extends Standing {
  status?: TerminalStatus | undefined;
  dispatch?: ToolDispatch | undefined;
  result?: ToolResult | undefined;
  recovery?: { operationId: string; disposition: string; reasonCode: string } | undefined;
  /** Without a name, its tool is the one with `callId`. */
  permission?: { decision: 'allow' | 'deny'; toolName?: string | undefined; callId?: string | undefined } | undefined;
  error?: { code?: string | undefined; message?: string | undefined } | undefined;
  usage?: UsageClaim | undefined;
  /** A model asked for a tool. It starts a step unless a dispatch has its call id. */
  toolRequest?: { toolName: string; callId: string } | undefined;
  /** Why the turn failed, which is its cause where no step failed. */
  failureClass?: string | undefined;
  /** The session that started this one. */
  parentSessionId?: string | undefined;
  agentRunId?: string | undefined;
  /** The history was compacted. */
  checkpoint?: { id?: string | undefined } | undefined;
  /** It was read from a transcript, which may grow. A reading that lasts longer, or has a higher one, replaces it. */
  revision?: number | undefined;
  /** It tells of a whole turn or tool call, which has lasted so long. */
  durationMs?: number | undefined;
  /** It stands for its turn: the turn has its `status` or is open, and is a copy if this is one. */
  wholeTurn?: true | undefined;
  /** The agent run that its tool call started. */
  startsRun?: { agentRunId: string; name?: string | undefined } | undefined;
}

export interface ToolDispatch {
  toolName: string;
  callId?: string | undefined;
  /** Pairs the dispatch with its result in place of `callId`. */
  spanId?: string | undefined;
  operationId?: string | undefined;
  recoveryPolicy?: string | undefined;
}

export interface ToolResult {
  callId: string;
  isError: boolean;
  errorClass?: string | undefined;
  errorMessage?: string | undefined;
}

/** What the runtime says a turn used. */
export interface UsageClaim {
  input?: number | undefined;
  output?: number | undefined;
  runtimeSteps?: number | undefined;
  /** The claim sums model calls, so the turn's attempts must account for its output. */
  sumsCalls?: boolean | undefined;
  /** A model was called, and no attempt records it. */
  lacksCalls?: boolean | undefined;
}

export interface RuntimeEvent extends TurnKey, Repeatable {
  id: string;
  ts: Instant;
  facts: EventFacts;
  attributes: Attributes;
}

/** What both meters know of a request. */
export interface MeteredRequest {
  providerId: string;
  modelId: string;
  inputTokens: number | null;
  outputTokens: number | null;
  cacheReadInputTokens: number | null;
  cacheWriteInputTokens: number | null;
  /** Null is unknown; 0 is free. */
  cost: Money | null;
  attributes: Attributes;
}

export type AttemptStatus = 'COMPLETED' | 'FAILED' | 'INTERRUPTED' | 'ABORTED';
export type UsageBasis = 'REPORTED' | 'PARTIAL' | 'MISSING';

/** Who told of a request, and when we heard. Of two tellers, one has a copy. */
export interface Telling {
  /** A digest of what tellings of it agree on, such as the response's id, model and counts. */
  request: string;
  teller: string;
  receivedAt: Instant;
  /** Other terms in which the same request may be told. */
  further?: Telling[] | undefined;
  /** It repeats another in its own terms. One that does makes its request a copy. */
  isCopy?: boolean;
}

export interface AttemptDetails extends Standing {
  step: number;
  latencyMs: number;
  reasoningTokens?: number | undefined;
  timeToFirstTokenMs?: number | undefined;
  finishReason?: string | undefined;
  errorClass?: string | undefined;
  errorMessage?: string | undefined;
  httpStatus?: number | undefined;
  providerCode?: string | undefined;
  providerRequestId?: string | undefined;
  retryable?: boolean | undefined;
  contextWindow?: number | undefined;
  connectionSlug?: string | undefined;
  historyCompactRoute?: string | undefined;
  rates?: Rates | undefined;
  /** The counts that we price it by. Absent where its cost, or its lack of one, is the sender's. */
  usage?: Usage | undefined;
  /** We have looked for its price, whether or not we found one. */
  priceSought?: true | undefined;
  /** The sender's rates, where it had no cost and ours have taken their place. */
  sentRates?: Rates | undefined;
  requestedModelId?: string | undefined;
  /** Bears on the price that we give it. */
  serviceTier?: string | undefined;
  agentRunId?: string | undefined;
  /** For a span's request that another trace may tell of too. */
  telling?: Telling | undefined;
  /** It failed by a timeout or a cancellation, so the provider may have gone on and charged for it. */
  cutOff?: true | undefined;
  /** It comes from a digest that lacks the call's place in its turn, so a full record of the same settlement wins. */
  abridged?: true | undefined;
  /** Which of a coding agent's outputs it was read from. Another may tell of the same request. */
  toldBy?: 'transcript' | 'logs' | undefined;
  /** It is the sum of all its turn's main calls. */
  sumsTurn?: true | undefined;
}

export interface Attempt extends TurnKey, MeteredRequest, Repeatable {
  attemptId: string;
  logicalCallId: string;
  ordinal: number;
  callKind: string;
  startedAt: Instant;
  completedAt: Instant;
  status: AttemptStatus;
  usageBasis: UsageBasis;
  details: AttemptDetails;
  /** Digests of the settlements that this one replaced only by arriving later. */
  supersededDigests?: string[] | null | undefined;
}

export type EconomicStatus = 'SUCCESS' | 'PARTIAL' | 'ERROR';

export interface Receipt extends MeteredRequest {
  id: string;
  ts: Instant;
  route: string;
  status: EconomicStatus;
  details: {
    requestId: string;
    latencyMs: number;
    retryCount: number;
    rates?: Rates | undefined;
    /** No provider served it, so its cost is made up. */
    simulated?: true | undefined;
  };
}

/** What could be read of a rejected record. It is a gap until the record is mended or erased. */
export interface Unreadable {
  /** Empty for a receipt. */
  sessionId: string;
  kind: 'event' | 'attempt' | 'receipt' | 'unidentified';
  /** The record's id, or a digest where it had none. */
  recordId: string;
  runId: string | null;
  turnId: string | null;
  /** `UNKNOWN_TIME` until it is stored, when it takes the time of its arrival. */
  at: Instant;
  attributes: Attributes;
}

/** One run of an agent. */
export interface AgentRunRecord extends TurnKey {
  agentRunId: string;
  name: string | null;
  parentAgentRunId: string | null;
  /** The tool step that it ran within. */
  startedByStepId: string | null;
  status: 'COMPLETED' | 'FAILED' | 'IN_FLIGHT';
  startedAt: Instant;
  endedAt: Instant | null;
  /** The cost reasons for spend of its own that no request records. */
  gapReasons: number;
}

/** A turn's records; events in arrival order. */
export interface TurnRecords {
  events: RuntimeEvent[];
  attempts: Attempt[];
  /** Each before the runs beneath it. */
  runs?: AgentRunRecord[];
}

export type Meter = 'RECEIPTS' | 'ATTEMPTS';
