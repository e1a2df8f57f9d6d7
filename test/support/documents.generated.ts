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

/** Whether a request has a price. */
export type CostBasis =
  /** It has a cost, which is 0 only if it was free. */
  | 'PRICED'
  /** Its cost is unknown. */
  | 'UNPRICED';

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

/** What money was spent on. */
export type EconomicEventType =
  /** A request to a model. */
  | 'INFERENCE';

/** How an event, or all the events of a task, ended. */
export type EconomicStatus =
  /** It, or every one, failed. */
  | 'ERROR'
  /** It was cut off, or the events ended in different ways. */
  | 'PARTIAL'
  /** It, or every one, succeeded. */
  | 'SUCCESS';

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

/** A batch of records. */
export type LedgerAppendInput = {
  /** Set on every record of the batch. A record's own win. */
  attributes?: Array<AttributeInput> | null | undefined;
  /** Records as their producers write them, kinds mixed freely. */
  records: Array<unknown>;
};

/** Exactly one of sessionId, attribute and before. */
export type LedgerEraseInput = {
  /** The sessions and receipts that carry this pair. */
  attribute?: AttributeInput | null | undefined;
  /** Sessions last active, and receipts recorded, before this instant. */
  before?: string | null | undefined;
  /** Only count. */
  dryRun?: boolean;
  /** This session, and the receipts whose `session_id` attribute names it. */
  sessionId?: string | null | undefined;
};

/** The two meters. They may both have seen one request, so they are never added together. */
export type Meter =
  /** The model call attempts of sessions, those from OpenTelemetry included. */
  | 'ATTEMPTS'
  /** A gateway's receipts. */
  | 'RECEIPTS';

/** Why a record was not stored. */
export type RejectionCode =
  /** Another record is stored under its id. That one stays. */
  | 'CONFLICT'
  /** A field breaks a rule of its format. */
  | 'INVALID'
  /** It is not a JSON object. */
  | 'MALFORMED'
  /** It is past the limit on size or nesting. */
  | 'TOO_LARGE';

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

/** How a turn is known to lack model calls. */
export type TurnGap =
  /** It has aggregate usage and no attempt. */
  | 'MISSING'
  /** It has fewer calls of kind `main` than the runtime counted steps, or than its spans show were made. */
  | 'SHORT'
  /** Its OpenTelemetry containers report more output than its attempts. */
  | 'UNEXPLAINED';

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

/** What requests can be grouped by. */
export type UsageDimension =
  /** The name of the nearest agent run. On ATTEMPTS only. */
  | 'AGENT'
  /** The value of the attribute `attributeName`. */
  | 'ATTRIBUTE'
  /** What the call was for. On ATTEMPTS only. */
  | 'CALL_KIND'
  /** The calendar day in `timeZone`. */
  | 'DAY'
  /** The class of the request's error. On ATTEMPTS only. */
  | 'ERROR_CLASS'
  /** The hour in `timeZone`, with its offset. */
  | 'HOUR'
  /** The model's id. */
  | 'MODEL'
  /** The calendar month in `timeZone`. */
  | 'MONTH'
  /** RETRIED where another attempt of its call followed, else SUCCEEDED or FAILED. */
  | 'OUTCOME'
  /** The provider's id. */
  | 'PROVIDER'
  /** The model that was asked for, or where that is not known the one that served. */
  | 'REQUESTED_MODEL'
  /** The gateway's route. On RECEIPTS only. */
  | 'ROUTE'
  /** The session's id. On ATTEMPTS only. */
  | 'SESSION'
  /** The week in `timeZone`, by the date of its Monday. */
  | 'WEEK';

/** A request must meet every condition that is set. */
export type UsageFilter = {
  /** Every name must match. Two values of one name mean either. */
  attributes?: Array<AttributeInput> | null | undefined;
  /** A receipt's timestamp or an attempt's completion at or after this instant. */
  from?: string | null | undefined;
  /** Served by this model. */
  modelId?: string | null | undefined;
  /** Served by this provider. */
  providerId?: string | null | undefined;
  /** A receipt's timestamp or an attempt's completion before this instant. */
  to?: string | null | undefined;
};

/** One key of a report. */
export type UsageGrouping = {
  /** With ATTRIBUTE, and only then. */
  attributeName?: string | null | undefined;
  /** What to group by. */
  dimension: UsageDimension;
};

export type AllCostFragment = { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number };

export type AllTotalsFragment = { durationMs: number, turns: number, failedTurns: number, logicalCalls: number, attempts: number, retries: number, compactionCalls: number, toolCalls: number, failedToolCalls: number, inputTokens: number, outputTokens: number, cacheReadInputTokens: number, cacheWriteInputTokens: number, reasoningTokens: number, costUsd: string | null, unpricedAttempts: number, unknownCostCalls: number, usageMissingAttempts: number, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } };

export type AllRatesFragment = { source: string | null, inputUsdPerMillion: string | null, outputUsdPerMillion: string | null, cacheReadUsdPerMillion: string | null, cacheWriteUsdPerMillion: string | null };

type WholeStep_CompactionStep_Fragment = { checkpointId: string | null, stepId: string, kind: StepKind, status: StepStatus, startedAt: string, endedAt: string | null, durationMs: number | null };

type WholeStep_ErrorStep_Fragment = { code: string | null, message: string | null, stepId: string, kind: StepKind, status: StepStatus, startedAt: string, endedAt: string | null, durationMs: number | null };

type WholeStep_LogicalCall_Fragment = { id: string, callKind: string, historyCompactRoute: string | null, providerId: string, modelId: string, connectionSlug: string | null, stepIndex: number, costUsd: string | null, stepId: string, kind: StepKind, status: StepStatus, startedAt: string, endedAt: string | null, durationMs: number | null, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number }, attempts: Array<{ attemptId: string, ordinal: number, status: StepStatus, providerId: string, modelId: string, startedAt: string, completedAt: string, latencyMs: number, timeToFirstTokenMs: number | null, finishReason: string | null, errorClass: string | null, errorMessage: string | null, httpStatus: number | null, providerCode: string | null, providerRequestId: string | null, retryable: boolean | null, usageBasis: UsageBasis, inputTokens: number | null, outputTokens: number | null, cacheReadInputTokens: number | null, cacheWriteInputTokens: number | null, reasoningTokens: number | null, contextWindow: number | null, costBasis: CostBasis, costUsd: string | null, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number }, rates: { source: string | null, inputUsdPerMillion: string | null, outputUsdPerMillion: string | null, cacheReadUsdPerMillion: string | null, cacheWriteUsdPerMillion: string | null } | null }> };

type WholeStep_PermissionStep_Fragment = { requestedTool: string | null, decision: string, stepId: string, kind: StepKind, status: StepStatus, startedAt: string, endedAt: string | null, durationMs: number | null };

type WholeStep_ToolStep_Fragment = { toolName: string, toolCallId: string | null, operationId: string | null, recoveryPolicy: string | null, errorClass: string | null, errorMessage: string | null, stepId: string, kind: StepKind, status: StepStatus, startedAt: string, endedAt: string | null, durationMs: number | null, recovered: { disposition: string, reasonCode: string } | null };

export type WholeStepFragment =
  | WholeStep_CompactionStep_Fragment
  | WholeStep_ErrorStep_Fragment
  | WholeStep_LogicalCall_Fragment
  | WholeStep_PermissionStep_Fragment
  | WholeStep_ToolStep_Fragment
