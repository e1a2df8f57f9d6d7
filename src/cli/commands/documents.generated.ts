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

/** What tool calls can be grouped by. */
export type ToolDimension =
  /** The name of the nearest agent run. */
  | 'AGENT'
  /** The value of the attribute `attributeName`. */
  | 'ATTRIBUTE'
  /** The calendar day in `timeZone`. */
  | 'DAY'
  /** The class of the call's error. */
  | 'ERROR_CLASS'
  /** The hour in `timeZone`, with its offset. */
  | 'HOUR'
  /** The calendar month in `timeZone`. */
  | 'MONTH'
  /** The tool's name. */
  | 'TOOL'
  /** The week in `timeZone`, by the date of its Monday. */
  | 'WEEK';

/** A tool call must meet every condition that is set. */
export type ToolFilter = {
  /** Every name must match. Two values of one name mean either. */
  attributes?: Array<AttributeInput> | null | undefined;
  /** Started at or after this instant. */
  from?: string | null | undefined;
  /** Started before this instant. */
  to?: string | null | undefined;
  /** Of this tool. */
  toolName?: string | null | undefined;
};

/** One key of a report. */
export type ToolGrouping = {
  /** With ATTRIBUTE, and only then. */
  attributeName?: string | null | undefined;
  /** What to group by. */
  dimension: ToolDimension;
};

/** What turns can be grouped by. */
export type TurnDimension =
  /** The value of the attribute `attributeName`. */
  | 'ATTRIBUTE'
  /** Its `Failure.causeName`. */
  | 'CAUSE'
  /** The calendar day in `timeZone`. */
  | 'DAY'
  /** What kind of thing failed first, as a `FailureCode`. */
  | 'FAILURE_CODE'
  /** The hour in `timeZone`, with its offset. */
  | 'HOUR'
  /** Its `Failure.lastCauseName`. */
  | 'LAST_CAUSE'
  /** What kind of thing failed last. */
  | 'LAST_FAILURE_CODE'
  /** The calendar month in `timeZone`. */
  | 'MONTH'
  /** How the turn ended, as a `TurnStatus`. */
  | 'STATUS'
  /** The week in `timeZone`, by the date of its Monday. */
  | 'WEEK';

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

/** One key of a report. */
export type TurnGrouping = {
  /** With ATTRIBUTE, and only then. */
  attributeName?: string | null | undefined;
  /** What to group by. */
  dimension: TurnDimension;
};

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

export type PageFragment = { hasNextPage: boolean, endCursor: string | null };

export type CostFragment = { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number };

export type TotalsFragment = { durationMs: number, logicalCalls: number, attempts: number, retries: number, toolCalls: number, failedToolCalls: number, inputTokens: number, outputTokens: number, usageMissingAttempts: number, costUsd: string | null, unknownCostCalls: number, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } };

export type SessionSummaryFragment = { id: string, startedAt: string | null, endedAt: string | null, totals: { turns: number, failedTurns: number, durationMs: number, logicalCalls: number, attempts: number, retries: number, toolCalls: number, failedToolCalls: number, inputTokens: number, outputTokens: number, usageMissingAttempts: number, costUsd: string | null, unknownCostCalls: number, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } }, coverage: { modelCalls: CoverageState, unreadableRecords: number } };

export type SessionsQueryVariables = Exact<{
  filter?: SessionFilter | null | undefined;
  first: number;
  after?: string | null | undefined;
}>;


export type SessionsQuery = { sessions: { nodes: Array<{ id: string, startedAt: string | null, endedAt: string | null, totals: { turns: number, failedTurns: number, durationMs: number, logicalCalls: number, attempts: number, retries: number, toolCalls: number, failedToolCalls: number, inputTokens: number, outputTokens: number, usageMissingAttempts: number, costUsd: string | null, unknownCostCalls: number, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } }, coverage: { modelCalls: CoverageState, unreadableRecords: number } }>, pageInfo: { hasNextPage: boolean, endCursor: string | null } } };

export type SessionQueryVariables = Exact<{
  id: string;
}>;


export type SessionQuery = { session: { id: string, startedAt: string | null, endedAt: string | null, attributes: Array<{ name: string, value: string }>, totals: { turns: number, failedTurns: number, durationMs: number, logicalCalls: number, attempts: number, retries: number, toolCalls: number, failedToolCalls: number, inputTokens: number, outputTokens: number, usageMissingAttempts: number, costUsd: string | null, unknownCostCalls: number, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } }, coverage: { modelCalls: CoverageState, unreadableRecords: number } } | null };

type DrawnStep_CompactionStep_Fragment = { __typename: 'CompactionStep', checkpointId: string | null, kind: StepKind, stepId: string, agentRunId: string | null, status: StepStatus, startedAt: string, endedAt: string | null, durationMs: number | null };

type DrawnStep_ErrorStep_Fragment = { __typename: 'ErrorStep', code: string | null, message: string | null, kind: StepKind, stepId: string, agentRunId: string | null, status: StepStatus, startedAt: string, endedAt: string | null, durationMs: number | null };

type DrawnStep_LogicalCall_Fragment = { __typename: 'LogicalCall', providerId: string, modelId: string, callKind: string, costUsd: string | null, kind: StepKind, stepId: string, agentRunId: string | null, status: StepStatus, startedAt: string, endedAt: string | null, durationMs: number | null, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number }, attempts: Array<{ attemptId: string, ordinal: number, isCopy: boolean, status: StepStatus, startedAt: string, latencyMs: number, inputTokens: number | null, outputTokens: number | null, costUsd: string | null, httpStatus: number | null, errorClass: string | null, errorMessage: string | null, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } }> };

