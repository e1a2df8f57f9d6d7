import type { DocumentTypeDecoration } from '@graphql-typed-document-node/core';
/** Internal type. DO NOT USE DIRECTLY. */
type Exact<T extends { [key: string]: unknown }> = { [K in keyof T]: T[K] };
/** Internal type. DO NOT USE DIRECTLY. */
export type Incremental<T> = T | { [P in keyof T]?: P extends ' $fragmentName' | '__typename' ? T[P] : never };
/** An attribute to match or to set. */
export type AttributeInput = {
  /** The name, such as `task_id`. In a filter, `user.id` also finds `user_id`. */
  name: string;
  /** The whole value; case matters. */
  value: string;
};

/** How much the records say of a cost. */
export type Certainty =
  /** It has both bounds, and they differ. Reads as "about" `usd`. */
  | 'ESTIMATE'
  /** The bounds are equal. Reads as `atLeastUsd`. */
  | 'EXACT'
  /** It has no upper bound, and the lower is above 0. Reads as "at least" `atLeastUsd`. */
  | 'FLOOR'
  /** There is no request and no gap. Reads as "no model calls". */
  | 'NONE'
  /** It has no upper bound, and the lower is 0. Reads as "unknown", never as $0. */
  | 'UNKNOWN';

/** Why a cost is not one exact figure. */
export type CostReason =
  /** A very large turn has new records, which will be summed within seconds. No upper bound. */
  | 'BEING_SUMMED'
  /** A request did not say how much of its input was read from a cache or written to one. */
  | 'CACHE_NOT_REPORTED'
  /** A turn used a model more than its recorded calls explain. No upper bound. */
  | 'CALLS_NOT_RECORDED'
  /** A request did not say how much of its output was images, audio or video. */
  | 'MEDIA_NOT_REPORTED'
  /** A request has tokens and no price. No upper bound. */
  | 'NO_PRICE'
  /** A record was rejected, and has not been sent again in a valid form. No upper bound. */
  | 'UNREADABLE_RECORDS'
  /** Some of a request's tokens are in no count. No upper bound. */
  | 'USAGE_INCOMPLETE'
  /** A request that completed or was cut off reported no tokens. No upper bound. */
  | 'USAGE_MISSING';

/** There is no COMPLETE: records that are present cannot prove that none is missing. */
export type CoverageState =
  /** The session used a model, and no call was recorded. Its cost is unknown. */
  | 'ABSENT'
  /** No model activity and no unreadable record. */
  | 'NONE'
  /** Nothing in the records points to a missing model call. */
  | 'NO_KNOWN_GAP'
  /** Some calls are missing or some records are unreadable. The totals are a floor. */
  | 'PARTIAL';

/** What kind of thing ended a turn. */
export type FailureCode =
  /** A model call failed first, on its last attempt. */
  | 'MODEL_CALL_FAILED'
  /** A tool failed first. */
  | 'TOOL_FAILED'
  /** The turn was aborted. No step is to blame. */
  | 'TURN_ABORTED'
  /** The turn was cancelled. No step is to blame. */
  | 'TURN_CANCELLED'
  /** An error came first, or no step failed. */
  | 'TURN_FAILED';

/** What a token may do. */
export type LedgerScope =
  /** Erase, mend prices and rebuild. */
  | 'ADMIN'
  /** Query and subscribe. */
  | 'READ'
  /** Append. */
  | 'WRITE';

/** A session must meet every condition that is set. */
export type SessionFilter = {
  /** With `activeTo`: a turn ran at some time from this instant on. */
  activeFrom?: string | null | undefined;
  /** With `activeFrom`: a turn ran at some time before this instant. */
  activeTo?: string | null | undefined;
  /** All must match. */
  attributes?: Array<AttributeInput> | null | undefined;
  /** Coverage is one of these. */
  coverage?: Array<CoverageState> | null | undefined;
  /** Last activity at or after this instant. */
  from?: string | null | undefined;
  /** Whether any turn is FAILED. */
  hasFailedTurn?: boolean | null | undefined;
  /** Whether any call succeeded without a price. */
  hasUnknownCost?: boolean | null | undefined;
  /** Known cost of at least so many US dollars. No price never matches. */
  minCostUsd?: string | null | undefined;
  /** Some attempt used this model. */
  modelId?: string | null | undefined;
  /** Last activity before this instant. */
  to?: string | null | undefined;
};

/** All descending. */
export type SessionOrder =
  /** Highest known cost first. Sessions with no price come last. */
  | 'COST'
  /** Most recently active first. */
  | 'LAST_ACTIVITY'
  /** Most recently started first. */
  | 'STARTED_AT';

/** Which type a step has. */
export type StepKind =
  /** A CompactionStep. */
  | 'COMPACTION'
  /** An ErrorStep. */
  | 'ERROR'
  /** A LogicalCall. */
  | 'MODEL_CALL'
  /** A PermissionStep. */
  | 'PERMISSION'
  /** A ToolStep. */
  | 'TOOL';

/** How a step or an attempt ended. */
export type StepStatus =
  /** The runtime gave the request up. */
  | 'ABORTED'
  /** It succeeded. A denied permission is a decision, so it is COMPLETED too. */
  | 'COMPLETED'
  /** It failed. */
  | 'FAILED'
  /** The response was cut off. */
  | 'INTERRUPTED'
  /** A tool with no result yet. */
  | 'IN_FLIGHT';

/** A turn must meet every condition that is set. */
export type TurnFilter = {
  /** Every name must match. Two values of one name mean either. */
  anyAttributes?: Array<AttributeInput> | null | undefined;
  /** All must match. */
  attributes?: Array<AttributeInput> | null | undefined;
  /** What failed first has this name, as in `FailureCause`. */
  causeName?: string | null | undefined;
  /** Its failure has this code. */
  failureCode?: FailureCode | null | undefined;
  /** Started at or after this instant. */
  from?: string | null | undefined;
  /** Whether it has a `Failure.causeName`. False finds the causes with none. */
  hasCauseName?: boolean | null | undefined;
  /** Whether a tool of it failed, however the turn ended. */
  hasFailedTool?: boolean | null | undefined;
  /** What failed last has this name. */
  lastCauseName?: string | null | undefined;
  /** Some attempt used this model. */
  modelId?: string | null | undefined;
  /** Its run's id; for OpenTelemetry, the trace id. */
  runId?: string | null | undefined;
  /** Status is one of these. */
  status?: Array<TurnStatus> | null | undefined;
  /** Started before this instant. */
  to?: string | null | undefined;
  /** It dispatched this tool, with any result. */
  toolName?: string | null | undefined;
  /** The sender's id of the turn. */
  turnId?: string | null | undefined;
};

/** All descending. */
export type TurnOrder =
  /** Highest known cost first. Turns with no price come last. */
  | 'COST'
  /** Longest first. */
  | 'DURATION'
  /** Most recently started first. */
  | 'STARTED_AT';

/** How a turn ended, by its first terminal status. */
export type TurnStatus =
  /** It was aborted. */
  | 'ABORTED'
  /** It was cancelled. */
  | 'CANCELLED'
  /** It ended well, even if some steps failed. */
  | 'COMPLETED'
  /** It ended in failure, or its last event is an error. */
  | 'FAILED'
  /** No end has been recorded. */
  | 'OPEN';

/** How much of its usage a request reported. */
export type UsageBasis =
  /** None. */
  | 'MISSING'
  /** Some of it. */
  | 'PARTIAL'
  /** All of it. */
  | 'REPORTED';

export type TurnNameFragment = { id: string, runId: string, turnId: string, session: { id: string } };

export type TurnHeadFragment = { isCopy: boolean, status: TurnStatus, startedAt: string, durationMs: number, id: string, runId: string, turnId: string, totals: { toolCalls: number, attempts: number, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } }, session: { id: string } };

type Blamed_CompactionStep_Fragment = { __typename: 'CompactionStep', kind: StepKind, stepId: string, status: StepStatus };

type Blamed_ErrorStep_Fragment = { __typename: 'ErrorStep', code: string | null, message: string | null, kind: StepKind, stepId: string, status: StepStatus };

type Blamed_LogicalCall_Fragment = { __typename: 'LogicalCall', kind: StepKind, stepId: string, status: StepStatus, attempts: Array<{ httpStatus: number | null, errorClass: string | null, errorMessage: string | null }> };

type Blamed_PermissionStep_Fragment = { __typename: 'PermissionStep', kind: StepKind, stepId: string, status: StepStatus };