;

export type WholeTurnFragment = { id: string, runId: string, turnId: string, status: TurnStatus, startedAt: string, endedAt: string, durationMs: number, hasGap: boolean, gap: TurnGap | null, attributes: Array<{ name: string, value: string }>, totals: { durationMs: number, turns: number, failedTurns: number, logicalCalls: number, attempts: number, retries: number, compactionCalls: number, toolCalls: number, failedToolCalls: number, inputTokens: number, outputTokens: number, cacheReadInputTokens: number, cacheWriteInputTokens: number, reasoningTokens: number, costUsd: string | null, unpricedAttempts: number, unknownCostCalls: number, usageMissingAttempts: number, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } }, aggregateUsage: { inputTokens: number | null, outputTokens: number | null, runtimeSteps: number | null } | null, failure: { code: FailureCode, causeName: string | null, message: string | null, step: { stepId: string } | null } | null, steps: { totalCount: number, nodes: Array<
      | { checkpointId: string | null, stepId: string, kind: StepKind, status: StepStatus, startedAt: string, endedAt: string | null, durationMs: number | null }
      | { code: string | null, message: string | null, stepId: string, kind: StepKind, status: StepStatus, startedAt: string, endedAt: string | null, durationMs: number | null }
      | { id: string, callKind: string, historyCompactRoute: string | null, providerId: string, modelId: string, connectionSlug: string | null, stepIndex: number, costUsd: string | null, stepId: string, kind: StepKind, status: StepStatus, startedAt: string, endedAt: string | null, durationMs: number | null, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number }, attempts: Array<{ attemptId: string, ordinal: number, status: StepStatus, providerId: string, modelId: string, startedAt: string, completedAt: string, latencyMs: number, timeToFirstTokenMs: number | null, finishReason: string | null, errorClass: string | null, errorMessage: string | null, httpStatus: number | null, providerCode: string | null, providerRequestId: string | null, retryable: boolean | null, usageBasis: UsageBasis, inputTokens: number | null, outputTokens: number | null, cacheReadInputTokens: number | null, cacheWriteInputTokens: number | null, reasoningTokens: number | null, contextWindow: number | null, costBasis: CostBasis, costUsd: string | null, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number }, rates: { source: string | null, inputUsdPerMillion: string | null, outputUsdPerMillion: string | null, cacheReadUsdPerMillion: string | null, cacheWriteUsdPerMillion: string | null } | null }> }
      | { requestedTool: string | null, decision: string, stepId: string, kind: StepKind, status: StepStatus, startedAt: string, endedAt: string | null, durationMs: number | null }
      | { toolName: string, toolCallId: string | null, operationId: string | null, recoveryPolicy: string | null, errorClass: string | null, errorMessage: string | null, stepId: string, kind: StepKind, status: StepStatus, startedAt: string, endedAt: string | null, durationMs: number | null, recovered: { disposition: string, reasonCode: string } | null }
    > } };

export type WholeSessionFragment = { id: string, startedAt: string | null, endedAt: string | null, attributes: Array<{ name: string, value: string }>, totals: { durationMs: number, turns: number, failedTurns: number, logicalCalls: number, attempts: number, retries: number, compactionCalls: number, toolCalls: number, failedToolCalls: number, inputTokens: number, outputTokens: number, cacheReadInputTokens: number, cacheWriteInputTokens: number, reasoningTokens: number, costUsd: string | null, unpricedAttempts: number, unknownCostCalls: number, usageMissingAttempts: number, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } }, coverage: { modelCalls: CoverageState, unreadableRecords: number, turnsMissingModelCalls: { totalCount: number, nodes: Array<{ turnId: string }> }, turnsWithFewerModelCallsThanSteps: { totalCount: number, nodes: Array<{ turnId: string }> }, turnsWithUnexplainedUsage: { totalCount: number, nodes: Array<{ turnId: string }> } }, turns: { totalCount: number, nodes: Array<{ id: string, runId: string, turnId: string, status: TurnStatus, startedAt: string, endedAt: string, durationMs: number, hasGap: boolean, gap: TurnGap | null, attributes: Array<{ name: string, value: string }>, totals: { durationMs: number, turns: number, failedTurns: number, logicalCalls: number, attempts: number, retries: number, compactionCalls: number, toolCalls: number, failedToolCalls: number, inputTokens: number, outputTokens: number, cacheReadInputTokens: number, cacheWriteInputTokens: number, reasoningTokens: number, costUsd: string | null, unpricedAttempts: number, unknownCostCalls: number, usageMissingAttempts: number, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } }, aggregateUsage: { inputTokens: number | null, outputTokens: number | null, runtimeSteps: number | null } | null, failure: { code: FailureCode, causeName: string | null, message: string | null, step: { stepId: string } | null } | null, steps: { totalCount: number, nodes: Array<
          | { checkpointId: string | null, stepId: string, kind: StepKind, status: StepStatus, startedAt: string, endedAt: string | null, durationMs: number | null }
          | { code: string | null, message: string | null, stepId: string, kind: StepKind, status: StepStatus, startedAt: string, endedAt: string | null, durationMs: number | null }
          | { id: string, callKind: string, historyCompactRoute: string | null, providerId: string, modelId: string, connectionSlug: string | null, stepIndex: number, costUsd: string | null, stepId: string, kind: StepKind, status: StepStatus, startedAt: string, endedAt: string | null, durationMs: number | null, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number }, attempts: Array<{ attemptId: string, ordinal: number, status: StepStatus, providerId: string, modelId: string, startedAt: string, completedAt: string, latencyMs: number, timeToFirstTokenMs: number | null, finishReason: string | null, errorClass: string | null, errorMessage: string | null, httpStatus: number | null, providerCode: string | null, providerRequestId: string | null, retryable: boolean | null, usageBasis: UsageBasis, inputTokens: number | null, outputTokens: number | null, cacheReadInputTokens: number | null, cacheWriteInputTokens: number | null, reasoningTokens: number | null, contextWindow: number | null, costBasis: CostBasis, costUsd: string | null, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number }, rates: { source: string | null, inputUsdPerMillion: string | null, outputUsdPerMillion: string | null, cacheReadUsdPerMillion: string | null, cacheWriteUsdPerMillion: string | null } | null }> }
          | { requestedTool: string | null, decision: string, stepId: string, kind: StepKind, status: StepStatus, startedAt: string, endedAt: string | null, durationMs: number | null }
          | { toolName: string, toolCallId: string | null, operationId: string | null, recoveryPolicy: string | null, errorClass: string | null, errorMessage: string | null, stepId: string, kind: StepKind, status: StepStatus, startedAt: string, endedAt: string | null, durationMs: number | null, recovered: { disposition: string, reasonCode: string } | null }
        > } }> } };

export type TaskFiguresFragment = { id: string, transactionId: string, taskId: string, attributeName: string, meter: Meter, status: EconomicStatus, knownTotalCostUsd: string, unknownCostEventCount: number, startedAt: string, endedAt: string, costUsd: string | null, turnsWithGaps: number | null, unreadableRecords: number | null, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number }, events: { totalCount: number, nodes: Array<{ eventType: EconomicEventType, eventId: string, costUsd: string | null, status: EconomicStatus }> }, sessions: { totalCount: number, nodes: Array<{ id: string }> } };