type DrawnStep_PermissionStep_Fragment = { __typename: 'PermissionStep', decision: string, requestedTool: string | null, kind: StepKind, stepId: string, agentRunId: string | null, status: StepStatus, startedAt: string, endedAt: string | null, durationMs: number | null };

type DrawnStep_ToolStep_Fragment = { __typename: 'ToolStep', toolName: string, errorClass: string | null, errorMessage: string | null, kind: StepKind, stepId: string, agentRunId: string | null, status: StepStatus, startedAt: string, endedAt: string | null, durationMs: number | null, recovered: { disposition: string, reasonCode: string } | null };

export type DrawnStepFragment =
  | DrawnStep_CompactionStep_Fragment
  | DrawnStep_ErrorStep_Fragment
  | DrawnStep_LogicalCall_Fragment
  | DrawnStep_PermissionStep_Fragment
  | DrawnStep_ToolStep_Fragment
;

export type DrawnRunFragment = { agentRunId: string, name: string | null, parentAgentRunId: string | null, startedByStepId: string | null, status: StepStatus, startedAt: string, endedAt: string | null, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number }, ownCost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } };

export type TurnFragment = { id: string, runId: string, turnId: string, isCopy: boolean, status: TurnStatus, startedAt: string, endedAt: string, durationMs: number, gap: TurnGap | null, totals: { turns: number, durationMs: number, logicalCalls: number, attempts: number, retries: number, toolCalls: number, failedToolCalls: number, inputTokens: number, outputTokens: number, usageMissingAttempts: number, costUsd: string | null, unknownCostCalls: number, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } }, failure: { code: FailureCode, causeName: string | null, message: string | null, lastCauseName: string | null, step: { kind: StepKind, stepId: string } | null, lastStep: { kind: StepKind, stepId: string } | null } | null, agentRuns: Array<{ agentRunId: string, name: string | null, parentAgentRunId: string | null, startedByStepId: string | null, status: StepStatus, startedAt: string, endedAt: string | null, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number }, ownCost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } }>, steps: { nodes: Array<
      | { __typename: 'CompactionStep', checkpointId: string | null, kind: StepKind, stepId: string, agentRunId: string | null, status: StepStatus, startedAt: string, endedAt: string | null, durationMs: number | null }
      | { __typename: 'ErrorStep', code: string | null, message: string | null, kind: StepKind, stepId: string, agentRunId: string | null, status: StepStatus, startedAt: string, endedAt: string | null, durationMs: number | null }
      | { __typename: 'LogicalCall', providerId: string, modelId: string, callKind: string, costUsd: string | null, kind: StepKind, stepId: string, agentRunId: string | null, status: StepStatus, startedAt: string, endedAt: string | null, durationMs: number | null, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number }, attempts: Array<{ attemptId: string, ordinal: number, isCopy: boolean, status: StepStatus, startedAt: string, latencyMs: number, inputTokens: number | null, outputTokens: number | null, costUsd: string | null, httpStatus: number | null, errorClass: string | null, errorMessage: string | null, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } }> }
      | { __typename: 'PermissionStep', decision: string, requestedTool: string | null, kind: StepKind, stepId: string, agentRunId: string | null, status: StepStatus, startedAt: string, endedAt: string | null, durationMs: number | null }
      | { __typename: 'ToolStep', toolName: string, errorClass: string | null, errorMessage: string | null, kind: StepKind, stepId: string, agentRunId: string | null, status: StepStatus, startedAt: string, endedAt: string | null, durationMs: number | null, recovered: { disposition: string, reasonCode: string } | null }
    >, pageInfo: { hasNextPage: boolean, endCursor: string | null } } };

export type SessionTurnsQueryVariables = Exact<{
  id: string;
  first: number;
  after?: string | null | undefined;
}>;


export type SessionTurnsQuery = { session: { turns: { nodes: Array<{ id: string, runId: string, turnId: string, isCopy: boolean, status: TurnStatus, startedAt: string, endedAt: string, durationMs: number, gap: TurnGap | null, totals: { turns: number, durationMs: number, logicalCalls: number, attempts: number, retries: number, toolCalls: number, failedToolCalls: number, inputTokens: number, outputTokens: number, usageMissingAttempts: number, costUsd: string | null, unknownCostCalls: number, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } }, failure: { code: FailureCode, causeName: string | null, message: string | null, lastCauseName: string | null, step: { kind: StepKind, stepId: string } | null, lastStep: { kind: StepKind, stepId: string } | null } | null, agentRuns: Array<{ agentRunId: string, name: string | null, parentAgentRunId: string | null, startedByStepId: string | null, status: StepStatus, startedAt: string, endedAt: string | null, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number }, ownCost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } }>, steps: { nodes: Array<
            | { __typename: 'CompactionStep', checkpointId: string | null, kind: StepKind, stepId: string, agentRunId: string | null, status: StepStatus, startedAt: string, endedAt: string | null, durationMs: number | null }
            | { __typename: 'ErrorStep', code: string | null, message: string | null, kind: StepKind, stepId: string, agentRunId: string | null, status: StepStatus, startedAt: string, endedAt: string | null, durationMs: number | null }
            | { __typename: 'LogicalCall', providerId: string, modelId: string, callKind: string, costUsd: string | null, kind: StepKind, stepId: string, agentRunId: string | null, status: StepStatus, startedAt: string, endedAt: string | null, durationMs: number | null, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number }, attempts: Array<{ attemptId: string, ordinal: number, isCopy: boolean, status: StepStatus, startedAt: string, latencyMs: number, inputTokens: number | null, outputTokens: number | null, costUsd: string | null, httpStatus: number | null, errorClass: string | null, errorMessage: string | null, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } }> }
            | { __typename: 'PermissionStep', decision: string, requestedTool: string | null, kind: StepKind, stepId: string, agentRunId: string | null, status: StepStatus, startedAt: string, endedAt: string | null, durationMs: number | null }
            | { __typename: 'ToolStep', toolName: string, errorClass: string | null, errorMessage: string | null, kind: StepKind, stepId: string, agentRunId: string | null, status: StepStatus, startedAt: string, endedAt: string | null, durationMs: number | null, recovered: { disposition: string, reasonCode: string } | null }
          >, pageInfo: { hasNextPage: boolean, endCursor: string | null } } }>, pageInfo: { hasNextPage: boolean, endCursor: string | null } } } | null };