type Blamed_ToolStep_Fragment = { __typename: 'ToolStep', errorClass: string | null, errorMessage: string | null, kind: StepKind, stepId: string, status: StepStatus };

export type BlamedFragment =
  | Blamed_CompactionStep_Fragment
  | Blamed_ErrorStep_Fragment
  | Blamed_LogicalCall_Fragment
  | Blamed_PermissionStep_Fragment
  | Blamed_ToolStep_Fragment
;

export type TurnRowFragment = { isCopy: boolean, status: TurnStatus, startedAt: string, durationMs: number, id: string, runId: string, turnId: string, failure: { code: FailureCode, causeName: string | null, lastCauseName: string | null, message: string | null, step:
      | { __typename: 'CompactionStep', kind: StepKind, stepId: string, status: StepStatus }
      | { __typename: 'ErrorStep', code: string | null, message: string | null, kind: StepKind, stepId: string, status: StepStatus }
      | { __typename: 'LogicalCall', kind: StepKind, stepId: string, status: StepStatus, attempts: Array<{ httpStatus: number | null, errorClass: string | null, errorMessage: string | null }> }
      | { __typename: 'PermissionStep', kind: StepKind, stepId: string, status: StepStatus }
      | { __typename: 'ToolStep', errorClass: string | null, errorMessage: string | null, kind: StepKind, stepId: string, status: StepStatus }
     | null, lastStep:
      | { __typename: 'CompactionStep', kind: StepKind, stepId: string, status: StepStatus }
      | { __typename: 'ErrorStep', code: string | null, message: string | null, kind: StepKind, stepId: string, status: StepStatus }
      | { __typename: 'LogicalCall', kind: StepKind, stepId: string, status: StepStatus, attempts: Array<{ httpStatus: number | null, errorClass: string | null, errorMessage: string | null }> }
      | { __typename: 'PermissionStep', kind: StepKind, stepId: string, status: StepStatus }
      | { __typename: 'ToolStep', errorClass: string | null, errorMessage: string | null, kind: StepKind, stepId: string, status: StepStatus }
     | null } | null, totals: { toolCalls: number, attempts: number, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } }, session: { id: string } };

export type TurnLinksFragment = { totalCount: number, nodes: Array<{ id: string, runId: string, turnId: string, session: { id: string } }> };

export type StepPageFragment = { totalCount: number, pageInfo: { hasNextPage: boolean, endCursor: string | null }, nodes: Array<
    | { __typename: 'CompactionStep', checkpointId: string | null, kind: StepKind, stepId: string, agentRunId: string | null, status: StepStatus, startedAt: string, durationMs: number | null }
    | { __typename: 'ErrorStep', code: string | null, message: string | null, kind: StepKind, stepId: string, agentRunId: string | null, status: StepStatus, startedAt: string, durationMs: number | null }
    | { __typename: 'LogicalCall', modelId: string, callKind: string, stepIndex: number, connectionSlug: string | null, historyCompactRoute: string | null, kind: StepKind, stepId: string, agentRunId: string | null, status: StepStatus, startedAt: string, durationMs: number | null, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number }, attempts: Array<{ attemptId: string, ordinal: number, isCopy: boolean, status: StepStatus, providerId: string, modelId: string, startedAt: string, latencyMs: number, timeToFirstTokenMs: number | null, inputTokens: number | null, outputTokens: number | null, cacheReadInputTokens: number | null, cacheWriteInputTokens: number | null, reasoningTokens: number | null, contextWindow: number | null, usageBasis: UsageBasis, finishReason: string | null, httpStatus: number | null, errorClass: string | null, errorMessage: string | null, providerCode: string | null, providerRequestId: string | null, retryable: boolean | null, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number }, rates: { inputUsdPerMillion: string | null, outputUsdPerMillion: string | null, cacheReadUsdPerMillion: string | null, cacheWriteUsdPerMillion: string | null, source: string | null } | null }> }
    | { __typename: 'PermissionStep', requestedTool: string | null, decision: string, kind: StepKind, stepId: string, agentRunId: string | null, status: StepStatus, startedAt: string, durationMs: number | null }
    | { __typename: 'ToolStep', toolName: string, toolCallId: string | null, operationId: string | null, errorClass: string | null, errorMessage: string | null, recoveryPolicy: string | null, kind: StepKind, stepId: string, agentRunId: string | null, status: StepStatus, startedAt: string, durationMs: number | null, recovered: { disposition: string, reasonCode: string } | null }
  > };

export type RunFactsFragment = { agentRunId: string, parentAgentRunId: string | null, startedByStepId: string | null, name: string | null, status: StepStatus, startedAt: string, endedAt: string | null, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number }, ownCost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } };

export type TotalFactsFragment = { turns: number, failedTurns: number, durationMs: number, logicalCalls: number, retries: number, toolCalls: number, failedToolCalls: number, inputTokens: number, outputTokens: number, cacheReadInputTokens: number, usageMissingAttempts: number, attempts: number, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } };

export type SessionOriginFragment = { parent: { id: string } | null, workspace: Array<{ value: string }>, branches: Array<{ value: string }> };

export type SessionsQueryVariables = Exact<{
  filter?: SessionFilter | null | undefined;
  orderBy: SessionOrder;
  after?: string | null | undefined;
}>;


export type SessionsQuery = { sessions: { totalCount: number, pageInfo: { hasNextPage: boolean, endCursor: string | null }, nodes: Array<{ id: string, endedAt: string | null, totals: { turns: number, failedTurns: number, attempts: number, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } }, coverage: { modelCalls: CoverageState }, parent: { id: string } | null, workspace: Array<{ value: string }>, branches: Array<{ value: string }> }> } };

export type SessionFactsFragment = { id: string, startedAt: string | null, endedAt: string | null, attributes: Array<{ name: string, value: string }>, totals: { turns: number, failedTurns: number, durationMs: number, logicalCalls: number, retries: number, toolCalls: number, failedToolCalls: number, inputTokens: number, outputTokens: number, cacheReadInputTokens: number, usageMissingAttempts: number, attempts: number, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } }, open: { totalCount: number }, coverage: { unreadableRecords: number, turnsMissingModelCalls: { totalCount: number, nodes: Array<{ id: string, runId: string, turnId: string, session: { id: string } }> }, turnsWithFewerModelCallsThanSteps: { totalCount: number, nodes: Array<{ id: string, runId: string, turnId: string, session: { id: string } }> }, turnsWithUnexplainedUsage: { totalCount: number, nodes: Array<{ id: string, runId: string, turnId: string, session: { id: string } }> } }, parent: { id: string } | null, children: { totalCount: number, nodes: Array<{ id: string, endedAt: string | null, totals: { turns: number, failedTurns: number, attempts: number, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } }, coverage: { modelCalls: CoverageState } }> }, totalsWithChildren: { attempts: number, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } } };

export type SessionQueryVariables = Exact<{
  id: string;
  gaps?: number | null | undefined;
  children?: number | null | undefined;
  status?: Array<TurnStatus> | TurnStatus | null | undefined;
  first?: number | null | undefined;
  after?: string | null | undefined;
  last?: number | null | undefined;
  before?: string | null | undefined;
}>;


export type SessionQuery = { session: { id: string, startedAt: string | null, endedAt: string | null, turns: { totalCount: number, pageInfo: { hasPreviousPage: boolean, startCursor: string | null, hasNextPage: boolean, endCursor: string | null }, nodes: Array<{ isCopy: boolean, status: TurnStatus, startedAt: string, durationMs: number, id: string, runId: string, turnId: string, totals: { toolCalls: number, attempts: number, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } }, session: { id: string } }> }, attributes: Array<{ name: string, value: string }>, totals: { turns: number, failedTurns: number, durationMs: number, logicalCalls: number, retries: number, toolCalls: number, failedToolCalls: number, inputTokens: number, outputTokens: number, cacheReadInputTokens: number, usageMissingAttempts: number, attempts: number, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } }, open: { totalCount: number }, coverage: { unreadableRecords: number, turnsMissingModelCalls: { totalCount: number, nodes: Array<{ id: string, runId: string, turnId: string, session: { id: string } }> }, turnsWithFewerModelCallsThanSteps: { totalCount: number, nodes: Array<{ id: string, runId: string, turnId: string, session: { id: string } }> }, turnsWithUnexplainedUsage: { totalCount: number, nodes: Array<{ id: string, runId: string, turnId: string, session: { id: string } }> } }, parent: { id: string } | null, children: { totalCount: number, nodes: Array<{ id: string, endedAt: string | null, totals: { turns: number, failedTurns: number, attempts: number, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } }, coverage: { modelCalls: CoverageState } }> }, totalsWithChildren: { attempts: number, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } } } | null };