export type AllUsageFragment = { requests: number, failedRequests: number, inputTokens: number, outputTokens: number, cacheReadInputTokens: number, cacheWriteInputTokens: number, knownCostUsd: string | null, unknownCostRequests: number, unpricedTokens: number, usageMissingRequests: number, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } };

export type PagingFragment = { hasNextPage: boolean, hasPreviousPage: boolean, startCursor: string | null, endCursor: string | null };

export type SessionQueryVariables = Exact<{
  id: string;
}>;


export type SessionQuery = { session: { id: string, startedAt: string | null, endedAt: string | null, attributes: Array<{ name: string, value: string }>, totals: { durationMs: number, turns: number, failedTurns: number, logicalCalls: number, attempts: number, retries: number, compactionCalls: number, toolCalls: number, failedToolCalls: number, inputTokens: number, outputTokens: number, cacheReadInputTokens: number, cacheWriteInputTokens: number, reasoningTokens: number, costUsd: string | null, unpricedAttempts: number, unknownCostCalls: number, usageMissingAttempts: number, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } }, coverage: { modelCalls: CoverageState, unreadableRecords: number, turnsMissingModelCalls: { totalCount: number, nodes: Array<{ turnId: string }> }, turnsWithFewerModelCallsThanSteps: { totalCount: number, nodes: Array<{ turnId: string }> }, turnsWithUnexplainedUsage: { totalCount: number, nodes: Array<{ turnId: string }> } }, turns: { totalCount: number, nodes: Array<{ id: string, runId: string, turnId: string, status: TurnStatus, startedAt: string, endedAt: string, durationMs: number, hasGap: boolean, gap: TurnGap | null, attributes: Array<{ name: string, value: string }>, totals: { durationMs: number, turns: number, failedTurns: number, logicalCalls: number, attempts: number, retries: number, compactionCalls: number, toolCalls: number, failedToolCalls: number, inputTokens: number, outputTokens: number, cacheReadInputTokens: number, cacheWriteInputTokens: number, reasoningTokens: number, costUsd: string | null, unpricedAttempts: number, unknownCostCalls: number, usageMissingAttempts: number, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } }, aggregateUsage: { inputTokens: number | null, outputTokens: number | null, runtimeSteps: number | null } | null, failure: { code: FailureCode, causeName: string | null, message: string | null, step: { stepId: string } | null } | null, steps: { totalCount: number, nodes: Array<
            | { checkpointId: string | null, stepId: string, kind: StepKind, status: StepStatus, startedAt: string, endedAt: string | null, durationMs: number | null }
            | { code: string | null, message: string | null, stepId: string, kind: StepKind, status: StepStatus, startedAt: string, endedAt: string | null, durationMs: number | null }
            | { id: string, callKind: string, historyCompactRoute: string | null, providerId: string, modelId: string, connectionSlug: string | null, stepIndex: number, costUsd: string | null, stepId: string, kind: StepKind, status: StepStatus, startedAt: string, endedAt: string | null, durationMs: number | null, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number }, attempts: Array<{ attemptId: string, ordinal: number, status: StepStatus, providerId: string, modelId: string, startedAt: string, completedAt: string, latencyMs: number, timeToFirstTokenMs: number | null, finishReason: string | null, errorClass: string | null, errorMessage: string | null, httpStatus: number | null, providerCode: string | null, providerRequestId: string | null, retryable: boolean | null, usageBasis: UsageBasis, inputTokens: number | null, outputTokens: number | null, cacheReadInputTokens: number | null, cacheWriteInputTokens: number | null, reasoningTokens: number | null, contextWindow: number | null, costBasis: CostBasis, costUsd: string | null, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number }, rates: { source: string | null, inputUsdPerMillion: string | null, outputUsdPerMillion: string | null, cacheReadUsdPerMillion: string | null, cacheWriteUsdPerMillion: string | null } | null }> }
            | { requestedTool: string | null, decision: string, stepId: string, kind: StepKind, status: StepStatus, startedAt: string, endedAt: string | null, durationMs: number | null }
            | { toolName: string, toolCallId: string | null, operationId: string | null, recoveryPolicy: string | null, errorClass: string | null, errorMessage: string | null, stepId: string, kind: StepKind, status: StepStatus, startedAt: string, endedAt: string | null, durationMs: number | null, recovered: { disposition: string, reasonCode: string } | null }
          > } }> } } | null };

export type AllSessionsQueryVariables = Exact<{ [key: string]: never; }>;


export type AllSessionsQuery = { sessions: { totalCount: number, nodes: Array<{ id: string, startedAt: string | null, endedAt: string | null, taskTransactions: Array<{ id: string, transactionId: string, taskId: string, attributeName: string, meter: Meter, status: EconomicStatus, knownTotalCostUsd: string, unknownCostEventCount: number, startedAt: string, endedAt: string, costUsd: string | null, turnsWithGaps: number | null, unreadableRecords: number | null, otherMeter: { id: string, transactionId: string, taskId: string, attributeName: string, meter: Meter, status: EconomicStatus, knownTotalCostUsd: string, unknownCostEventCount: number, startedAt: string, endedAt: string, costUsd: string | null, turnsWithGaps: number | null, unreadableRecords: number | null, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number }, events: { totalCount: number, nodes: Array<{ eventType: EconomicEventType, eventId: string, costUsd: string | null, status: EconomicStatus }> }, sessions: { totalCount: number, nodes: Array<{ id: string }> } } | null, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number }, events: { totalCount: number, nodes: Array<{ eventType: EconomicEventType, eventId: string, costUsd: string | null, status: EconomicStatus }> }, sessions: { totalCount: number, nodes: Array<{ id: string }> } }>, attributes: Array<{ name: string, value: string }>, totals: { durationMs: number, turns: number, failedTurns: number, logicalCalls: number, attempts: number, retries: number, compactionCalls: number, toolCalls: number, failedToolCalls: number, inputTokens: number, outputTokens: number, cacheReadInputTokens: number, cacheWriteInputTokens: number, reasoningTokens: number, costUsd: string | null, unpricedAttempts: number, unknownCostCalls: number, usageMissingAttempts: number, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } }, coverage: { modelCalls: CoverageState, unreadableRecords: number, turnsMissingModelCalls: { totalCount: number, nodes: Array<{ turnId: string }> }, turnsWithFewerModelCallsThanSteps: { totalCount: number, nodes: Array<{ turnId: string }> }, turnsWithUnexplainedUsage: { totalCount: number, nodes: Array<{ turnId: string }> } }, turns: { totalCount: number, nodes: Array<{ id: string, runId: string, turnId: string, status: TurnStatus, startedAt: string, endedAt: string, durationMs: number, hasGap: boolean, gap: TurnGap | null, attributes: Array<{ name: string, value: string }>, totals: { durationMs: number, turns: number, failedTurns: number, logicalCalls: number, attempts: number, retries: number, compactionCalls: number, toolCalls: number, failedToolCalls: number, inputTokens: number, outputTokens: number, cacheReadInputTokens: number, cacheWriteInputTokens: number, reasoningTokens: number, costUsd: string | null, unpricedAttempts: number, unknownCostCalls: number, usageMissingAttempts: number, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } }, aggregateUsage: { inputTokens: number | null, outputTokens: number | null, runtimeSteps: number | null } | null, failure: { code: FailureCode, causeName: string | null, message: string | null, step: { stepId: string } | null } | null, steps: { totalCount: number, nodes: Array<
              | { checkpointId: string | null, stepId: string, kind: StepKind, status: StepStatus, startedAt: string, endedAt: string | null, durationMs: number | null }
              | { code: string | null, message: string | null, stepId: string, kind: StepKind, status: StepStatus, startedAt: string, endedAt: string | null, durationMs: number | null }
              | { id: string, callKind: string, historyCompactRoute: string | null, providerId: string, modelId: string, connectionSlug: string | null, stepIndex: number, costUsd: string | null, stepId: string, kind: StepKind, status: StepStatus, startedAt: string, endedAt: string | null, durationMs: number | null, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number }, attempts: Array<{ attemptId: string, ordinal: number, status: StepStatus, providerId: string, modelId: string, startedAt: string, completedAt: string, latencyMs: number, timeToFirstTokenMs: number | null, finishReason: string | null, errorClass: string | null, errorMessage: string | null, httpStatus: number | null, providerCode: string | null, providerRequestId: string | null, retryable: boolean | null, usageBasis: UsageBasis, inputTokens: number | null, outputTokens: number | null, cacheReadInputTokens: number | null, cacheWriteInputTokens: number | null, reasoningTokens: number | null, contextWindow: number | null, costBasis: CostBasis, costUsd: string | null, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number }, rates: { source: string | null, inputUsdPerMillion: string | null, outputUsdPerMillion: string | null, cacheReadUsdPerMillion: string | null, cacheWriteUsdPerMillion: string | null } | null }> }
              | { requestedTool: string | null, decision: string, stepId: string, kind: StepKind, status: StepStatus, startedAt: string, endedAt: string | null, durationMs: number | null }
              | { toolName: string, toolCallId: string | null, operationId: string | null, recoveryPolicy: string | null, errorClass: string | null, errorMessage: string | null, stepId: string, kind: StepKind, status: StepStatus, startedAt: string, endedAt: string | null, durationMs: number | null, recovered: { disposition: string, reasonCode: string } | null }
            > } }> } }> } };