export type RunTurnsQueryVariables = Exact<{
  runId: string;
  first: number;
  after?: string | null | undefined;
}>;


export type RunTurnsQuery = { turns: { nodes: Array<{ id: string, runId: string, turnId: string, isCopy: boolean, status: TurnStatus, startedAt: string, endedAt: string, durationMs: number, gap: TurnGap | null, session: { id: string }, totals: { turns: number, durationMs: number, logicalCalls: number, attempts: number, retries: number, toolCalls: number, failedToolCalls: number, inputTokens: number, outputTokens: number, usageMissingAttempts: number, costUsd: string | null, unknownCostCalls: number, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } }, failure: { code: FailureCode, causeName: string | null, message: string | null, lastCauseName: string | null, step: { kind: StepKind, stepId: string } | null, lastStep: { kind: StepKind, stepId: string } | null } | null, agentRuns: Array<{ agentRunId: string, name: string | null, parentAgentRunId: string | null, startedByStepId: string | null, status: StepStatus, startedAt: string, endedAt: string | null, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number }, ownCost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } }>, steps: { nodes: Array<
          | { __typename: 'CompactionStep', checkpointId: string | null, kind: StepKind, stepId: string, agentRunId: string | null, status: StepStatus, startedAt: string, endedAt: string | null, durationMs: number | null }
          | { __typename: 'ErrorStep', code: string | null, message: string | null, kind: StepKind, stepId: string, agentRunId: string | null, status: StepStatus, startedAt: string, endedAt: string | null, durationMs: number | null }
          | { __typename: 'LogicalCall', providerId: string, modelId: string, callKind: string, costUsd: string | null, kind: StepKind, stepId: string, agentRunId: string | null, status: StepStatus, startedAt: string, endedAt: string | null, durationMs: number | null, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number }, attempts: Array<{ attemptId: string, ordinal: number, isCopy: boolean, status: StepStatus, startedAt: string, latencyMs: number, inputTokens: number | null, outputTokens: number | null, costUsd: string | null, httpStatus: number | null, errorClass: string | null, errorMessage: string | null, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } }> }
          | { __typename: 'PermissionStep', decision: string, requestedTool: string | null, kind: StepKind, stepId: string, agentRunId: string | null, status: StepStatus, startedAt: string, endedAt: string | null, durationMs: number | null }
          | { __typename: 'ToolStep', toolName: string, errorClass: string | null, errorMessage: string | null, kind: StepKind, stepId: string, agentRunId: string | null, status: StepStatus, startedAt: string, endedAt: string | null, durationMs: number | null, recovered: { disposition: string, reasonCode: string } | null }
        >, pageInfo: { hasNextPage: boolean, endCursor: string | null } } }>, pageInfo: { hasNextPage: boolean, endCursor: string | null } } };

export type TurnStepsQueryVariables = Exact<{
  id: string;
  first: number;
  pages: number;
  after?: string | null | undefined;
}>;


export type TurnStepsQuery = { turn: { steps: { nodes: Array<
        | { __typename: 'CompactionStep', checkpointId: string | null, kind: StepKind, stepId: string, agentRunId: string | null, status: StepStatus, startedAt: string, endedAt: string | null, durationMs: number | null }
        | { __typename: 'ErrorStep', code: string | null, message: string | null, kind: StepKind, stepId: string, agentRunId: string | null, status: StepStatus, startedAt: string, endedAt: string | null, durationMs: number | null }
        | { __typename: 'LogicalCall', providerId: string, modelId: string, callKind: string, costUsd: string | null, kind: StepKind, stepId: string, agentRunId: string | null, status: StepStatus, startedAt: string, endedAt: string | null, durationMs: number | null, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number }, attempts: Array<{ attemptId: string, ordinal: number, isCopy: boolean, status: StepStatus, startedAt: string, latencyMs: number, inputTokens: number | null, outputTokens: number | null, costUsd: string | null, httpStatus: number | null, errorClass: string | null, errorMessage: string | null, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } }> }
        | { __typename: 'PermissionStep', decision: string, requestedTool: string | null, kind: StepKind, stepId: string, agentRunId: string | null, status: StepStatus, startedAt: string, endedAt: string | null, durationMs: number | null }
        | { __typename: 'ToolStep', toolName: string, errorClass: string | null, errorMessage: string | null, kind: StepKind, stepId: string, agentRunId: string | null, status: StepStatus, startedAt: string, endedAt: string | null, durationMs: number | null, recovered: { disposition: string, reasonCode: string } | null }
      >, pageInfo: { hasNextPage: boolean, endCursor: string | null } } } | null };

export type TaskEventsFragment = { nodes: Array<{ eventType: EconomicEventType, eventId: string, startedAt: string, modelId: string, costUsd: string | null, status: EconomicStatus, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } }>, pageInfo: { hasNextPage: boolean, endCursor: string | null } };