export type TurnStepsQueryVariables = Exact<{
  id: string;
  first: number;
}>;


export type TurnStepsQuery = { turn: { isCopy: boolean, status: TurnStatus, startedAt: string, durationMs: number, id: string, runId: string, turnId: string, agentRuns: Array<{ agentRunId: string, parentAgentRunId: string | null, startedByStepId: string | null, name: string | null, status: StepStatus, startedAt: string, endedAt: string | null, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number }, ownCost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } }>, steps: { totalCount: number, pageInfo: { hasNextPage: boolean, endCursor: string | null }, nodes: Array<
        | { __typename: 'CompactionStep', checkpointId: string | null, kind: StepKind, stepId: string, agentRunId: string | null, status: StepStatus, startedAt: string, durationMs: number | null }
        | { __typename: 'ErrorStep', code: string | null, message: string | null, kind: StepKind, stepId: string, agentRunId: string | null, status: StepStatus, startedAt: string, durationMs: number | null }
        | { __typename: 'LogicalCall', modelId: string, callKind: string, stepIndex: number, connectionSlug: string | null, historyCompactRoute: string | null, kind: StepKind, stepId: string, agentRunId: string | null, status: StepStatus, startedAt: string, durationMs: number | null, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number }, attempts: Array<{ attemptId: string, ordinal: number, isCopy: boolean, status: StepStatus, providerId: string, modelId: string, startedAt: string, latencyMs: number, timeToFirstTokenMs: number | null, inputTokens: number | null, outputTokens: number | null, cacheReadInputTokens: number | null, cacheWriteInputTokens: number | null, reasoningTokens: number | null, contextWindow: number | null, usageBasis: UsageBasis, finishReason: string | null, httpStatus: number | null, errorClass: string | null, errorMessage: string | null, providerCode: string | null, providerRequestId: string | null, retryable: boolean | null, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number }, rates: { inputUsdPerMillion: string | null, outputUsdPerMillion: string | null, cacheReadUsdPerMillion: string | null, cacheWriteUsdPerMillion: string | null, source: string | null } | null }> }
        | { __typename: 'PermissionStep', requestedTool: string | null, decision: string, kind: StepKind, stepId: string, agentRunId: string | null, status: StepStatus, startedAt: string, durationMs: number | null }
        | { __typename: 'ToolStep', toolName: string, toolCallId: string | null, operationId: string | null, errorClass: string | null, errorMessage: string | null, recoveryPolicy: string | null, kind: StepKind, stepId: string, agentRunId: string | null, status: StepStatus, startedAt: string, durationMs: number | null, recovered: { disposition: string, reasonCode: string } | null }
      > }, failure: { code: FailureCode, causeName: string | null, lastCauseName: string | null, message: string | null, step:
        | { __typename: 'CompactionStep', kind: StepKind, stepId: string, status: StepStatus }
        | { __typename: 'ErrorStep', code: string | null, message: string | null, kind: StepKind, stepId: string, status: StepStatus }
        | { __typename: 'LogicalCall', kind: StepKind, stepId: string, status: StepStatus, attempts: Array<{ httpStatus: number | null, errorClass: string | null, errorMessage: string | null }> }
        | { __typename: 'PermissionStep', kind: StepKind, stepId: string, status: StepStatus }
        | { __typename: 'ToolStep', errorClass: string | null, errorMessage: string | null, kind: StepKind, stepId: string, status: StepStatus }
       | null, lastStep:
        | { __typename: 'CompactionStep', kind: StepKind, stepId: string, status: StepStatus }
        | { __typename: 'ErrorStep', code: string | null, message: string | null, kind: StepKind, stepId: string, status: StepStatus }
        | { __typename: 'LogicalCall', kind: StepKind, stepId: string, status: StepStatus, attempts: Array<{ httpStatus: number | null, errorClass: string | null, errorMessage: string | null }> }
        | { __typename: 'PermissionStep', kind: StepKind, stepId: string, status: StepStatus }
        | { __typename: 'ToolStep', errorClass: string | null, errorMessage: string | null, kind: StepKind, stepId: string, status: StepStatus }
       | null } | null, totals: { toolCalls: number, attempts: number, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } }, session: { id: string } } | null };

export type TurnQueryVariables = Exact<{
  id: string;
  after?: string | null | undefined;
}>;


export type TurnQuery = { turn: { hasGap: boolean, isCopy: boolean, status: TurnStatus, startedAt: string, durationMs: number, id: string, runId: string, turnId: string, aggregateUsage: { inputTokens: number | null, outputTokens: number | null, runtimeSteps: number | null } | null, attributes: Array<{ name: string, value: string }>, totals: { toolCalls: number, turns: number, failedTurns: number, durationMs: number, logicalCalls: number, retries: number, failedToolCalls: number, inputTokens: number, outputTokens: number, cacheReadInputTokens: number, usageMissingAttempts: number, attempts: number, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } }, agentRuns: Array<{ agentRunId: string, parentAgentRunId: string | null, startedByStepId: string | null, name: string | null, status: StepStatus, startedAt: string, endedAt: string | null, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number }, ownCost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } }>, steps: { totalCount: number, pageInfo: { hasNextPage: boolean, endCursor: string | null }, nodes: Array<
        | { __typename: 'CompactionStep', checkpointId: string | null, kind: StepKind, stepId: string, agentRunId: string | null, status: StepStatus, startedAt: string, durationMs: number | null }
        | { __typename: 'ErrorStep', code: string | null, message: string | null, kind: StepKind, stepId: string, agentRunId: string | null, status: StepStatus, startedAt: string, durationMs: number | null }
        | { __typename: 'LogicalCall', modelId: string, callKind: string, stepIndex: number, connectionSlug: string | null, historyCompactRoute: string | null, kind: StepKind, stepId: string, agentRunId: string | null, status: StepStatus, startedAt: string, durationMs: number | null, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number }, attempts: Array<{ attemptId: string, ordinal: number, isCopy: boolean, status: StepStatus, providerId: string, modelId: string, startedAt: string, latencyMs: number, timeToFirstTokenMs: number | null, inputTokens: number | null, outputTokens: number | null, cacheReadInputTokens: number | null, cacheWriteInputTokens: number | null, reasoningTokens: number | null, contextWindow: number | null, usageBasis: UsageBasis, finishReason: string | null, httpStatus: number | null, errorClass: string | null, errorMessage: string | null, providerCode: string | null, providerRequestId: string | null, retryable: boolean | null, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number }, rates: { inputUsdPerMillion: string | null, outputUsdPerMillion: string | null, cacheReadUsdPerMillion: string | null, cacheWriteUsdPerMillion: string | null, source: string | null } | null }> }
        | { __typename: 'PermissionStep', requestedTool: string | null, decision: string, kind: StepKind, stepId: string, agentRunId: string | null, status: StepStatus, startedAt: string, durationMs: number | null }
        | { __typename: 'ToolStep', toolName: string, toolCallId: string | null, operationId: string | null, errorClass: string | null, errorMessage: string | null, recoveryPolicy: string | null, kind: StepKind, stepId: string, agentRunId: string | null, status: StepStatus, startedAt: string, durationMs: number | null, recovered: { disposition: string, reasonCode: string } | null }
      > }, failure: { code: FailureCode, causeName: string | null, lastCauseName: string | null, message: string | null, step:
        | { __typename: 'CompactionStep', kind: StepKind, stepId: string, status: StepStatus }
        | { __typename: 'ErrorStep', code: string | null, message: string | null, kind: StepKind, stepId: string, status: StepStatus }
        | { __typename: 'LogicalCall', kind: StepKind, stepId: string, status: StepStatus, attempts: Array<{ httpStatus: number | null, errorClass: string | null, errorMessage: string | null }> }
        | { __typename: 'PermissionStep', kind: StepKind, stepId: string, status: StepStatus }
        | { __typename: 'ToolStep', errorClass: string | null, errorMessage: string | null, kind: StepKind, stepId: string, status: StepStatus }
       | null, lastStep:
        | { __typename: 'CompactionStep', kind: StepKind, stepId: string, status: StepStatus }
        | { __typename: 'ErrorStep', code: string | null, message: string | null, kind: StepKind, stepId: string, status: StepStatus }
        | { __typename: 'LogicalCall', kind: StepKind, stepId: string, status: StepStatus, attempts: Array<{ httpStatus: number | null, errorClass: string | null, errorMessage: string | null }> }
        | { __typename: 'PermissionStep', kind: StepKind, stepId: string, status: StepStatus }
        | { __typename: 'ToolStep', errorClass: string | null, errorMessage: string | null, kind: StepKind, stepId: string, status: StepStatus }
       | null } | null, session: { id: string } } | null };