export type SessionsQueryVariables = Exact<{
  first?: number;
  after?: string | null | undefined;
  filter?: SessionFilter | null | undefined;
  orderBy?: SessionOrder;
}>;


export type SessionsQuery = { sessions: { totalCount: number, pageInfo: { hasNextPage: boolean, hasPreviousPage: boolean, startCursor: string | null, endCursor: string | null }, nodes: Array<{ id: string }> } };

export type TurnsQueryVariables = Exact<{
  first?: number;
  after?: string | null | undefined;
  filter?: TurnFilter | null | undefined;
  orderBy?: TurnOrder;
}>;


export type TurnsQuery = { turns: { totalCount: number, pageInfo: { hasNextPage: boolean, hasPreviousPage: boolean, startCursor: string | null, endCursor: string | null }, nodes: Array<{ turnId: string, session: { id: string } }> } };

export type SessionTurnsQueryVariables = Exact<{
  id: string;
  first?: number | null | undefined;
  after?: string | null | undefined;
  last?: number | null | undefined;
  before?: string | null | undefined;
  status?: Array<TurnStatus> | TurnStatus | null | undefined;
}>;


export type SessionTurnsQuery = { session: { totals: { turns: number, costUsd: string | null }, turns: { totalCount: number, pageInfo: { hasNextPage: boolean, hasPreviousPage: boolean, startCursor: string | null, endCursor: string | null }, edges: Array<{ cursor: string, node: { turnId: string } }> } } | null };

export type StepsQueryVariables = Exact<{
  id: string;
  first?: number;
  after?: string | null | undefined;
  kinds?: Array<StepKind> | StepKind | null | undefined;
  status?: Array<StepStatus> | StepStatus | null | undefined;
}>;


export type StepsQuery = { turn: { steps: { totalCount: number, pageInfo: { hasNextPage: boolean, hasPreviousPage: boolean, startCursor: string | null, endCursor: string | null }, nodes: Array<{ stepId: string, kind: StepKind }> } } | null };

export type CallQueryVariables = Exact<{
  id: string;
}>;


export type CallQuery = { logicalCall: { id: string, callKind: string, historyCompactRoute: string | null, providerId: string, modelId: string, connectionSlug: string | null, stepIndex: number, costUsd: string | null, stepId: string, kind: StepKind, status: StepStatus, startedAt: string, endedAt: string | null, durationMs: number | null, turn: { turnId: string, session: { id: string } }, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number }, attempts: Array<{ attemptId: string, ordinal: number, status: StepStatus, providerId: string, modelId: string, startedAt: string, completedAt: string, latencyMs: number, timeToFirstTokenMs: number | null, finishReason: string | null, errorClass: string | null, errorMessage: string | null, httpStatus: number | null, providerCode: string | null, providerRequestId: string | null, retryable: boolean | null, usageBasis: UsageBasis, inputTokens: number | null, outputTokens: number | null, cacheReadInputTokens: number | null, cacheWriteInputTokens: number | null, reasoningTokens: number | null, contextWindow: number | null, costBasis: CostBasis, costUsd: string | null, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number }, rates: { source: string | null, inputUsdPerMillion: string | null, outputUsdPerMillion: string | null, cacheReadUsdPerMillion: string | null, cacheWriteUsdPerMillion: string | null } | null }> } | null };

export type FailureCausesQueryVariables = Exact<{
  filter?: TurnFilter | null | undefined;
  first?: number;
}>;


export type FailureCausesQuery = { failureCauses: Array<{ code: FailureCode, causeName: string | null, turnCount: number, costUsd: string | null, unknownCostCalls: number }> };

export type CauseCostsQueryVariables = Exact<{
  filter?: TurnFilter | null | undefined;
}>;


export type CauseCostsQuery = { failureCauses: Array<{ causeName: string | null, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } }> };

export type TaskQueryVariables = Exact<{
  taskId: string;
  attributeName?: string;
  meter?: Meter | null | undefined;
}>;


export type TaskQuery = { taskTransaction: { id: string, transactionId: string, taskId: string, attributeName: string, meter: Meter, status: EconomicStatus, knownTotalCostUsd: string, unknownCostEventCount: number, startedAt: string, endedAt: string, costUsd: string | null, turnsWithGaps: number | null, unreadableRecords: number | null, otherMeter: { id: string, transactionId: string, taskId: string, attributeName: string, meter: Meter, status: EconomicStatus, knownTotalCostUsd: string, unknownCostEventCount: number, startedAt: string, endedAt: string, costUsd: string | null, turnsWithGaps: number | null, unreadableRecords: number | null, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number }, events: { totalCount: number, nodes: Array<{ eventType: EconomicEventType, eventId: string, costUsd: string | null, status: EconomicStatus }> }, sessions: { totalCount: number, nodes: Array<{ id: string }> } } | null, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number }, events: { totalCount: number, nodes: Array<{ eventType: EconomicEventType, eventId: string, costUsd: string | null, status: EconomicStatus }> }, sessions: { totalCount: number, nodes: Array<{ id: string }> } } | null };

export type TaskEventsQueryVariables = Exact<{
  taskId: string;
  meter?: Meter | null | undefined;
  first: number;
  after?: string | null | undefined;
}>;


export type TaskEventsQuery = { taskTransaction: { events: { pageInfo: { hasNextPage: boolean, hasPreviousPage: boolean, startCursor: string | null, endCursor: string | null }, nodes: Array<{ eventId: string }> } } | null };

export type ReceiptQueryVariables = Exact<{
  id: string;
}>;