export type TaskQueryVariables = Exact<{
  taskId: string;
  attributeName: string;
  meter?: Meter | null | undefined;
  after?: string | null | undefined;
}>;


export type TaskQuery = { taskTransaction: { meter: Meter, knownTotalCostUsd: string, unknownCostEventCount: number, transactionId: string, taskId: string, status: EconomicStatus, outcome: TurnStatus | null, startedAt: string, endedAt: string, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number }, events: { totalCount: number, nodes: Array<{ eventType: EconomicEventType, eventId: string, startedAt: string, modelId: string, costUsd: string | null, status: EconomicStatus, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } }>, pageInfo: { hasNextPage: boolean, endCursor: string | null } }, otherMeter: { meter: Meter, events: { totalCount: number } } | null } | null };

export type MoreTaskEventsQueryVariables = Exact<{
  taskId: string;
  attributeName: string;
  meter: Meter;
  first: number;
  pages: number;
  after?: string | null | undefined;
}>;


export type MoreTaskEventsQuery = { taskTransaction: { events: { nodes: Array<{ eventType: EconomicEventType, eventId: string, startedAt: string, modelId: string, costUsd: string | null, status: EconomicStatus, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } }>, pageInfo: { hasNextPage: boolean, endCursor: string | null } } } | null };

export type PercentilesFragment = { p50: number, p90: number, p95: number, p99: number };

export type UsageFragment = { requests: number, failedRequests: number, retries: number, inputTokens: number, outputTokens: number, knownCostUsd: string | null, unknownCostRequests: number, usageMissingRequests: number, cacheReadInputTokens?: number, cacheWriteInputTokens?: number, cacheSavingsUsd?: string | null, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number }, latency?: { p50: number, p90: number, p95: number, p99: number } | null, timeToFirstToken?: { p50: number, p90: number, p95: number, p99: number } | null };

export type ReportQueryVariables = Exact<{
  meter: Meter;
  groupBy: Array<UsageGrouping> | UsageGrouping;
  filter?: UsageFilter | null | undefined;
  timeZone: string;
  cache: boolean;
  latency: boolean;
  first: number;
  pages: number;
  after?: string | null | undefined;
}>;


export type ReportQuery = { report: { turnsWithGaps: number | null, total: { requests: number, failedRequests: number, retries: number, inputTokens: number, outputTokens: number, knownCostUsd: string | null, unknownCostRequests: number, usageMissingRequests: number, cacheReadInputTokens?: number, cacheWriteInputTokens?: number, cacheSavingsUsd?: string | null, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number }, latency?: { p50: number, p90: number, p95: number, p99: number } | null, timeToFirstToken?: { p50: number, p90: number, p95: number, p99: number } | null }, groups: { nodes: Array<{ keys: Array<string | null>, sums: { requests: number, failedRequests: number, retries: number, inputTokens: number, outputTokens: number, knownCostUsd: string | null, unknownCostRequests: number, usageMissingRequests: number, cacheReadInputTokens?: number, cacheWriteInputTokens?: number, cacheSavingsUsd?: string | null, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number }, latency?: { p50: number, p90: number, p95: number, p99: number } | null, timeToFirstToken?: { p50: number, p90: number, p95: number, p99: number } | null } }>, pageInfo: { hasNextPage: boolean, endCursor: string | null } } } };

export type ToolUseFragment = { calls: number, failedCalls: number, duration: { p50: number, p90: number, p95: number, p99: number } | null };

export type ToolReportQueryVariables = Exact<{
  groupBy: Array<ToolGrouping> | ToolGrouping;
  filter?: ToolFilter | null | undefined;
  timeZone: string;
  first: number;
  pages: number;
  after?: string | null | undefined;
}>;


export type ToolReportQuery = { report: { turnsBeingSummed: number, total: { calls: number, failedCalls: number, duration: { p50: number, p90: number, p95: number, p99: number } | null }, groups: { nodes: Array<{ keys: Array<string | null>, sums: { calls: number, failedCalls: number, duration: { p50: number, p90: number, p95: number, p99: number } | null } }>, pageInfo: { hasNextPage: boolean, endCursor: string | null } } } };

export type TurnUseFragment = { turns: number, failedTurns: number, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number }, costPerTurn: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } | null, duration: { p50: number, p90: number, p95: number, p99: number } | null };

export type TurnReportQueryVariables = Exact<{
  groupBy: Array<TurnGrouping> | TurnGrouping;
  filter?: TurnFilter | null | undefined;
  timeZone: string;
  first: number;
  pages: number;
  after?: string | null | undefined;
}>;


export type TurnReportQuery = { report: { total: { turns: number, failedTurns: number, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number }, costPerTurn: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } | null, duration: { p50: number, p90: number, p95: number, p99: number } | null }, groups: { nodes: Array<{ keys: Array<string | null>, sums: { turns: number, failedTurns: number, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number }, costPerTurn: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } | null, duration: { p50: number, p90: number, p95: number, p99: number } | null } }>, pageInfo: { hasNextPage: boolean, endCursor: string | null } } } };

export type AttributeValuesQueryVariables = Exact<{
  name: string;
  value: string;
}>;


export type AttributeValuesQuery = { like: Array<string>, others: Array<string> };

export type AttributeNamesQueryVariables = Exact<{ [key: string]: never; }>;


export type AttributeNamesQuery = { receipts: Array<string>, attempts: Array<string> };

export type EraseMutationVariables = Exact<{
  input: LedgerEraseInput;
}>;


export type EraseMutation = { ledgerErase: { sessions: number, receipts: number, sharedSessions: number, otherTraces: number } };

export type FillPricesMutationVariables = Exact<{ [key: string]: never; }>;