export type TurnsOfRunQueryVariables = Exact<{
  runId: string;
}>;


export type TurnsOfRunQuery = { turns: { nodes: Array<{ id: string, runId: string, turnId: string, session: { id: string } }> } };

export type TurnsQueryVariables = Exact<{
  filter?: TurnFilter | null | undefined;
  orderBy: TurnOrder;
  after?: string | null | undefined;
}>;


export type TurnsQuery = { turns: { totalCount: number, pageInfo: { hasNextPage: boolean, endCursor: string | null }, nodes: Array<{ isCopy: boolean, status: TurnStatus, startedAt: string, durationMs: number, id: string, runId: string, turnId: string, failure: { code: FailureCode, causeName: string | null, lastCauseName: string | null, message: string | null, step:
          | { __typename: 'CompactionStep', kind: StepKind, stepId: string, status: StepStatus }
          | { __typename: 'ErrorStep', code: string | null, message: string | null, kind: StepKind, stepId: string, status: StepStatus }
          | { __typename: 'LogicalCall', kind: StepKind, stepId: string, status: StepStatus, attempts: Array<{ httpStatus: number | null, errorClass: string | null, errorMessage: string | null }> }
          | { __typename: 'PermissionStep', kind: StepKind, stepId: string, status: StepStatus }
          | { __typename: 'ToolStep', errorClass: string | null, errorMessage: string | null, kind: StepKind, stepId: string, status: StepStatus }
         | null, lastStep:
          | { __typename: 'CompactionStep', kind: StepKind, stepId: string, status: StepStatus }
          | { __typename: 'ErrorStep', code: string | null, message: string | null, kind: StepKind, stepId: string, status: StepStatus }
          | { __typename: 'LogicalCall', kind: StepKind, stepId: string, status: StepStatus, attempts: Array<{ httpStatus: number | null, errorClass: string | null, errorMessage: string | null }> }
          | { __typename: 'PermissionStep', kind: StepKind, stepId: string, status: StepStatus }
          | { __typename: 'ToolStep', errorClass: string | null, errorMessage: string | null, kind: StepKind, stepId: string, status: StepStatus }
         | null } | null, totals: { toolCalls: number, attempts: number, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } }, session: { id: string } }> } };

export type FindQueryVariables = Exact<{
  id: string;
  text: string;
}>;


export type FindQuery = { ofAttempts: Array<string>, ofReceipts: Array<string>, session: { id: string } | null, taskTransaction: { id: string } | null, turn: { isCopy: boolean, status: TurnStatus, startedAt: string, durationMs: number, id: string, runId: string, turnId: string, failure: { code: FailureCode, causeName: string | null, lastCauseName: string | null, message: string | null, step:
        | { __typename: 'CompactionStep', kind: StepKind, stepId: string, status: StepStatus }
        | { __typename: 'ErrorStep', code: string | null, message: string | null, kind: StepKind, stepId: string, status: StepStatus }
        | { __typename: 'LogicalCall', kind: StepKind, stepId: string, status: StepStatus, attempts: Array<{ httpStatus: number | null, errorClass: string | null, errorMessage: string | null }> }
        | { __typename: 'PermissionStep', kind: StepKind, stepId: string, status: StepStatus }
        | { __typename: 'ToolStep', errorClass: string | null, errorMessage: string | null, kind: StepKind, stepId: string, status: StepStatus }
       | null, lastStep:
        | { __typename: 'CompactionStep', kind: StepKind, stepId: string, status: StepStatus }
        | { __typename: 'ErrorStep', code: string | null, message: string | null, kind: StepKind, stepId: string, status: StepStatus }
        | { __typename: 'LogicalCall', kind: StepKind, stepId: string, status: StepStatus, attempts: Array<{ httpStatus: number | null, errorClass: string | null, errorMessage: string | null }> }
        | { __typename: 'PermissionStep', kind: StepKind, stepId: string, status: StepStatus }
        | { __typename: 'ToolStep', errorClass: string | null, errorMessage: string | null, kind: StepKind, stepId: string, status: StepStatus }
       | null } | null, totals: { toolCalls: number, attempts: number, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } }, session: { id: string } } | null, named: { pageInfo: { hasNextPage: boolean }, nodes: Array<{ isCopy: boolean, status: TurnStatus, startedAt: string, durationMs: number, id: string, runId: string, turnId: string, failure: { code: FailureCode, causeName: string | null, lastCauseName: string | null, message: string | null, step:
          | { __typename: 'CompactionStep', kind: StepKind, stepId: string, status: StepStatus }
          | { __typename: 'ErrorStep', code: string | null, message: string | null, kind: StepKind, stepId: string, status: StepStatus }
          | { __typename: 'LogicalCall', kind: StepKind, stepId: string, status: StepStatus, attempts: Array<{ httpStatus: number | null, errorClass: string | null, errorMessage: string | null }> }
          | { __typename: 'PermissionStep', kind: StepKind, stepId: string, status: StepStatus }
          | { __typename: 'ToolStep', errorClass: string | null, errorMessage: string | null, kind: StepKind, stepId: string, status: StepStatus }
         | null, lastStep:
          | { __typename: 'CompactionStep', kind: StepKind, stepId: string, status: StepStatus }
          | { __typename: 'ErrorStep', code: string | null, message: string | null, kind: StepKind, stepId: string, status: StepStatus }
          | { __typename: 'LogicalCall', kind: StepKind, stepId: string, status: StepStatus, attempts: Array<{ httpStatus: number | null, errorClass: string | null, errorMessage: string | null }> }
          | { __typename: 'PermissionStep', kind: StepKind, stepId: string, status: StepStatus }
          | { __typename: 'ToolStep', errorClass: string | null, errorMessage: string | null, kind: StepKind, stepId: string, status: StepStatus }
         | null } | null, totals: { toolCalls: number, attempts: number, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } }, session: { id: string } }> }, ofRun: { pageInfo: { hasNextPage: boolean }, nodes: Array<{ isCopy: boolean, status: TurnStatus, startedAt: string, durationMs: number, id: string, runId: string, turnId: string, failure: { code: FailureCode, causeName: string | null, lastCauseName: string | null, message: string | null, step:
          | { __typename: 'CompactionStep', kind: StepKind, stepId: string, status: StepStatus }
          | { __typename: 'ErrorStep', code: string | null, message: string | null, kind: StepKind, stepId: string, status: StepStatus }
          | { __typename: 'LogicalCall', kind: StepKind, stepId: string, status: StepStatus, attempts: Array<{ httpStatus: number | null, errorClass: string | null, errorMessage: string | null }> }
          | { __typename: 'PermissionStep', kind: StepKind, stepId: string, status: StepStatus }
          | { __typename: 'ToolStep', errorClass: string | null, errorMessage: string | null, kind: StepKind, stepId: string, status: StepStatus }
         | null, lastStep:
          | { __typename: 'CompactionStep', kind: StepKind, stepId: string, status: StepStatus }
          | { __typename: 'ErrorStep', code: string | null, message: string | null, kind: StepKind, stepId: string, status: StepStatus }
          | { __typename: 'LogicalCall', kind: StepKind, stepId: string, status: StepStatus, attempts: Array<{ httpStatus: number | null, errorClass: string | null, errorMessage: string | null }> }
          | { __typename: 'PermissionStep', kind: StepKind, stepId: string, status: StepStatus }
          | { __typename: 'ToolStep', errorClass: string | null, errorMessage: string | null, kind: StepKind, stepId: string, status: StepStatus }
         | null } | null, totals: { toolCalls: number, attempts: number, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } }, session: { id: string } }> } };

export type HiddenSpansQueryVariables = Exact<{ [key: string]: never; }>;


export type HiddenSpansQuery = { hiddenSpans: { spans: number, scopes: Array<string> } };

export type StoreContentsQueryVariables = Exact<{ [key: string]: never; }>;


export type StoreContentsQuery = { sessions: { nodes: Array<{ id: string }> }, usageReport: { total: { requests: number } } };

export type AttributeHintsQueryVariables = Exact<{
  hasName: boolean;
  name: string;
  prefix: string;
}>;