export type ReceiptQuery = { inferenceReceipt: { id: string, requestId: string, timestamp: string, route: string, providerId: string, modelId: string, status: EconomicStatus, inputTokens: number | null, outputTokens: number | null, cacheReadInputTokens: number | null, cacheWriteInputTokens: number | null, costUsd: string | null, latencyMs: number, retryCount: number, rates: { source: string | null, inputUsdPerMillion: string | null, outputUsdPerMillion: string | null, cacheReadUsdPerMillion: string | null, cacheWriteUsdPerMillion: string | null } | null, attributes: Array<{ name: string, value: string }> } | null };

export type ReportQueryVariables = Exact<{
  meter: Meter;
  groupBy?: Array<UsageGrouping> | UsageGrouping;
  filter?: UsageFilter | null | undefined;
  timeZone?: string;
  first?: number;
  after?: string | null | undefined;
}>;


export type ReportQuery = { usageReport: { turnsWithGaps: number | null, total: { requests: number, failedRequests: number, inputTokens: number, outputTokens: number, cacheReadInputTokens: number, cacheWriteInputTokens: number, knownCostUsd: string | null, unknownCostRequests: number, unpricedTokens: number, usageMissingRequests: number, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } }, groups: { totalCount: number, pageInfo: { hasNextPage: boolean, hasPreviousPage: boolean, startCursor: string | null, endCursor: string | null }, nodes: Array<{ keys: Array<string | null>, usage: { requests: number, failedRequests: number, inputTokens: number, outputTokens: number, cacheReadInputTokens: number, cacheWriteInputTokens: number, knownCostUsd: string | null, unknownCostRequests: number, unpricedTokens: number, usageMissingRequests: number, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } } }> } } };

export type AppendMutationVariables = Exact<{
  input: LedgerAppendInput;
}>;


export type AppendMutation = { ledgerAppend: { accepted: number, duplicates: number, skipped: number, rejected: number, rejections: Array<{ line: number, code: RejectionCode, message: string }> } };

export type EraseMutationVariables = Exact<{
  input: LedgerEraseInput;
}>;


export type EraseMutation = { ledgerErase: { sessions: number, receipts: number, sharedSessions: number, otherTraces: number } };

export type FillPricesMutationVariables = Exact<{ [key: string]: never; }>;


export type FillPricesMutation = { pricesFill: { priced: number, stillUnpriced: number } };

export type RebuildMutationVariables = Exact<{ [key: string]: never; }>;


export type RebuildMutation = { summariesRebuild: { sessions: number } };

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
export const AllCostFragmentDoc = new TypedDocumentString(`
    fragment AllCost on Cost {
  certainty
  usd
  atLeastUsd
  atMostUsd
  reasons
  unboundedParts
}
    `, {"fragmentName":"AllCost"}) as unknown as TypedDocumentString<AllCostFragment, unknown>;
export const AllTotalsFragmentDoc = new TypedDocumentString(`
    fragment AllTotals on Totals {
  durationMs
  turns
  failedTurns
  logicalCalls
  attempts
  retries
  compactionCalls
  toolCalls
  failedToolCalls
  inputTokens
  outputTokens
  cacheReadInputTokens
  cacheWriteInputTokens
  reasoningTokens
  costUsd
  unpricedAttempts
  unknownCostCalls
  usageMissingAttempts
  cost {
    ...AllCost
  }
}
    fragment AllCost on Cost {
  certainty
  usd
  atLeastUsd
  atMostUsd
  reasons
  unboundedParts
}`, {"fragmentName":"AllTotals"}) as unknown as TypedDocumentString<AllTotalsFragment, unknown>;
export const AllRatesFragmentDoc = new TypedDocumentString(`
    fragment AllRates on Rates {
  source
  inputUsdPerMillion
  outputUsdPerMillion
  cacheReadUsdPerMillion
  cacheWriteUsdPerMillion
}
    `, {"fragmentName":"AllRates"}) as unknown as TypedDocumentString<AllRatesFragment, unknown>;