export type FillPricesMutation = { pricesFill: { priced: number, stillUnpriced: number } };

export type RedoPricesMutationVariables = Exact<{
  modelId: string;
  from?: string | null | undefined;
  to?: string | null | undefined;
  dryRun: boolean;
}>;


export type RedoPricesMutation = { pricesRedo: { changed: number, beforeUsd: string | null, afterUsd: string | null } };

export type RebuildMutationVariables = Exact<{ [key: string]: never; }>;


export type RebuildMutation = { summariesRebuild: { sessions: number } };

export type ProjectsQueryVariables = Exact<{ [key: string]: never; }>;


export type ProjectsQuery = { ledgerProjects: Array<string> };

export type CreateProjectMutationVariables = Exact<{
  name: string;
}>;


export type CreateProjectMutation = { ledgerProjectCreate: { created: boolean } };

export type DropProjectMutationVariables = Exact<{
  name: string;
}>;


export type DropProjectMutation = { ledgerProjectDrop: { dropped: boolean } };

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
export const TotalsFragmentDoc = new TypedDocumentString(`
    fragment Totals on Totals {
  durationMs
  logicalCalls
  attempts
  retries
  toolCalls
  failedToolCalls
  inputTokens
  outputTokens
  usageMissingAttempts
  costUsd
  unknownCostCalls
  cost {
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
}`, {"fragmentName":"Totals"}) as unknown as TypedDocumentString<TotalsFragment, unknown>;
export const SessionSummaryFragmentDoc = new TypedDocumentString(`
    fragment SessionSummary on Session {
  id
  startedAt
  endedAt
  totals {
    turns
    failedTurns
    ...Totals
  }
  coverage {
    modelCalls
    unreadableRecords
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
fragment Totals on Totals {
  durationMs
  logicalCalls
  attempts
  retries
  toolCalls
  failedToolCalls
  inputTokens
  outputTokens
  usageMissingAttempts
  costUsd
  unknownCostCalls
  cost {
    ...Cost
  }
}`, {"fragmentName":"SessionSummary"}) as unknown as TypedDocumentString<SessionSummaryFragment, unknown>;
export const DrawnRunFragmentDoc = new TypedDocumentString(`
    fragment DrawnRun on AgentRun {
  agentRunId
  name
  parentAgentRunId
  startedByStepId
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
}`, {"fragmentName":"DrawnRun"}) as unknown as TypedDocumentString<DrawnRunFragment, unknown>;
export const DrawnStepFragmentDoc = new TypedDocumentString(`
    fragment DrawnStep on TraceStep {
  __typename
  kind
  stepId
  agentRunId
  status
  startedAt
  endedAt
  durationMs
  ... on LogicalCall {
    providerId
    modelId
    callKind
    costUsd
    cost {
      ...Cost
    }
    attempts {
      attemptId
      ordinal
      isCopy
      status
      startedAt
      latencyMs
      inputTokens
      outputTokens
      costUsd
      cost {
        ...Cost
      }
      httpStatus
      errorClass
      errorMessage
    }
  }
  ... on ToolStep {
    toolName
    errorClass
    errorMessage
    recovered {
      disposition
      reasonCode
    }
  }
  ... on PermissionStep {
    decision
    requestedTool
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
}`, {"fragmentName":"DrawnStep"}) as unknown as TypedDocumentString<DrawnStepFragment, unknown>;
export const PageFragmentDoc = new TypedDocumentString(`
    fragment Page on PageInfo {
  hasNextPage
  endCursor
}
    `, {"fragmentName":"Page"}) as unknown as TypedDocumentString<PageFragment, unknown>;
export const TurnFragmentDoc = new TypedDocumentString(`
    fragment Turn on Turn {
  id
  runId
  turnId
  isCopy
  status
  startedAt
  endedAt
  durationMs
  totals {
    turns
    ...Totals
  }
  failure {
    code
    causeName
    message
    step {
      kind
      stepId
    }
    lastCauseName
    lastStep {
      kind
      stepId
    }
  }
  agentRuns {
    ...DrawnRun
  }
  gap
  steps {
    nodes {
      ...DrawnStep
    }
    pageInfo {
      ...Page
    }
  }
}
    fragment Page on PageInfo {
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
fragment Totals on Totals {
  durationMs
  logicalCalls
  attempts
  retries
  toolCalls
  failedToolCalls
  inputTokens
  outputTokens
  usageMissingAttempts
  costUsd
  unknownCostCalls
  cost {
    ...Cost
  }
}
fragment DrawnStep on TraceStep {
  __typename
  kind
  stepId
  agentRunId
  status
  startedAt
  endedAt
  durationMs
  ... on LogicalCall {
    providerId
    modelId
    callKind
    costUsd
    cost {
      ...Cost
    }
    attempts {
      attemptId
      ordinal
      isCopy
      status
      startedAt
      latencyMs
      inputTokens
      outputTokens
      costUsd
      cost {
        ...Cost
      }
      httpStatus
      errorClass
      errorMessage
    }
  }
  ... on ToolStep {
    toolName
    errorClass
    errorMessage
    recovered {
      disposition
      reasonCode
    }
  }
  ... on PermissionStep {
    decision
    requestedTool
  }
  ... on CompactionStep {
    checkpointId
  }
  ... on ErrorStep {
    code
    message
  }
}
fragment DrawnRun on AgentRun {
  agentRunId
  name
  parentAgentRunId
  startedByStepId
  status
  startedAt
  endedAt
  cost {
    ...Cost
  }
  ownCost {
    ...Cost
  }
}`, {"fragmentName":"Turn"}) as unknown as TypedDocumentString<TurnFragment, unknown>;
export const TaskEventsFragmentDoc = new TypedDocumentString(`
    fragment TaskEvents on EconomicEventRefConnection {
  nodes {
    eventType
    eventId
    startedAt
    modelId
    costUsd
    status
    cost {
      ...Cost
    }
  }
  pageInfo {
    ...Page
  }
}
    fragment Page on PageInfo {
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
}`, {"fragmentName":"TaskEvents"}) as unknown as TypedDocumentString<TaskEventsFragment, unknown>;
export const PercentilesFragmentDoc = new TypedDocumentString(`
    fragment Percentiles on Percentiles {
  p50
  p90
  p95
  p99
}
    `, {"fragmentName":"Percentiles"}) as unknown as TypedDocumentString<PercentilesFragment, unknown>;