export type AttributeHintsQuery = { attributeValues?: Array<string>, ofAttempts?: Array<string>, ofReceipts?: Array<string> };

export type GrantQueryVariables = Exact<{ [key: string]: never; }>;


export type GrantQuery = { ledgerAccess: { project: string, scopes: Array<LedgerScope>, only: Array<{ name: string, value: string }> } };

export type ProjectsQueryVariables = Exact<{ [key: string]: never; }>;


export type ProjectsQuery = { ledgerProjects: Array<string> };

export type NextPageFragment = { hasNextPage: boolean, endCursor: string | null };

export type CostFragment = { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number };

export type SpendFragment = { attempts: number, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } };

export type RateFactsFragment = { inputUsdPerMillion: string | null, outputUsdPerMillion: string | null, cacheReadUsdPerMillion: string | null, cacheWriteUsdPerMillion: string | null, source: string | null };

export type SessionRowFragment = { id: string, endedAt: string | null, totals: { turns: number, failedTurns: number, attempts: number, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } }, coverage: { modelCalls: CoverageState } };

export type AttemptFactsFragment = { attemptId: string, ordinal: number, isCopy: boolean, status: StepStatus, providerId: string, modelId: string, startedAt: string, latencyMs: number, timeToFirstTokenMs: number | null, inputTokens: number | null, outputTokens: number | null, cacheReadInputTokens: number | null, cacheWriteInputTokens: number | null, reasoningTokens: number | null, contextWindow: number | null, usageBasis: UsageBasis, finishReason: string | null, httpStatus: number | null, errorClass: string | null, errorMessage: string | null, providerCode: string | null, providerRequestId: string | null, retryable: boolean | null, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number }, rates: { inputUsdPerMillion: string | null, outputUsdPerMillion: string | null, cacheReadUsdPerMillion: string | null, cacheWriteUsdPerMillion: string | null, source: string | null } | null };

type StepFacts_CompactionStep_Fragment = { __typename: 'CompactionStep', checkpointId: string | null, kind: StepKind, stepId: string, agentRunId: string | null, status: StepStatus, startedAt: string, durationMs: number | null };

type StepFacts_ErrorStep_Fragment = { __typename: 'ErrorStep', code: string | null, message: string | null, kind: StepKind, stepId: string, agentRunId: string | null, status: StepStatus, startedAt: string, durationMs: number | null };

type StepFacts_LogicalCall_Fragment = { __typename: 'LogicalCall', modelId: string, callKind: string, stepIndex: number, connectionSlug: string | null, historyCompactRoute: string | null, kind: StepKind, stepId: string, agentRunId: string | null, status: StepStatus, startedAt: string, durationMs: number | null, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number }, attempts: Array<{ attemptId: string, ordinal: number, isCopy: boolean, status: StepStatus, providerId: string, modelId: string, startedAt: string, latencyMs: number, timeToFirstTokenMs: number | null, inputTokens: number | null, outputTokens: number | null, cacheReadInputTokens: number | null, cacheWriteInputTokens: number | null, reasoningTokens: number | null, contextWindow: number | null, usageBasis: UsageBasis, finishReason: string | null, httpStatus: number | null, errorClass: string | null, errorMessage: string | null, providerCode: string | null, providerRequestId: string | null, retryable: boolean | null, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number }, rates: { inputUsdPerMillion: string | null, outputUsdPerMillion: string | null, cacheReadUsdPerMillion: string | null, cacheWriteUsdPerMillion: string | null, source: string | null } | null }> };

type StepFacts_PermissionStep_Fragment = { __typename: 'PermissionStep', requestedTool: string | null, decision: string, kind: StepKind, stepId: string, agentRunId: string | null, status: StepStatus, startedAt: string, durationMs: number | null };

type StepFacts_ToolStep_Fragment = { __typename: 'ToolStep', toolName: string, toolCallId: string | null, operationId: string | null, errorClass: string | null, errorMessage: string | null, recoveryPolicy: string | null, kind: StepKind, stepId: string, agentRunId: string | null, status: StepStatus, startedAt: string, durationMs: number | null, recovered: { disposition: string, reasonCode: string } | null };

export type StepFactsFragment =
  | StepFacts_CompactionStep_Fragment
  | StepFacts_ErrorStep_Fragment
  | StepFacts_LogicalCall_Fragment
  | StepFacts_PermissionStep_Fragment
  | StepFacts_ToolStep_Fragment
;

export class TypedDocumentString<TResult, TVariables>
  extends String
  implements DocumentTypeDecoration<TResult, TVariables>
{
  __apiType?: NonNullable<DocumentTypeDecoration<TResult, TVariables>['__apiType']>;
  private value: string;
  public __meta__?: Record<string, any> | undefined;

  constructor(value: string, __meta__?: Record<string, any> | undefined) {
    super(value);
    this.value = value;
    this.__meta__ = __meta__;
  }

  override toString(): string & DocumentTypeDecoration<TResult, TVariables> {
    return this.value;
  }
}
export const TurnNameFragmentDoc = new TypedDocumentString(`
    fragment TurnName on Turn {
  id
  runId
  turnId
  session {
    id
  }
}
    `, {"fragmentName":"TurnName"}) as unknown as TypedDocumentString<TurnNameFragment, unknown>;
export const CostFragmentDoc = new TypedDocumentString(`
    fragment Cost on Cost {
  certainty
  usd
  atLeastUsd
  atMostUsd
  reasons
  unboundedParts
}
    `, {"fragmentName":"Cost"}) as unknown as TypedDocumentString<CostFragment, unknown>;
export const SpendFragmentDoc = new TypedDocumentString(`
    fragment Spend on Totals {
  cost {
    ...Cost
  }
  attempts
}
    fragment Cost on Cost {
  certainty
  usd
  atLeastUsd
  atMostUsd
  reasons
  unboundedParts
}`, {"fragmentName":"Spend"}) as unknown as TypedDocumentString<SpendFragment, unknown>;
export const TurnHeadFragmentDoc = new TypedDocumentString(`
    fragment TurnHead on Turn {
  ...TurnName
  isCopy
  status
  startedAt
  durationMs
  totals {
    ...Spend
    toolCalls
  }
}
    fragment TurnName on Turn {
  id
  runId
  turnId
  session {
    id
  }
}
fragment Cost on Cost {
  certainty
  usd
  atLeastUsd
  atMostUsd
  reasons
  unboundedParts
}
fragment Spend on Totals {
  cost {
    ...Cost
  }
  attempts
}`, {"fragmentName":"TurnHead"}) as unknown as TypedDocumentString<TurnHeadFragment, unknown>;
export const BlamedFragmentDoc = new TypedDocumentString(`
    fragment Blamed on TraceStep {
  __typename
  kind
  stepId
  status
  ... on LogicalCall {
    attempts {
      httpStatus
      errorClass
      errorMessage
    }
  }
  ... on ToolStep {
    errorClass
    errorMessage
  }
  ... on ErrorStep {
    code
    message
  }
}
    `, {"fragmentName":"Blamed"}) as unknown as TypedDocumentString<BlamedFragment, unknown>;
export const TurnRowFragmentDoc = new TypedDocumentString(`
    fragment TurnRow on Turn {
  ...TurnHead
  failure {
    code
    causeName
    lastCauseName
    message
    step {
      ...Blamed
    }
    lastStep {
      ...Blamed
    }
  }
}
    fragment TurnName on Turn {
  id
  runId
  turnId
  session {
    id
  }
}
fragment TurnHead on Turn {
  ...TurnName
  isCopy
  status
  startedAt
  durationMs
  totals {
    ...Spend
    toolCalls
  }
}
fragment Blamed on TraceStep {
  __typename
  kind
  stepId
  status
  ... on LogicalCall {
    attempts {
      httpStatus
      errorClass
      errorMessage
    }
  }
  ... on ToolStep {
    errorClass
    errorMessage
  }
  ... on ErrorStep {
    code
    message
  }
}
fragment Cost on Cost {
  certainty
  usd
  atLeastUsd
  atMostUsd
  reasons
  unboundedParts
}
fragment Spend on Totals {
  cost {
    ...Cost
  }
  attempts
}`, {"fragmentName":"TurnRow"}) as unknown as TypedDocumentString<TurnRowFragment, unknown>;
export const NextPageFragmentDoc = new TypedDocumentString(`
    fragment NextPage on PageInfo {
  hasNextPage
  endCursor
}
    `, {"fragmentName":"NextPage"}) as unknown as TypedDocumentString<NextPageFragment, unknown>;