export const WholeStepFragmentDoc = new TypedDocumentString(`
    fragment WholeStep on TraceStep {
  stepId
  kind
  status
  startedAt
  endedAt
  durationMs
  ... on LogicalCall {
    id
    callKind
    historyCompactRoute
    providerId
    modelId
    connectionSlug
    stepIndex
    costUsd
    cost {
      ...AllCost
    }
    attempts {
      attemptId
      ordinal
      status
      providerId
      modelId
      startedAt
      completedAt
      latencyMs
      timeToFirstTokenMs
      finishReason
      errorClass
      errorMessage
      httpStatus
      providerCode
      providerRequestId
      retryable
      usageBasis
      inputTokens
      outputTokens
      cacheReadInputTokens
      cacheWriteInputTokens
      reasoningTokens
      contextWindow
      costBasis
      costUsd
      cost {
        ...AllCost
      }
      rates {
        ...AllRates
      }
    }
  }
  ... on ToolStep {
    toolName
    toolCallId
    operationId
    recoveryPolicy
    recovered {
      disposition
      reasonCode
    }
    errorClass
    errorMessage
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
    fragment AllCost on Cost {
  certainty
  usd
  atLeastUsd
  atMostUsd
  reasons
  unboundedParts
}
fragment AllRates on Rates {
  source
  inputUsdPerMillion
  outputUsdPerMillion
  cacheReadUsdPerMillion
  cacheWriteUsdPerMillion
}`, {"fragmentName":"WholeStep"}) as unknown as TypedDocumentString<WholeStepFragment, unknown>;
export const WholeTurnFragmentDoc = new TypedDocumentString(`
    fragment WholeTurn on Turn {
  id
  runId
  turnId
  status
  startedAt
  endedAt
  durationMs
  hasGap
  gap
  attributes {
    name
    value
  }
  totals {
    ...AllTotals
  }
  aggregateUsage {
    inputTokens
    outputTokens
    runtimeSteps
  }
  failure {
    code
    causeName
    message
    step {
      stepId
    }
  }
  steps(first: 1000) {
    totalCount
    nodes {
      ...WholeStep
    }
  }
}
    fragment AllCost on Cost {
  certainty
  usd
  atLeastUsd
  atMostUsd
  reasons
  unboundedParts
}
fragment AllTotals on Totals {
  durationMs
  turns
  failedTurns
  logicalCalls
  attempts
  retries
  compactionCalls
  toolCalls
  failedToolCalls
  inputTokens
  outputTokens
  cacheReadInputTokens
  cacheWriteInputTokens
  reasoningTokens
  costUsd
  unpricedAttempts
  unknownCostCalls
  usageMissingAttempts
  cost {
    ...AllCost
  }
}
fragment AllRates on Rates {
  source
  inputUsdPerMillion
  outputUsdPerMillion
  cacheReadUsdPerMillion
  cacheWriteUsdPerMillion
}
fragment WholeStep on TraceStep {
  stepId
  kind
  status
  startedAt
  endedAt
  durationMs
  ... on LogicalCall {
    id
    callKind
    historyCompactRoute
    providerId
    modelId
    connectionSlug
    stepIndex
    costUsd
    cost {
      ...AllCost
    }
    attempts {
      attemptId
      ordinal
      status
      providerId
      modelId
      startedAt
      completedAt
      latencyMs
      timeToFirstTokenMs
      finishReason
      errorClass
      errorMessage
      httpStatus
      providerCode
      providerRequestId
      retryable
      usageBasis
      inputTokens
      outputTokens
      cacheReadInputTokens
      cacheWriteInputTokens
      reasoningTokens
      contextWindow
      costBasis
      costUsd
      cost {
        ...AllCost
      }
      rates {
        ...AllRates
      }
    }
  }
  ... on ToolStep {
    toolName
    toolCallId
    operationId
    recoveryPolicy
    recovered {
      disposition
      reasonCode
    }
    errorClass
    errorMessage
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
}`, {"fragmentName":"WholeTurn"}) as unknown as TypedDocumentString<WholeTurnFragment, unknown>;
export const WholeSessionFragmentDoc = new TypedDocumentString(`
    fragment WholeSession on Session {
  id
  startedAt
  endedAt
  attributes {
    name
    value
  }
  totals {
    ...AllTotals
  }
  coverage {
    modelCalls
    unreadableRecords
    turnsMissingModelCalls {
      totalCount
      nodes {
        turnId
      }
    }
    turnsWithFewerModelCallsThanSteps {
      totalCount
      nodes {
        turnId
      }
    }
    turnsWithUnexplainedUsage {
      totalCount
      nodes {
        turnId
      }
    }
  }
  turns(first: 1000) {
    totalCount
    nodes {
      ...WholeTurn
    }
  }
}
    fragment AllCost on Cost {
  certainty
  usd
  atLeastUsd
  atMostUsd
  reasons
  unboundedParts
}
fragment AllTotals on Totals {
  durationMs
  turns
  failedTurns
  logicalCalls
  attempts
  retries
  compactionCalls
  toolCalls
  failedToolCalls
  inputTokens
  outputTokens
  cacheReadInputTokens
  cacheWriteInputTokens
  reasoningTokens
  costUsd
  unpricedAttempts
  unknownCostCalls
  usageMissingAttempts
  cost {
    ...AllCost
  }
}
fragment AllRates on Rates {
  source
  inputUsdPerMillion
  outputUsdPerMillion
  cacheReadUsdPerMillion
  cacheWriteUsdPerMillion
}
fragment WholeStep on TraceStep {
  stepId
  kind
  status
  startedAt
  endedAt
  durationMs
  ... on LogicalCall {
    id
    callKind
    historyCompactRoute
    providerId
    modelId
    connectionSlug
    stepIndex
    costUsd
    cost {
      ...AllCost
    }
    attempts {
      attemptId
      ordinal
      status
      providerId
      modelId
      startedAt
      completedAt
      latencyMs
      timeToFirstTokenMs
      finishReason
      errorClass
      errorMessage
      httpStatus
      providerCode
      providerRequestId
      retryable
      usageBasis
      inputTokens
      outputTokens
      cacheReadInputTokens
      cacheWriteInputTokens
      reasoningTokens
      contextWindow
      costBasis
      costUsd
      cost {
        ...AllCost
      }
      rates {
        ...AllRates
      }
    }
  }
  ... on ToolStep {
    toolName
    toolCallId
    operationId
    recoveryPolicy
    recovered {
      disposition
      reasonCode
    }
    errorClass
    errorMessage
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
fragment WholeTurn on Turn {
  id
  runId
  turnId
  status
  startedAt
  endedAt
  durationMs
  hasGap
  gap
  attributes {
    name
    value
  }
  totals {
    ...AllTotals
  }
  aggregateUsage {
    inputTokens
    outputTokens
    runtimeSteps
  }
  failure {
    code
    causeName
    message
    step {
      stepId
    }
  }
  steps(first: 1000) {
    totalCount
    nodes {
      ...WholeStep
    }
  }
}`, {"fragmentName":"WholeSession"}) as unknown as TypedDocumentString<WholeSessionFragment, unknown>;
export const TaskFiguresFragmentDoc = new TypedDocumentString(`
    fragment TaskFigures on TaskTransaction {
  id
  transactionId
  taskId
  attributeName
  meter
  status
  knownTotalCostUsd
  unknownCostEventCount
  startedAt
  endedAt
  costUsd
  turnsWithGaps
  unreadableRecords
  cost {
    ...AllCost
  }
  events(first: 1000) {
    totalCount
    nodes {
      eventType
      eventId
      costUsd
      status
    }
  }
  sessions(first: 1000) {
    totalCount
    nodes {
      id
    }
  }
}
    fragment AllCost on Cost {
  certainty
  usd
  atLeastUsd
  atMostUsd
  reasons
  unboundedParts
}`, {"fragmentName":"TaskFigures"}) as unknown as TypedDocumentString<TaskFiguresFragment, unknown>;
export const AllUsageFragmentDoc = new TypedDocumentString(`
    fragment AllUsage on Usage {
  requests
  failedRequests
  inputTokens
  outputTokens
  cacheReadInputTokens
  cacheWriteInputTokens
  knownCostUsd
  unknownCostRequests
  unpricedTokens
  usageMissingRequests
  cost {
    ...AllCost
  }
}
    fragment AllCost on Cost {
  certainty
  usd
  atLeastUsd
  atMostUsd
  reasons
  unboundedParts
}`, {"fragmentName":"AllUsage"}) as unknown as TypedDocumentString<AllUsageFragment, unknown>;
export const PagingFragmentDoc = new TypedDocumentString(`
    fragment Paging on PageInfo {
  hasNextPage
  hasPreviousPage
  startCursor
  endCursor
}
    `, {"fragmentName":"Paging"}) as unknown as TypedDocumentString<PagingFragment, unknown>;