export const UsageFragmentDoc = new TypedDocumentString(`
    fragment Usage on Usage {
  requests
  failedRequests
  retries
  inputTokens
  outputTokens
  knownCostUsd
  unknownCostRequests
  usageMissingRequests
  cost {
    ...Cost
  }
  cacheReadInputTokens @include(if: $cache)
  cacheWriteInputTokens @include(if: $cache)
  cacheSavingsUsd @include(if: $cache)
  latency @include(if: $latency) {
    ...Percentiles
  }
  timeToFirstToken @include(if: $latency) {
    ...Percentiles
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
fragment Percentiles on Percentiles {
  p50
  p90
  p95
  p99
}`, {"fragmentName":"Usage"}) as unknown as TypedDocumentString<UsageFragment, unknown>;
export const ToolUseFragmentDoc = new TypedDocumentString(`
    fragment ToolUse on ToolUse {
  calls
  failedCalls
  duration {
    ...Percentiles
  }
}
    fragment Percentiles on Percentiles {
  p50
  p90
  p95
  p99
}`, {"fragmentName":"ToolUse"}) as unknown as TypedDocumentString<ToolUseFragment, unknown>;
export const TurnUseFragmentDoc = new TypedDocumentString(`
    fragment TurnUse on TurnUse {
  turns
  failedTurns
  cost {
    ...Cost
  }
  costPerTurn {
    ...Cost
  }
  duration {
    ...Percentiles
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
fragment Percentiles on Percentiles {
  p50
  p90
  p95
  p99
}`, {"fragmentName":"TurnUse"}) as unknown as TypedDocumentString<TurnUseFragment, unknown>;
export const SessionsDocument = new TypedDocumentString(`
    query Sessions($filter: SessionFilter, $first: Int!, $after: String) {
  sessions(filter: $filter, first: $first, after: $after) {
    nodes {
      ...SessionSummary
    }
    pageInfo {
      ...Page
    }
  }
}
    fragment Page on PageInfo {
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
fragment Totals on Totals {
  durationMs
  logicalCalls
  attempts
  retries
  toolCalls
  failedToolCalls
  inputTokens
  outputTokens
  usageMissingAttempts
  costUsd
  unknownCostCalls
  cost {
    ...Cost
  }
}
fragment SessionSummary on Session {
  id
  startedAt
  endedAt
  totals {
    turns
    failedTurns
    ...Totals
  }
  coverage {
    modelCalls
    unreadableRecords
  }
}`) as unknown as TypedDocumentString<SessionsQuery, SessionsQueryVariables>;
export const SessionDocument = new TypedDocumentString(`
    query Session($id: ID!) {
  session(id: $id) {
    ...SessionSummary
    attributes {
      name
      value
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
fragment Totals on Totals {
  durationMs
  logicalCalls
  attempts
  retries
  toolCalls
  failedToolCalls
  inputTokens
  outputTokens
  usageMissingAttempts
  costUsd
  unknownCostCalls
  cost {
    ...Cost
  }
}
fragment SessionSummary on Session {
  id
  startedAt
  endedAt
  totals {
    turns
    failedTurns
    ...Totals
  }
  coverage {
    modelCalls
    unreadableRecords
  }
}`) as unknown as TypedDocumentString<SessionQuery, SessionQueryVariables>;
export const SessionTurnsDocument = new TypedDocumentString(`
    query SessionTurns($id: ID!, $first: Int!, $after: String) {
  session(id: $id) {
    turns(first: $first, after: $after) {
      nodes {
        ...Turn
      }
      pageInfo {
        ...Page
      }
    }
  }
}
    fragment Page on PageInfo {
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
fragment Totals on Totals {
  durationMs
  logicalCalls
  attempts
  retries
  toolCalls
  failedToolCalls
  inputTokens
  outputTokens
  usageMissingAttempts
  costUsd
  unknownCostCalls
  cost {
    ...Cost
  }
}
fragment DrawnStep on TraceStep {
  __typename
  kind
  stepId
  agentRunId
  status
  startedAt
  endedAt
  durationMs
  ... on LogicalCall {
    providerId
    modelId
    callKind
    costUsd
    cost {
      ...Cost
    }
    attempts {
      attemptId
      ordinal
      isCopy
      status
      startedAt
      latencyMs
      inputTokens
      outputTokens
      costUsd
      cost {
        ...Cost
      }
      httpStatus
      errorClass
      errorMessage
    }
  }
  ... on ToolStep {
    toolName
    errorClass
    errorMessage
    recovered {
      disposition
      reasonCode
    }
  }
  ... on PermissionStep {
    decision
    requestedTool
  }
  ... on CompactionStep {
    checkpointId
  }
  ... on ErrorStep {
    code
    message
  }
}
fragment DrawnRun on AgentRun {
  agentRunId
  name
  parentAgentRunId
  startedByStepId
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
fragment Turn on Turn {
  id
  runId
  turnId
  isCopy
  status
  startedAt
  endedAt
  durationMs
  totals {
    turns
    ...Totals
  }
  failure {
    code
    causeName
    message
    step {
      kind
      stepId
    }
    lastCauseName
    lastStep {
      kind
      stepId
    }
  }
  agentRuns {
    ...DrawnRun
  }
  gap
  steps {
    nodes {
      ...DrawnStep
    }
    pageInfo {
      ...Page
    }
  }
}`) as unknown as TypedDocumentString<SessionTurnsQuery, SessionTurnsQueryVariables>;
export const RunTurnsDocument = new TypedDocumentString(`
    query RunTurns($runId: String!, $first: Int!, $after: String) {
  turns(filter: { runId: $runId }, first: $first, after: $after) {
    nodes {
      ...Turn
      session {
        id
      }
    }
    pageInfo {
      ...Page
    }
  }
}
    fragment Page on PageInfo {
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
fragment Totals on Totals {
  durationMs
  logicalCalls
  attempts
  retries
  toolCalls
  failedToolCalls
  inputTokens
  outputTokens
  usageMissingAttempts
  costUsd
  unknownCostCalls
  cost {
    ...Cost
  }
}
fragment DrawnStep on TraceStep {
  __typename
  kind
  stepId
  agentRunId
  status
  startedAt
  endedAt
  durationMs
  ... on LogicalCall {
    providerId
    modelId
    callKind
    costUsd
    cost {
      ...Cost
    }
    attempts {
      attemptId
      ordinal
      isCopy
      status
      startedAt
      latencyMs
      inputTokens
      outputTokens
      costUsd
      cost {
        ...Cost
      }
      httpStatus
      errorClass
      errorMessage
    }
  }
  ... on ToolStep {
    toolName
    errorClass
    errorMessage
    recovered {
      disposition
      reasonCode
    }
  }
  ... on PermissionStep {
    decision
    requestedTool
  }
  ... on CompactionStep {
    checkpointId
  }
  ... on ErrorStep {
    code
    message
  }
}
fragment DrawnRun on AgentRun {
  agentRunId
  name
  parentAgentRunId
  startedByStepId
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
fragment Turn on Turn {
  id
  runId
  turnId
  isCopy
  status
  startedAt
  endedAt
  durationMs
  totals {
    turns
    ...Totals
  }
  failure {
    code
    causeName
    message
    step {
      kind
      stepId
    }
    lastCauseName
    lastStep {
      kind
      stepId
    }
  }
  agentRuns {
    ...DrawnRun
  }
  gap
  steps {
    nodes {
      ...DrawnStep
    }
    pageInfo {
      ...Page
    }
  }
}`) as unknown as TypedDocumentString<RunTurnsQuery, RunTurnsQueryVariables>;
export const TurnStepsDocument = new TypedDocumentString(`
    query TurnSteps($id: ID!, $first: Int!, $pages: Int!, $after: String) {
  turn(id: $id) {
    steps(first: $first, pages: $pages, after: $after) {
      nodes {
        ...DrawnStep
      }
      pageInfo {
        ...Page
      }
    }
  }
}
    fragment Page on PageInfo {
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
fragment DrawnStep on TraceStep {
  __typename
  kind
  stepId
  agentRunId
  status
  startedAt
  endedAt
  durationMs
  ... on LogicalCall {
    providerId
    modelId
    callKind
    costUsd
    cost {
      ...Cost
    }
    attempts {
      attemptId
      ordinal
      isCopy
      status
      startedAt
      latencyMs
      inputTokens
      outputTokens
      costUsd
      cost {
        ...Cost
      }
      httpStatus
      errorClass
      errorMessage
    }
  }
  ... on ToolStep {
    toolName
    errorClass
    errorMessage
    recovered {
      disposition
      reasonCode
    }
  }
  ... on PermissionStep {
    decision
    requestedTool
  }
  ... on CompactionStep {
    checkpointId
  }
  ... on ErrorStep {
    code
    message
  }
}`) as unknown as TypedDocumentString<TurnStepsQuery, TurnStepsQueryVariables>;
export const TaskDocument = new TypedDocumentString(`
    query Task($taskId: String!, $attributeName: String!, $meter: Meter, $after: String) {
  taskTransaction(taskId: $taskId, attributeName: $attributeName, meter: $meter) {
    meter
    knownTotalCostUsd
    unknownCostEventCount
    cost {
      ...Cost
    }
    transactionId
    taskId
    status
    outcome
    startedAt
    endedAt
    events(first: 1000, after: $after) {
      totalCount
      ...TaskEvents
    }
    otherMeter {
      meter
      events(first: 0) {
        totalCount
      }
    }
  }
}
    fragment Page on PageInfo {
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
fragment TaskEvents on EconomicEventRefConnection {
  nodes {
    eventType
    eventId
    startedAt
    modelId
    costUsd
    status
    cost {
      ...Cost
    }
  }
  pageInfo {
    ...Page
  }
}`) as unknown as TypedDocumentString<TaskQuery, TaskQueryVariables>;
export const MoreTaskEventsDocument = new TypedDocumentString(`
    query MoreTaskEvents($taskId: String!, $attributeName: String!, $meter: Meter!, $first: Int!, $pages: Int!, $after: String) {
  taskTransaction(taskId: $taskId, attributeName: $attributeName, meter: $meter) {
    events(first: $first, pages: $pages, after: $after) {
      ...TaskEvents
    }
  }
}
    fragment Page on PageInfo {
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
fragment TaskEvents on EconomicEventRefConnection {
  nodes {
    eventType
    eventId
    startedAt
    modelId
    costUsd
    status
    cost {
      ...Cost
    }
  }
  pageInfo {
    ...Page
  }
}`) as unknown as TypedDocumentString<MoreTaskEventsQuery, MoreTaskEventsQueryVariables>;
export const ReportDocument = new TypedDocumentString(`
    query Report($meter: Meter!, $groupBy: [UsageGrouping!]!, $filter: UsageFilter, $timeZone: String!, $cache: Boolean!, $latency: Boolean!, $first: Int!, $pages: Int!, $after: String) {
  report: usageReport(
    meter: $meter
    groupBy: $groupBy
    filter: $filter
    timeZone: $timeZone
  ) {
    total {
      ...Usage
    }
    turnsWithGaps
    groups(first: $first, pages: $pages, after: $after) {
      nodes {
        keys
        sums: usage {
          ...Usage
        }
      }
      pageInfo {
        ...Page
      }
    }
  }
}
    fragment Page on PageInfo {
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
fragment Percentiles on Percentiles {
  p50
  p90
  p95
  p99
}
fragment Usage on Usage {
  requests
  failedRequests
  retries
  inputTokens
  outputTokens
  knownCostUsd
  unknownCostRequests
  usageMissingRequests
  cost {
    ...Cost
  }
  cacheReadInputTokens @include(if: $cache)
  cacheWriteInputTokens @include(if: $cache)
  cacheSavingsUsd @include(if: $cache)
  latency @include(if: $latency) {
    ...Percentiles
  }
  timeToFirstToken @include(if: $latency) {
    ...Percentiles
  }
}`) as unknown as TypedDocumentString<ReportQuery, ReportQueryVariables>;
export const ToolReportDocument = new TypedDocumentString(`
    query ToolReport($groupBy: [ToolGrouping!]!, $filter: ToolFilter, $timeZone: String!, $first: Int!, $pages: Int!, $after: String) {
  report: toolReport(groupBy: $groupBy, filter: $filter, timeZone: $timeZone) {
    total {
      ...ToolUse
    }
    turnsBeingSummed
    groups(first: $first, pages: $pages, after: $after) {
      nodes {
        keys
        sums: use {
          ...ToolUse
        }
      }
      pageInfo {
        ...Page
      }
    }
  }
}
    fragment Page on PageInfo {
  hasNextPage
  endCursor
}
fragment Percentiles on Percentiles {
  p50
  p90
  p95
  p99
}
fragment ToolUse on ToolUse {
  calls
  failedCalls
  duration {
    ...Percentiles
  }
}`) as unknown as TypedDocumentString<ToolReportQuery, ToolReportQueryVariables>;
export const TurnReportDocument = new TypedDocumentString(`
    query TurnReport($groupBy: [TurnGrouping!]!, $filter: TurnFilter, $timeZone: String!, $first: Int!, $pages: Int!, $after: String) {
  report: turnReport(groupBy: $groupBy, filter: $filter, timeZone: $timeZone) {
    total {
      ...TurnUse
    }
    groups(first: $first, pages: $pages, after: $after) {
      nodes {
        keys
        sums: use {
          ...TurnUse
        }
      }
      pageInfo {
        ...Page
      }
    }
  }
}
    fragment Page on PageInfo {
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
fragment Percentiles on Percentiles {
  p50
  p90
  p95
  p99
}
fragment TurnUse on TurnUse {
  turns
  failedTurns
  cost {
    ...Cost
  }
  costPerTurn {
    ...Cost
  }
  duration {
    ...Percentiles
  }
}`) as unknown as TypedDocumentString<TurnReportQuery, TurnReportQueryVariables>;
export const AttributeValuesDocument = new TypedDocumentString(`
    query AttributeValues($name: String!, $value: String!) {
  like: attributeValues(name: $name, prefix: $value, first: 1)
  others: attributeValues(name: $name, first: 5)
}
    `) as unknown as TypedDocumentString<AttributeValuesQuery, AttributeValuesQueryVariables>;