export const RateFactsFragmentDoc = new TypedDocumentString(`
    fragment RateFacts on Rates {
  inputUsdPerMillion
  outputUsdPerMillion
  cacheReadUsdPerMillion
  cacheWriteUsdPerMillion
  source
}
    `, {"fragmentName":"RateFacts"}) as unknown as TypedDocumentString<RateFactsFragment, unknown>;
export const AttemptFactsFragmentDoc = new TypedDocumentString(`
    fragment AttemptFacts on Attempt {
  attemptId
  ordinal
  isCopy
  status
  providerId
  modelId
  startedAt
  latencyMs
  timeToFirstTokenMs
  inputTokens
  outputTokens
  cacheReadInputTokens
  cacheWriteInputTokens
  reasoningTokens
  contextWindow
  usageBasis
  cost {
    ...Cost
  }
  rates {
    ...RateFacts
  }
  finishReason
  httpStatus
  errorClass
  errorMessage
  providerCode
  providerRequestId
  retryable
}
    fragment Cost on Cost {
  certainty
  usd
  atLeastUsd
  atMostUsd
  reasons
  unboundedParts
}
fragment RateFacts on Rates {
  inputUsdPerMillion
  outputUsdPerMillion
  cacheReadUsdPerMillion
  cacheWriteUsdPerMillion
  source
}`, {"fragmentName":"AttemptFacts"}) as unknown as TypedDocumentString<AttemptFactsFragment, unknown>;
export const StepFactsFragmentDoc = new TypedDocumentString(`
    fragment StepFacts on TraceStep {
  __typename
  kind
  stepId
  agentRunId
  status
  startedAt
  durationMs
  ... on LogicalCall {
    modelId
    callKind
    stepIndex
    connectionSlug
    historyCompactRoute
    cost {
      ...Cost
    }
    attempts {
      ...AttemptFacts
    }
  }
  ... on ToolStep {
    toolName
    toolCallId
    operationId
    errorClass
    errorMessage
    recoveryPolicy
    recovered {
      disposition
      reasonCode
    }
  }
  ... on PermissionStep {
    requestedTool
    decision
  }
  ... on CompactionStep {
    checkpointId
  }
  ... on ErrorStep {
    code
    message
  }
}
    fragment Cost on Cost {
  certainty
  usd
  atLeastUsd
  atMostUsd
  reasons
  unboundedParts
}
fragment RateFacts on Rates {
  inputUsdPerMillion
  outputUsdPerMillion
  cacheReadUsdPerMillion
  cacheWriteUsdPerMillion
  source
}
fragment AttemptFacts on Attempt {
  attemptId
  ordinal
  isCopy
  status
  providerId
  modelId
  startedAt
  latencyMs
  timeToFirstTokenMs
  inputTokens
  outputTokens
  cacheReadInputTokens
  cacheWriteInputTokens
  reasoningTokens
  contextWindow
  usageBasis
  cost {
    ...Cost
  }
  rates {
    ...RateFacts
  }
  finishReason
  httpStatus
  errorClass
  errorMessage
  providerCode
  providerRequestId
  retryable
}`, {"fragmentName":"StepFacts"}) as unknown as TypedDocumentString<StepFactsFragment, unknown>;
export const StepPageFragmentDoc = new TypedDocumentString(`
    fragment StepPage on TraceStepConnection {
  totalCount
  pageInfo {
    ...NextPage
  }
  nodes {
    ...StepFacts
  }
}
    fragment NextPage on PageInfo {
  hasNextPage
  endCursor
}
fragment Cost on Cost {
  certainty
  usd
  atLeastUsd
  atMostUsd
  reasons
  unboundedParts
}
fragment RateFacts on Rates {
  inputUsdPerMillion
  outputUsdPerMillion
  cacheReadUsdPerMillion
  cacheWriteUsdPerMillion
  source
}
fragment AttemptFacts on Attempt {
  attemptId
  ordinal
  isCopy
  status
  providerId
  modelId
  startedAt
  latencyMs
  timeToFirstTokenMs
  inputTokens
  outputTokens
  cacheReadInputTokens
  cacheWriteInputTokens
  reasoningTokens
  contextWindow
  usageBasis
  cost {
    ...Cost
  }
  rates {
    ...RateFacts
  }
  finishReason
  httpStatus
  errorClass
  errorMessage
  providerCode
  providerRequestId
  retryable
}
fragment StepFacts on TraceStep {
  __typename
  kind
  stepId
  agentRunId
  status
  startedAt
  durationMs
  ... on LogicalCall {
    modelId
    callKind
    stepIndex
    connectionSlug
    historyCompactRoute
    cost {
      ...Cost
    }
    attempts {
      ...AttemptFacts
    }
  }
  ... on ToolStep {
    toolName
    toolCallId
    operationId
    errorClass
    errorMessage
    recoveryPolicy
    recovered {
      disposition
      reasonCode
    }
  }
  ... on PermissionStep {
    requestedTool
    decision
  }
  ... on CompactionStep {
    checkpointId
  }
  ... on ErrorStep {
    code
    message
  }
}`, {"fragmentName":"StepPage"}) as unknown as TypedDocumentString<StepPageFragment, unknown>;
export const RunFactsFragmentDoc = new TypedDocumentString(`
    fragment RunFacts on AgentRun {
  agentRunId
  parentAgentRunId
  startedByStepId
  name
  status
  startedAt
  endedAt
  cost {
    ...Cost
  }
  ownCost {
    ...Cost
  }
}
    fragment Cost on Cost {
  certainty
  usd
  atLeastUsd
  atMostUsd
  reasons
  unboundedParts
}`, {"fragmentName":"RunFacts"}) as unknown as TypedDocumentString<RunFactsFragment, unknown>;
export const SessionOriginFragmentDoc = new TypedDocumentString(`
    fragment SessionOrigin on Session {
  parent {
    id
  }
  workspace: attributes(name: "workspace") {
    value
  }
  branches: attributes(name: "git_branch") {
    value
  }
}
    `, {"fragmentName":"SessionOrigin"}) as unknown as TypedDocumentString<SessionOriginFragment, unknown>;