export const SessionDocument = new TypedDocumentString(`
    query Session($id: ID!) {
  session(id: $id) {
    ...WholeSession
  }
}
    fragment AllCost on Cost {
  certainty
  usd
  atLeastUsd
  atMostUsd
  reasons
  unboundedParts
}
fragment AllTotals on Totals {
  durationMs
  turns
  failedTurns
  logicalCalls
  attempts
  retries
  compactionCalls
  toolCalls
  failedToolCalls
  inputTokens
  outputTokens
  cacheReadInputTokens
  cacheWriteInputTokens
  reasoningTokens
  costUsd
  unpricedAttempts
  unknownCostCalls
  usageMissingAttempts
  cost {
    ...AllCost
  }
}
fragment AllRates on Rates {
  source
  inputUsdPerMillion
  outputUsdPerMillion
  cacheReadUsdPerMillion
  cacheWriteUsdPerMillion
}
fragment WholeStep on TraceStep {
  stepId
  kind
  status
  startedAt
  endedAt
  durationMs
  ... on LogicalCall {
    id
    callKind
    historyCompactRoute
    providerId
    modelId
    connectionSlug
    stepIndex
    costUsd
    cost {
      ...AllCost
    }
    attempts {
      attemptId
      ordinal
      status
      providerId
      modelId
      startedAt
      completedAt
      latencyMs
      timeToFirstTokenMs
      finishReason
      errorClass
      errorMessage
      httpStatus
      providerCode
      providerRequestId
      retryable
      usageBasis
      inputTokens
      outputTokens
      cacheReadInputTokens
      cacheWriteInputTokens
      reasoningTokens
      contextWindow
      costBasis
      costUsd
      cost {
        ...AllCost
      }
      rates {
        ...AllRates
      }
    }
  }
  ... on ToolStep {
    toolName
    toolCallId
    operationId
    recoveryPolicy
    recovered {
      disposition
      reasonCode
    }
    errorClass
    errorMessage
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
fragment WholeTurn on Turn {
  id
  runId
  turnId
  status
  startedAt
  endedAt
  durationMs
  hasGap
  gap
  attributes {
    name
    value
  }
  totals {
    ...AllTotals
  }
  aggregateUsage {
    inputTokens
    outputTokens
    runtimeSteps
  }
  failure {
    code
    causeName
    message
    step {
      stepId
    }
  }
  steps(first: 1000) {
    totalCount
    nodes {
      ...WholeStep
    }
  }
}
fragment WholeSession on Session {
  id
  startedAt
  endedAt
  attributes {
    name
    value
  }
  totals {
    ...AllTotals
  }
  coverage {
    modelCalls
    unreadableRecords
    turnsMissingModelCalls {
      totalCount
      nodes {
        turnId
      }
    }
    turnsWithFewerModelCallsThanSteps {
      totalCount
      nodes {
        turnId
      }
    }
    turnsWithUnexplainedUsage {
      totalCount
      nodes {
        turnId
      }
    }
  }
  turns(first: 1000) {
    totalCount
    nodes {
      ...WholeTurn
    }
  }
}`) as unknown as TypedDocumentString<SessionQuery, SessionQueryVariables>;
export const AllSessionsDocument = new TypedDocumentString(`
    query AllSessions {
  sessions(first: 1000) {
    totalCount
    nodes {
      ...WholeSession
      taskTransactions {
        ...TaskFigures
        otherMeter {
          ...TaskFigures
        }
      }
    }
  }
}
    fragment AllCost on Cost {
  certainty
  usd
  atLeastUsd
  atMostUsd
  reasons
  unboundedParts
}
fragment AllTotals on Totals {
  durationMs
  turns
  failedTurns
  logicalCalls
  attempts
  retries
  compactionCalls
  toolCalls
  failedToolCalls
  inputTokens
  outputTokens
  cacheReadInputTokens
  cacheWriteInputTokens
  reasoningTokens
  costUsd
  unpricedAttempts
  unknownCostCalls
  usageMissingAttempts
  cost {
    ...AllCost
  }
}
fragment AllRates on Rates {
  source
  inputUsdPerMillion
  outputUsdPerMillion
  cacheReadUsdPerMillion
  cacheWriteUsdPerMillion
}
fragment WholeStep on TraceStep {
  stepId
  kind
  status
  startedAt
  endedAt
  durationMs
  ... on LogicalCall {
    id
    callKind
    historyCompactRoute
    providerId
    modelId
    connectionSlug
    stepIndex
    costUsd
    cost {
      ...AllCost
    }
    attempts {
      attemptId
      ordinal
      status
      providerId
      modelId
      startedAt
      completedAt
      latencyMs
      timeToFirstTokenMs
      finishReason
      errorClass
      errorMessage
      httpStatus
      providerCode
      providerRequestId
      retryable
      usageBasis
      inputTokens
      outputTokens
      cacheReadInputTokens
      cacheWriteInputTokens
      reasoningTokens
      contextWindow
      costBasis
      costUsd
      cost {
        ...AllCost
      }
      rates {
        ...AllRates
      }
    }
  }
  ... on ToolStep {
    toolName
    toolCallId
    operationId
    recoveryPolicy
    recovered {
      disposition
      reasonCode
    }
    errorClass
    errorMessage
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
fragment WholeTurn on Turn {
  id
  runId
  turnId
  status
  startedAt
  endedAt
  durationMs
  hasGap
  gap
  attributes {
    name
    value
  }
  totals {
    ...AllTotals
  }
  aggregateUsage {
    inputTokens
    outputTokens
    runtimeSteps
  }
  failure {
    code
    causeName
    message
    step {
      stepId
    }
  }
  steps(first: 1000) {
    totalCount
    nodes {
      ...WholeStep
    }
  }
}
fragment WholeSession on Session {
  id
  startedAt
  endedAt
  attributes {
    name
    value
  }
  totals {
    ...AllTotals
  }
  coverage {
    modelCalls
    unreadableRecords
    turnsMissingModelCalls {
      totalCount
      nodes {
        turnId
      }
    }
    turnsWithFewerModelCallsThanSteps {
      totalCount
      nodes {
        turnId
      }
    }
    turnsWithUnexplainedUsage {
      totalCount
      nodes {
        turnId
      }
    }
  }
  turns(first: 1000) {
    totalCount
    nodes {
      ...WholeTurn
    }
  }
}
fragment TaskFigures on TaskTransaction {
  id
  transactionId
  taskId
  attributeName
  meter
  status
  knownTotalCostUsd
  unknownCostEventCount
  startedAt
  endedAt
  costUsd
  turnsWithGaps
  unreadableRecords
  cost {
    ...AllCost
  }
  events(first: 1000) {
    totalCount
    nodes {
      eventType
      eventId
      costUsd
      status
    }
  }
  sessions(first: 1000) {
    totalCount
    nodes {
      id
    }
  }
}`) as unknown as TypedDocumentString<AllSessionsQuery, AllSessionsQueryVariables>;
export const SessionsDocument = new TypedDocumentString(`
    query Sessions($first: Int! = 1000, $after: String, $filter: SessionFilter, $orderBy: SessionOrder! = LAST_ACTIVITY) {
  sessions(first: $first, after: $after, filter: $filter, orderBy: $orderBy) {
    totalCount
    pageInfo {
      ...Paging
    }
    nodes {
      id
    }
  }
}
    fragment Paging on PageInfo {
  hasNextPage
  hasPreviousPage
  startCursor
  endCursor
}`) as unknown as TypedDocumentString<SessionsQuery, SessionsQueryVariables>;
export const TurnsDocument = new TypedDocumentString(`
    query Turns($first: Int! = 1000, $after: String, $filter: TurnFilter, $orderBy: TurnOrder! = STARTED_AT) {
  turns(first: $first, after: $after, filter: $filter, orderBy: $orderBy) {
    totalCount
    pageInfo {
      ...Paging
    }
    nodes {
      turnId
      session {
        id
      }
    }
  }
}
    fragment Paging on PageInfo {
  hasNextPage
  hasPreviousPage
  startCursor
  endCursor
}`) as unknown as TypedDocumentString<TurnsQuery, TurnsQueryVariables>;
export const SessionTurnsDocument = new TypedDocumentString(`
    query SessionTurns($id: ID!, $first: Int, $after: String, $last: Int, $before: String, $status: [TurnStatus!]) {
  session(id: $id) {
    totals {
      turns
      costUsd
    }
    turns(
      first: $first
      after: $after
      last: $last
      before: $before
      status: $status
    ) {
      totalCount
      pageInfo {
        ...Paging
      }
      edges {
        cursor
        node {
          turnId
        }
      }
    }
  }
}
    fragment Paging on PageInfo {
  hasNextPage
  hasPreviousPage
  startCursor
  endCursor
}`) as unknown as TypedDocumentString<SessionTurnsQuery, SessionTurnsQueryVariables>;
export const StepsDocument = new TypedDocumentString(`
    query Steps($id: ID!, $first: Int! = 200, $after: String, $kinds: [StepKind!], $status: [StepStatus!]) {
  turn(id: $id) {
    steps(first: $first, after: $after, kinds: $kinds, status: $status) {
      totalCount
      pageInfo {
        ...Paging
      }
      nodes {
        stepId
        kind
      }
    }
  }
}
    fragment Paging on PageInfo {
  hasNextPage
  hasPreviousPage
  startCursor
  endCursor
}`) as unknown as TypedDocumentString<StepsQuery, StepsQueryVariables>;
export const CallDocument = new TypedDocumentString(`
    query Call($id: ID!) {
  logicalCall(id: $id) {
    ...WholeStep
    turn {
      turnId
      session {
        id
      }
    }
  }
}
    fragment AllCost on Cost {
  certainty
  usd
  atLeastUsd
  atMostUsd
  reasons
  unboundedParts
}
fragment AllRates on Rates {
  source
  inputUsdPerMillion
  outputUsdPerMillion
  cacheReadUsdPerMillion
  cacheWriteUsdPerMillion
}
fragment WholeStep on TraceStep {
  stepId
  kind
  status
  startedAt
  endedAt
  durationMs
  ... on LogicalCall {
    id
    callKind
    historyCompactRoute
    providerId
    modelId
    connectionSlug
    stepIndex
    costUsd
    cost {
      ...AllCost
    }
    attempts {
      attemptId
      ordinal
      status
      providerId
      modelId
      startedAt
      completedAt
      latencyMs
      timeToFirstTokenMs
      finishReason
      errorClass
      errorMessage
      httpStatus
      providerCode
      providerRequestId
      retryable
      usageBasis
      inputTokens
      outputTokens
      cacheReadInputTokens
      cacheWriteInputTokens
      reasoningTokens
      contextWindow
      costBasis
      costUsd
      cost {
        ...AllCost
      }
      rates {
        ...AllRates
      }
    }
  }
  ... on ToolStep {
    toolName
    toolCallId
    operationId
    recoveryPolicy
    recovered {
      disposition
      reasonCode
    }
    errorClass
    errorMessage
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
}`) as unknown as TypedDocumentString<CallQuery, CallQueryVariables>;
export const FailureCausesDocument = new TypedDocumentString(`
    query FailureCauses($filter: TurnFilter, $first: Int! = 20) {
  failureCauses(filter: $filter, first: $first) {
    code
    causeName
    turnCount
    costUsd
    unknownCostCalls
  }
}
    `) as unknown as TypedDocumentString<FailureCausesQuery, FailureCausesQueryVariables>;