export const AttributeNamesDocument = new TypedDocumentString(`
    query AttributeNames {
  receipts: attributeNames(meter: RECEIPTS)
  attempts: attributeNames(meter: ATTEMPTS)
}
    `) as unknown as TypedDocumentString<AttributeNamesQuery, AttributeNamesQueryVariables>;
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
export const RedoPricesDocument = new TypedDocumentString(`
    mutation RedoPrices($modelId: String!, $from: DateTime, $to: DateTime, $dryRun: Boolean!) {
  pricesRedo(modelId: $modelId, from: $from, to: $to, dryRun: $dryRun) {
    changed
    beforeUsd
    afterUsd
  }
}
    `) as unknown as TypedDocumentString<RedoPricesMutation, RedoPricesMutationVariables>;
export const RebuildDocument = new TypedDocumentString(`
    mutation Rebuild {
  summariesRebuild {
    sessions
  }
}
    `) as unknown as TypedDocumentString<RebuildMutation, RebuildMutationVariables>;
export const ProjectsDocument = new TypedDocumentString(`
    query Projects {
  ledgerProjects
}
    `) as unknown as TypedDocumentString<ProjectsQuery, ProjectsQueryVariables>;
export const CreateProjectDocument = new TypedDocumentString(`
    mutation CreateProject($name: String!) {
  ledgerProjectCreate(name: $name) {
    created
  }
}
    `) as unknown as TypedDocumentString<CreateProjectMutation, CreateProjectMutationVariables>;
export const DropProjectDocument = new TypedDocumentString(`
    mutation DropProject($name: String!) {
  ledgerProjectDrop(name: $name) {
    dropped
  }
}
    `) as unknown as TypedDocumentString<DropProjectMutation, DropProjectMutationVariables>;