export const TotalFactsFragmentDoc = new TypedDocumentString(`
    fragment TotalFacts on Totals {
  ...Spend
  turns
  failedTurns
  durationMs
  logicalCalls
  retries
  toolCalls
  failedToolCalls
  inputTokens
  outputTokens
  cacheReadInputTokens
  usageMissingAttempts
}
    fragment Cost on Cost {
  certainty
  usd
  atLeastUsd
  atMostUsd
  reasons
  unboundedParts
}
fragment Spend on Totals {
  cost {
    ...Cost
  }
  attempts
}`, {"fragmentName":"TotalFacts"}) as unknown as TypedDocumentString<TotalFactsFragment, unknown>;
export const TurnLinksFragmentDoc = new TypedDocumentString(`
    fragment TurnLinks on TurnConnection {
  totalCount
  nodes {
    ...TurnName
  }
}
    fragment TurnName on Turn {
  id
  runId
  turnId
  session {
    id
  }
}`, {"fragmentName":"TurnLinks"}) as unknown as TypedDocumentString<TurnLinksFragment, unknown>;
export const SessionRowFragmentDoc = new TypedDocumentString(`
    fragment SessionRow on Session {
  id
  endedAt
  totals {
    ...Spend
    turns
    failedTurns
  }
  coverage {
    modelCalls
  }
}
    fragment Cost on Cost {
  certainty
  usd
  atLeastUsd
  atMostUsd
  reasons
  unboundedParts
}
fragment Spend on Totals {
  cost {
    ...Cost
  }
  attempts
}`, {"fragmentName":"SessionRow"}) as unknown as TypedDocumentString<SessionRowFragment, unknown>;
export const SessionFactsFragmentDoc = new TypedDocumentString(`
    fragment SessionFacts on Session {
  id
  startedAt
  endedAt
  attributes {
    name
    value
  }
  totals {
    ...TotalFacts
  }
  open: turns(status: [OPEN], first: 1) {
    totalCount
  }
  coverage {
    unreadableRecords
    turnsMissingModelCalls(first: $gaps) {
      ...TurnLinks
    }
    turnsWithFewerModelCallsThanSteps(first: $gaps) {
      ...TurnLinks
    }
    turnsWithUnexplainedUsage(first: $gaps) {
      ...TurnLinks
    }
  }
  parent {
    id
  }
  children(first: $children) {
    totalCount
    nodes {
      ...SessionRow
    }
  }
  totalsWithChildren {
    ...Spend
  }
}
    fragment TurnName on Turn {
  id
  runId
  turnId
  session {
    id
  }
}
fragment TurnLinks on TurnConnection {
  totalCount
  nodes {
    ...TurnName
  }
}
fragment TotalFacts on Totals {
  ...Spend
  turns
  failedTurns
  durationMs
  logicalCalls
  retries
  toolCalls
  failedToolCalls
  inputTokens
  outputTokens
  cacheReadInputTokens
  usageMissingAttempts
}
fragment Cost on Cost {
  certainty
  usd
  atLeastUsd
  atMostUsd
  reasons
  unboundedParts
}
fragment Spend on Totals {
  cost {
    ...Cost
  }
  attempts
}
fragment SessionRow on Session {
  id
  endedAt
  totals {
    ...Spend
    turns
    failedTurns
  }
  coverage {
    modelCalls
  }
}`, {"fragmentName":"SessionFacts"}) as unknown as TypedDocumentString<SessionFactsFragment, unknown>;
export const SessionsDocument = new TypedDocumentString(`
    query Sessions($filter: SessionFilter, $orderBy: SessionOrder!, $after: String) {
  sessions(filter: $filter, orderBy: $orderBy, first: 50, after: $after) {
    totalCount
    pageInfo {
      ...NextPage
    }
    nodes {
      ...SessionRow
      ...SessionOrigin
    }
  }
}
    fragment SessionOrigin on Session {
  parent {
    id
  }
  workspace: attributes(name: "workspace") {
    value
  }
  branches: attributes(name: "git_branch") {
    value
  }
}
fragment NextPage on PageInfo {
  hasNextPage
  endCursor
}
fragment Cost on Cost {
  certainty
  usd
  atLeastUsd
  atMostUsd
  reasons
  unboundedParts
}
fragment Spend on Totals {
  cost {
    ...Cost
  }
  attempts
}
fragment SessionRow on Session {
  id
  endedAt
  totals {
    ...Spend
    turns
    failedTurns
  }
  coverage {
    modelCalls
  }
}`) as unknown as TypedDocumentString<SessionsQuery, SessionsQueryVariables>;
export const SessionDocument = new TypedDocumentString(`
    query Session($id: ID!, $gaps: Int = 8, $children: Int = 5, $status: [TurnStatus!], $first: Int, $after: String, $last: Int, $before: String) {
  session(id: $id) {
    ...SessionFacts
    turns(
      status: $status
      first: $first
      after: $after
      last: $last
      before: $before
    ) {
      totalCount
      pageInfo {
        ...NextPage
        hasPreviousPage
        startCursor
      }
      nodes {
        ...TurnHead
      }
    }
  }
}
    fragment TurnName on Turn {
  id
  runId
  turnId
  session {
    id
  }
}
fragment TurnHead on Turn {
  ...TurnName
  isCopy
  status
  startedAt
  durationMs
  totals {
    ...Spend
    toolCalls
  }
}
fragment TurnLinks on TurnConnection {
  totalCount
  nodes {
    ...TurnName
  }
}
fragment TotalFacts on Totals {
  ...Spend
  turns
  failedTurns
  durationMs
  logicalCalls
  retries
  toolCalls
  failedToolCalls
  inputTokens
  outputTokens
  cacheReadInputTokens
  usageMissingAttempts
}
fragment SessionFacts on Session {
  id
  startedAt
  endedAt
  attributes {
    name
    value
  }
  totals {
    ...TotalFacts
  }
  open: turns(status: [OPEN], first: 1) {
    totalCount
  }
  coverage {
    unreadableRecords
    turnsMissingModelCalls(first: $gaps) {
      ...TurnLinks
    }
    turnsWithFewerModelCallsThanSteps(first: $gaps) {
      ...TurnLinks
    }
    turnsWithUnexplainedUsage(first: $gaps) {
      ...TurnLinks
    }
  }
  parent {
    id
  }
  children(first: $children) {
    totalCount
    nodes {
      ...SessionRow
    }
  }
  totalsWithChildren {
    ...Spend
  }
}
fragment NextPage on PageInfo {
  hasNextPage
  endCursor
}
fragment Cost on Cost {
  certainty
  usd
  atLeastUsd
  atMostUsd
  reasons
  unboundedParts
}
fragment Spend on Totals {
  cost {
    ...Cost
  }
  attempts
}
fragment SessionRow on Session {
  id
  endedAt
  totals {
    ...Spend
    turns
    failedTurns
  }
  coverage {
    modelCalls
  }
}`) as unknown as TypedDocumentString<SessionQuery, SessionQueryVariables>;
export const TurnStepsDocument = new TypedDocumentString(`
    query TurnSteps($id: ID!, $first: Int!) {
  turn(id: $id) {
    ...TurnRow
    agentRuns {
      ...RunFacts
    }
    steps(first: $first) {
      ...StepPage
    }
  }
}
    fragment TurnName on Turn {
  id
  runId
  turnId
  session {
    id
  }
}
fragment TurnHead on Turn {
  ...TurnName
  isCopy
  status
  startedAt
  durationMs
  totals {
    ...Spend
    toolCalls
  }
}
fragment Blamed on TraceStep {
  __typename
  kind
  stepId
  status
  ... on LogicalCall {
    attempts {
      httpStatus
      errorClass
      errorMessage
    }
  }
  ... on ToolStep {
    errorClass
    errorMessage
  }
  ... on ErrorStep {
    code
    message
  }
}
fragment TurnRow on Turn {
  ...TurnHead
  failure {
    code
    causeName
    lastCauseName
    message
    step {
      ...Blamed
    }
    lastStep {
      ...Blamed
    }
  }
}
fragment StepPage on TraceStepConnection {
  totalCount
  pageInfo {
    ...NextPage
  }
  nodes {
    ...StepFacts
  }
}
fragment RunFacts on AgentRun {
  agentRunId
  parentAgentRunId
  startedByStepId
  name
  status
  startedAt
  endedAt
  cost {
    ...Cost
  }
  ownCost {
    ...Cost
  }
}
fragment NextPage on PageInfo {
  hasNextPage
  endCursor
}
fragment Cost on Cost {
  certainty
  usd
  atLeastUsd
  atMostUsd
  reasons
  unboundedParts
}
fragment Spend on Totals {
  cost {
    ...Cost
  }
  attempts
}
fragment RateFacts on Rates {
  inputUsdPerMillion
  outputUsdPerMillion
  cacheReadUsdPerMillion
  cacheWriteUsdPerMillion
  source
}
fragment AttemptFacts on Attempt {
  attemptId
  ordinal
  isCopy
  status
  providerId
  modelId
  startedAt
  latencyMs
  timeToFirstTokenMs
  inputTokens
  outputTokens
  cacheReadInputTokens
  cacheWriteInputTokens
  reasoningTokens
  contextWindow
  usageBasis
  cost {
    ...Cost
  }
  rates {
    ...RateFacts
  }
  finishReason
  httpStatus
  errorClass
  errorMessage
  providerCode
  providerRequestId
  retryable
}
fragment StepFacts on TraceStep {
  __typename
  kind
  stepId
  agentRunId
  status
  startedAt
  durationMs
  ... on LogicalCall {
    modelId
    callKind
    stepIndex
    connectionSlug
    historyCompactRoute
    cost {
      ...Cost
    }
    attempts {
      ...AttemptFacts
    }
  }
  ... on ToolStep {
    toolName
    toolCallId
    operationId
    errorClass
    errorMessage
    recoveryPolicy
    recovered {
      disposition
      reasonCode
    }
  }
  ... on PermissionStep {
    requestedTool
    decision
  }
  ... on CompactionStep {
    checkpointId
  }
  ... on ErrorStep {
    code
    message
  }
}`) as unknown as TypedDocumentString<TurnStepsQuery, TurnStepsQueryVariables>;
export const TurnDocument = new TypedDocumentString(`
    query Turn($id: ID!, $after: String) {
  turn(id: $id) {
    ...TurnRow
    hasGap
    aggregateUsage {
      inputTokens
      outputTokens
      runtimeSteps
    }
    attributes {
      name
      value
    }
    totals {
      ...TotalFacts
    }
    agentRuns {
      ...RunFacts
    }
    steps(first: 1000, pages: 5, after: $after) {
      ...StepPage
    }
  }
}
    fragment TurnName on Turn {
  id
  runId
  turnId
  session {
    id
  }
}
fragment TurnHead on Turn {
  ...TurnName
  isCopy
  status
  startedAt
  durationMs
  totals {
    ...Spend
    toolCalls
  }
}
fragment Blamed on TraceStep {
  __typename
  kind
  stepId
  status
  ... on LogicalCall {
    attempts {
      httpStatus
      errorClass
      errorMessage
    }
  }
  ... on ToolStep {
    errorClass
    errorMessage
  }
  ... on ErrorStep {
    code
    message
  }
}
fragment TurnRow on Turn {
  ...TurnHead
  failure {
    code
    causeName
    lastCauseName
    message
    step {
      ...Blamed
    }
    lastStep {
      ...Blamed
    }
  }
}
fragment StepPage on TraceStepConnection {
  totalCount
  pageInfo {
    ...NextPage
  }
  nodes {
    ...StepFacts
  }
}
fragment RunFacts on AgentRun {
  agentRunId
  parentAgentRunId
  startedByStepId
  name
  status
  startedAt
  endedAt
  cost {
    ...Cost
  }
  ownCost {
    ...Cost
  }
}
fragment TotalFacts on Totals {
  ...Spend
  turns
  failedTurns
  durationMs
  logicalCalls
  retries
  toolCalls
  failedToolCalls
  inputTokens
  outputTokens
  cacheReadInputTokens
  usageMissingAttempts
}
fragment NextPage on PageInfo {
  hasNextPage
  endCursor
}
fragment Cost on Cost {
  certainty
  usd
  atLeastUsd
  atMostUsd
  reasons
  unboundedParts
}
fragment Spend on Totals {
  cost {
    ...Cost
  }
  attempts
}
fragment RateFacts on Rates {
  inputUsdPerMillion
  outputUsdPerMillion
  cacheReadUsdPerMillion
  cacheWriteUsdPerMillion
  source
}
fragment AttemptFacts on Attempt {
  attemptId
  ordinal
  isCopy
  status
  providerId
  modelId
  startedAt
  latencyMs
  timeToFirstTokenMs
  inputTokens
  outputTokens
  cacheReadInputTokens
  cacheWriteInputTokens
  reasoningTokens
  contextWindow
  usageBasis
  cost {
    ...Cost
  }
  rates {
    ...RateFacts
  }
  finishReason
  httpStatus
  errorClass
  errorMessage
  providerCode
  providerRequestId
  retryable
}
fragment StepFacts on TraceStep {
  __typename
  kind
  stepId
  agentRunId
  status
  startedAt
  durationMs
  ... on LogicalCall {
    modelId
    callKind
    stepIndex
    connectionSlug
    historyCompactRoute
    cost {
      ...Cost
    }
    attempts {
      ...AttemptFacts
    }
  }
  ... on ToolStep {
    toolName
    toolCallId
    operationId
    errorClass
    errorMessage
    recoveryPolicy
    recovered {
      disposition
      reasonCode
    }
  }
  ... on PermissionStep {
    requestedTool
    decision
  }
  ... on CompactionStep {
    checkpointId
  }
  ... on ErrorStep {
    code
    message
  }
}`) as unknown as TypedDocumentString<TurnQuery, TurnQueryVariables>;
export const TurnsOfRunDocument = new TypedDocumentString(`
    query TurnsOfRun($runId: String!) {
  turns(filter: { runId: $runId }, first: 100) {
    nodes {
      ...TurnName
    }
  }
}
    fragment TurnName on Turn {
  id
  runId
  turnId
  session {
    id
  }
}`) as unknown as TypedDocumentString<TurnsOfRunQuery, TurnsOfRunQueryVariables>;
export const TurnsDocument = new TypedDocumentString(`
    query Turns($filter: TurnFilter, $orderBy: TurnOrder!, $after: String) {
  turns(filter: $filter, orderBy: $orderBy, first: 50, after: $after) {
    totalCount
    pageInfo {
      ...NextPage
    }
    nodes {
      ...TurnRow
    }
  }
}
    fragment TurnName on Turn {
  id
  runId
  turnId
  session {
    id
  }
}
fragment TurnHead on Turn {
  ...TurnName
  isCopy
  status
  startedAt
  durationMs
  totals {
    ...Spend
    toolCalls
  }
}
fragment Blamed on TraceStep {
  __typename
  kind
  stepId
  status
  ... on LogicalCall {
    attempts {
      httpStatus
      errorClass
      errorMessage
    }
  }
  ... on ToolStep {
    errorClass
    errorMessage
  }
  ... on ErrorStep {
    code
    message
  }
}
fragment TurnRow on Turn {
  ...TurnHead
  failure {
    code
    causeName
    lastCauseName
    message
    step {
      ...Blamed
    }
    lastStep {
      ...Blamed
    }
  }
}
fragment NextPage on PageInfo {
  hasNextPage
  endCursor
}
fragment Cost on Cost {
  certainty
  usd
  atLeastUsd
  atMostUsd
  reasons
  unboundedParts
}
fragment Spend on Totals {
  cost {
    ...Cost
  }
  attempts
}`) as unknown as TypedDocumentString<TurnsQuery, TurnsQueryVariables>;
export const FindDocument = new TypedDocumentString(`
    query Find($id: ID!, $text: String!) {
  session(id: $id) {
    id
  }
  taskTransaction(taskId: $text) {
    id
  }
  turn(id: $id) {
    ...TurnRow
  }
  named: turns(filter: { turnId: $text }, first: 50) {
    pageInfo {
      hasNextPage
    }
    nodes {
      ...TurnRow
    }
  }
  ofRun: turns(filter: { runId: $text }, first: 50) {
    pageInfo {
      hasNextPage
    }
    nodes {
      ...TurnRow
    }
  }
  ofAttempts: attributeNames(meter: ATTEMPTS)
  ofReceipts: attributeNames(meter: RECEIPTS)
}
    fragment TurnName on Turn {
  id
  runId
  turnId
  session {
    id
  }
}
fragment TurnHead on Turn {
  ...TurnName
  isCopy
  status
  startedAt
  durationMs
  totals {
    ...Spend
    toolCalls
  }
}
fragment Blamed on TraceStep {
  __typename
  kind
  stepId
  status
  ... on LogicalCall {
    attempts {
      httpStatus
      errorClass
      errorMessage
    }
  }
  ... on ToolStep {
    errorClass
    errorMessage
  }
  ... on ErrorStep {
    code
    message
  }
}
fragment TurnRow on Turn {
  ...TurnHead
  failure {
    code
    causeName
    lastCauseName
    message
    step {
      ...Blamed
    }
    lastStep {
      ...Blamed
    }
  }
}
fragment Cost on Cost {
  certainty
  usd
  atLeastUsd
  atMostUsd
  reasons
  unboundedParts
}
fragment Spend on Totals {
  cost {
    ...Cost
  }
  attempts
}`) as unknown as TypedDocumentString<FindQuery, FindQueryVariables>;
export const HiddenSpansDocument = new TypedDocumentString(`
    query HiddenSpans {
  hiddenSpans {
    spans
    scopes
  }
}
    `) as unknown as TypedDocumentString<HiddenSpansQuery, HiddenSpansQueryVariables>;