export const CauseCostsDocument = new TypedDocumentString(`
    query CauseCosts($filter: TurnFilter) {
  failureCauses(filter: $filter) {
    causeName
    cost {
      ...AllCost
    }
  }
}
    fragment AllCost on Cost {
  certainty
  usd
  atLeastUsd
  atMostUsd
  reasons
  unboundedParts
}`) as unknown as TypedDocumentString<CauseCostsQuery, CauseCostsQueryVariables>;
export const TaskDocument = new TypedDocumentString(`
    query Task($taskId: String!, $attributeName: String! = "task_id", $meter: Meter) {
  taskTransaction(taskId: $taskId, attributeName: $attributeName, meter: $meter) {
    ...TaskFigures
    otherMeter {
      ...TaskFigures
    }
  }
}
    fragment AllCost on Cost {
  certainty
  usd
  atLeastUsd
  atMostUsd
  reasons
  unboundedParts
}
fragment TaskFigures on TaskTransaction {
  id
  transactionId
  taskId
  attributeName
  meter
  status
  knownTotalCostUsd
  unknownCostEventCount
  startedAt
  endedAt
  costUsd
  turnsWithGaps
  unreadableRecords
  cost {
    ...AllCost
  }
  events(first: 1000) {
    totalCount
    nodes {
      eventType
      eventId
      costUsd
      status
    }
  }
  sessions(first: 1000) {
    totalCount
    nodes {
      id
    }
  }
}`) as unknown as TypedDocumentString<TaskQuery, TaskQueryVariables>;
export const TaskEventsDocument = new TypedDocumentString(`
    query TaskEvents($taskId: String!, $meter: Meter, $first: Int!, $after: String) {
  taskTransaction(taskId: $taskId, meter: $meter) {
    events(first: $first, after: $after) {
      pageInfo {
        ...Paging
      }
      nodes {
        eventId
      }
    }
  }
}
    fragment Paging on PageInfo {
  hasNextPage
  hasPreviousPage
  startCursor
  endCursor
}`) as unknown as TypedDocumentString<TaskEventsQuery, TaskEventsQueryVariables>;
export const ReceiptDocument = new TypedDocumentString(`
    query Receipt($id: ID!) {
  inferenceReceipt(id: $id) {
    id
    requestId
    timestamp
    route
    providerId
    modelId
    status
    inputTokens
    outputTokens
    cacheReadInputTokens
    cacheWriteInputTokens
    costUsd
    latencyMs
    retryCount
    rates {
      ...AllRates
    }
    attributes {
      name
      value
    }
  }
}
    fragment AllRates on Rates {
  source
  inputUsdPerMillion
  outputUsdPerMillion
  cacheReadUsdPerMillion
  cacheWriteUsdPerMillion
}`) as unknown as TypedDocumentString<ReceiptQuery, ReceiptQueryVariables>;
export const ReportDocument = new TypedDocumentString(`
    query Report($meter: Meter!, $groupBy: [UsageGrouping!]! = [], $filter: UsageFilter, $timeZone: String! = "UTC", $first: Int! = 1000, $after: String) {
  usageReport(
    meter: $meter
    groupBy: $groupBy
    filter: $filter
    timeZone: $timeZone
  ) {
    total {
      ...AllUsage
    }
    turnsWithGaps
    groups(first: $first, after: $after) {
      totalCount
      pageInfo {
        ...Paging
      }
      nodes {
        keys
        usage {
          ...AllUsage
        }
      }
    }
  }
}
    fragment AllCost on Cost {
  certainty
  usd
  atLeastUsd
  atMostUsd
  reasons
  unboundedParts
}
fragment AllUsage on Usage {
  requests
  failedRequests
  inputTokens
  outputTokens
  cacheReadInputTokens
  cacheWriteInputTokens
  knownCostUsd
  unknownCostRequests
  unpricedTokens
  usageMissingRequests
  cost {
    ...AllCost
  }
}
fragment Paging on PageInfo {
  hasNextPage
  hasPreviousPage
  startCursor
  endCursor
}`) as unknown as TypedDocumentString<ReportQuery, ReportQueryVariables>;
export const AppendDocument = new TypedDocumentString(`
    mutation Append($input: LedgerAppendInput!) {
  ledgerAppend(input: $input) {
    accepted
    duplicates
    skipped
    rejected
    rejections {
      line
      code
      message
    }
  }
}
    `) as unknown as TypedDocumentString<AppendMutation, AppendMutationVariables>;
export const EraseDocument = new TypedDocumentString(`
    mutation Erase($input: LedgerEraseInput!) {
  ledgerErase(input: $input) {
    sessions
    receipts
    sharedSessions
    otherTraces
  }
}
    `) as unknown as TypedDocumentString<EraseMutation, EraseMutationVariables>;
export const FillPricesDocument = new TypedDocumentString(`
    mutation FillPrices {
  pricesFill {
    priced
    stillUnpriced
  }
}
    `) as unknown as TypedDocumentString<FillPricesMutation, FillPricesMutationVariables>;
export const RebuildDocument = new TypedDocumentString(`
    mutation Rebuild {
  summariesRebuild {
    sessions
  }
}
    `) as unknown as TypedDocumentString<RebuildMutation, RebuildMutationVariables>;