export const StoreContentsDocument = new TypedDocumentString(`
    query StoreContents {
  sessions(first: 1) {
    nodes {
      id
    }
  }
  usageReport(meter: RECEIPTS) {
    total {
      requests
    }
  }
}
    `) as unknown as TypedDocumentString<StoreContentsQuery, StoreContentsQueryVariables>;
export const AttributeHintsDocument = new TypedDocumentString(`
    query AttributeHints($hasName: Boolean!, $name: String!, $prefix: String!) {
  ofAttempts: attributeNames(meter: ATTEMPTS) @skip(if: $hasName)
  ofReceipts: attributeNames(meter: RECEIPTS) @skip(if: $hasName)
  attributeValues(name: $name, prefix: $prefix) @include(if: $hasName)
}
    `) as unknown as TypedDocumentString<AttributeHintsQuery, AttributeHintsQueryVariables>;
export const GrantDocument = new TypedDocumentString(`
    query Grant {
  ledgerAccess {
    project
    scopes
    only {
      name
      value
    }
  }
}
    `) as unknown as TypedDocumentString<GrantQuery, GrantQueryVariables>;
export const ProjectsDocument = new TypedDocumentString(`
    query Projects {
  ledgerProjects
}
    `) as unknown as TypedDocumentString<ProjectsQuery, ProjectsQueryVariables>;