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

/** The two meters. They may both have seen one request, so they are never added together. */
export type Meter =
  /** The model call attempts of sessions, those from OpenTelemetry included. */
  | 'ATTEMPTS'
  /** A gateway's receipts. */
  | 'RECEIPTS';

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

export type TaskCostFragment = { meter: Meter, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } };

export type UsageFactsFragment = { requests: number, failedRequests: number, inputTokens: number, outputTokens: number, usageMissingRequests: number, unpricedTokens: number, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } };

export type UsageRowFragment = { keys: Array<string | null>, usage: { requests: number, failedRequests: number, inputTokens: number, outputTokens: number, usageMissingRequests: number, unpricedTokens: number, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } } };

export type SheetFactsFragment = { requests: number, failedRequests: number, inputTokens: number, outputTokens: number, knownCostUsd: string | null, unknownCostRequests: number, usageMissingRequests: number, cacheReadInputTokens: number, cacheWriteInputTokens: number, cacheSavingsUsd: string | null, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } };

export type FailureCausesQueryVariables = Exact<{
  filter?: TurnFilter | null | undefined;
  first: number;
}>;


export type FailureCausesQuery = { failureCauses: Array<{ code: FailureCode, causeName: string | null, turnCount: number, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } }> };

export type CostsQueryVariables = Exact<{
  meter: Meter;
  filter: UsageFilter;
  by: UsageGrouping;
  timeZone: string;
  pages: number;
  isStacked: boolean;
  failed: TurnFilter;
  hasTurns: boolean;
}>;


export type CostsQuery = { grouped: { turnsWithGaps: number | null, total: { cacheReadInputTokens: number, cacheSavingsUsd: string | null, requests: number, failedRequests: number, inputTokens: number, outputTokens: number, usageMissingRequests: number, unpricedTokens: number, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } }, groups: { totalCount: number, nodes: Array<{ keys: Array<string | null>, usage: { requests: number, failedRequests: number, inputTokens: number, outputTokens: number, usageMissingRequests: number, unpricedTokens: number, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } } }> } }, daily: { groups: { nodes: Array<{ keys: Array<string | null>, usage: { requests: number, failedRequests: number, inputTokens: number, outputTokens: number, usageMissingRequests: number, unpricedTokens: number, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } } }> } }, stacked?: { groups: { pageInfo: { hasNextPage: boolean }, nodes: Array<{ keys: Array<string | null>, usage: { cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } } }> } }, models: { groups: { nodes: Array<{ keys: Array<string | null>, usage: { requests: number, failedRequests: number, inputTokens: number, outputTokens: number, usageMissingRequests: number, unpricedTokens: number, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } } }> } }, failed?: { total: { turns: number, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } } } };

export type CostSheetQueryVariables = Exact<{
  meter: Meter;
  filter: UsageFilter;
  groupBy: Array<UsageGrouping> | UsageGrouping;
  timeZone: string;
  after?: string | null | undefined;
}>;


export type CostSheetQuery = { usageReport: { total: { requests: number }, groups: { pageInfo: { hasNextPage: boolean, endCursor: string | null }, nodes: Array<{ keys: Array<string | null>, usage: { requests: number, failedRequests: number, inputTokens: number, outputTokens: number, knownCostUsd: string | null, unknownCostRequests: number, usageMissingRequests: number, cacheReadInputTokens: number, cacheWriteInputTokens: number, cacheSavingsUsd: string | null, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } } }> } } };

export type AttributeNamesQueryVariables = Exact<{
  meter: Meter;
}>;


export type AttributeNamesQuery = { attributeNames: Array<string> };

export type SharesFragment = { groups: { pageInfo: { hasNextPage: boolean }, nodes: Array<{ keys: Array<string | null>, usage: { requests: number, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } } }> } };

export type EventsFragment = { totalCount: number, pageInfo: { hasNextPage: boolean, endCursor: string | null }, nodes: Array<{ eventId: string, modelId: string, startedAt: string, status: EconomicStatus, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } }> };

export type TaskQueryVariables = Exact<{
  id: string;
  name: string;
  meter?: Meter | null | undefined;
  sessions: number;
}>;


export type TaskQuery = { taskTransaction: { status: EconomicStatus, outcome: TurnStatus | null, startedAt: string, endedAt: string, meter: Meter, otherMeter: { meter: Meter, events: { totalCount: number }, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } } | null, sessions: { totalCount: number, nodes: Array<{ id: string, endedAt: string | null, totals: { turns: number, failedTurns: number, attempts: number, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } }, coverage: { modelCalls: CoverageState } }> }, events: { totalCount: number, pageInfo: { hasNextPage: boolean, endCursor: string | null }, nodes: Array<{ eventId: string, modelId: string, startedAt: string, status: EconomicStatus, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } }> }, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } } | null, ATTEMPTS: { groups: { pageInfo: { hasNextPage: boolean }, nodes: Array<{ keys: Array<string | null>, usage: { requests: number, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } } }> } }, RECEIPTS: { groups: { pageInfo: { hasNextPage: boolean }, nodes: Array<{ keys: Array<string | null>, usage: { requests: number, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } } }> } } };

export type TaskEventsQueryVariables = Exact<{
  id: string;
  name: string;
  meter: Meter;
  after?: string | null | undefined;
}>;


export type TaskEventsQuery = { taskTransaction: { events: { totalCount: number, pageInfo: { hasNextPage: boolean, endCursor: string | null }, nodes: Array<{ eventId: string, modelId: string, startedAt: string, status: EconomicStatus, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } }> } } | null };

export type ReceiptQueryVariables = Exact<{
  id: string;
}>;


export type ReceiptQuery = { inferenceReceipt: { id: string, requestId: string, route: string, providerId: string, modelId: string, latencyMs: number, retryCount: number, inputTokens: number | null, outputTokens: number | null, cacheReadInputTokens: number | null, cacheWriteInputTokens: number | null, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number }, rates: { inputUsdPerMillion: string | null, outputUsdPerMillion: string | null, cacheReadUsdPerMillion: string | null, cacheWriteUsdPerMillion: string | null, source: string | null } | null } | null };

export type CallQueryVariables = Exact<{
  id: string;
}>;


export type CallQuery = { logicalCall: { __typename: 'LogicalCall', modelId: string, callKind: string, stepIndex: number, connectionSlug: string | null, historyCompactRoute: string | null, kind: StepKind, stepId: string, agentRunId: string | null, status: StepStatus, startedAt: string, durationMs: number | null, turn: { id: string, turnId: string, session: { id: string } }, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number }, attempts: Array<{ attemptId: string, ordinal: number, isCopy: boolean, status: StepStatus, providerId: string, modelId: string, startedAt: string, latencyMs: number, timeToFirstTokenMs: number | null, inputTokens: number | null, outputTokens: number | null, cacheReadInputTokens: number | null, cacheWriteInputTokens: number | null, reasoningTokens: number | null, contextWindow: number | null, usageBasis: UsageBasis, finishReason: string | null, httpStatus: number | null, errorClass: string | null, errorMessage: string | null, providerCode: string | null, providerRequestId: string | null, retryable: boolean | null, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number }, rates: { inputUsdPerMillion: string | null, outputUsdPerMillion: string | null, cacheReadUsdPerMillion: string | null, cacheWriteUsdPerMillion: string | null, source: string | null } | null }> } | null };

export type CallModelsQueryVariables = Exact<{
  id: string;
}>;


export type CallModelsQuery = { logicalCall: { attempts: Array<{ modelId: string }> } | null };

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
export const TaskCostFragmentDoc = new TypedDocumentString(`
    fragment TaskCost on TaskTransaction {
  meter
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
}`, {"fragmentName":"TaskCost"}) as unknown as TypedDocumentString<TaskCostFragment, unknown>;
export const UsageFactsFragmentDoc = new TypedDocumentString(`
    fragment UsageFacts on Usage {
  requests
  failedRequests
  inputTokens
  outputTokens
  usageMissingRequests
  unpricedTokens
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
}`, {"fragmentName":"UsageFacts"}) as unknown as TypedDocumentString<UsageFactsFragment, unknown>;
export const UsageRowFragmentDoc = new TypedDocumentString(`
    fragment UsageRow on UsageGroup {
  keys
  usage {
    ...UsageFacts
  }
}
    fragment UsageFacts on Usage {
  requests
  failedRequests
  inputTokens
  outputTokens
  usageMissingRequests
  unpricedTokens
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
}`, {"fragmentName":"UsageRow"}) as unknown as TypedDocumentString<UsageRowFragment, unknown>;
export const SheetFactsFragmentDoc = new TypedDocumentString(`
    fragment SheetFacts on Usage {
  requests
  failedRequests
  inputTokens
  outputTokens
  knownCostUsd
  unknownCostRequests
  usageMissingRequests
  cacheReadInputTokens
  cacheWriteInputTokens
  cacheSavingsUsd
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
}`, {"fragmentName":"SheetFacts"}) as unknown as TypedDocumentString<SheetFactsFragment, unknown>;
export const SharesFragmentDoc = new TypedDocumentString(`
    fragment Shares on UsageReport {
  groups(first: 1000) {
    pageInfo {
      hasNextPage
    }
    nodes {
      keys
      usage {
        requests
        cost {
          ...Cost
        }
      }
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
}`, {"fragmentName":"Shares"}) as unknown as TypedDocumentString<SharesFragment, unknown>;
export const NextPageFragmentDoc = new TypedDocumentString(`
    fragment NextPage on PageInfo {
  hasNextPage
  endCursor
}
    `, {"fragmentName":"NextPage"}) as unknown as TypedDocumentString<NextPageFragment, unknown>;
export const EventsFragmentDoc = new TypedDocumentString(`
    fragment Events on EconomicEventRefConnection {
  totalCount
  pageInfo {
    ...NextPage
  }
  nodes {
    eventId
    modelId
    startedAt
    status
    cost {
      ...Cost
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
}`, {"fragmentName":"Events"}) as unknown as TypedDocumentString<EventsFragment, unknown>;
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
export const FailureCausesDocument = new TypedDocumentString(`
    query FailureCauses($filter: TurnFilter, $first: Int!) {
  failureCauses(filter: $filter, first: $first) {
    code
    causeName
    turnCount
    cost {
      ...Cost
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
}`) as unknown as TypedDocumentString<FailureCausesQuery, FailureCausesQueryVariables>;
export const CostsDocument = new TypedDocumentString(`
    query Costs($meter: Meter!, $filter: UsageFilter!, $by: UsageGrouping!, $timeZone: String!, $pages: Int!, $isStacked: Boolean!, $failed: TurnFilter!, $hasTurns: Boolean!) {
  grouped: usageReport(
    meter: $meter
    filter: $filter
    groupBy: [$by]
    timeZone: $timeZone
  ) {
    turnsWithGaps
    total {
      ...UsageFacts
      cacheReadInputTokens
      cacheSavingsUsd
    }
    groups(first: 50, pages: $pages) {
      totalCount
      nodes {
        ...UsageRow
      }
    }
  }
  daily: usageReport(
    meter: $meter
    filter: $filter
    groupBy: [{ dimension: DAY }]
    timeZone: $timeZone
  ) {
    groups(first: 1000, pages: 50) {
      nodes {
        ...UsageRow
      }
    }
  }
  stacked: usageReport(
    meter: $meter
    filter: $filter
    groupBy: [{ dimension: DAY }, $by]
    timeZone: $timeZone
  ) @include(if: $isStacked) {
    groups(first: 1000, pages: 3) {
      pageInfo {
        hasNextPage
      }
      nodes {
        keys
        usage {
          cost {
            ...Cost
          }
        }
      }
    }
  }
  models: usageReport(
    meter: $meter
    filter: $filter
    groupBy: [{ dimension: MODEL }, { dimension: PROVIDER }]
  ) {
    groups(first: 1000, pages: 50) {
      nodes {
        ...UsageRow
      }
    }
  }
  failed: turnReport(filter: $failed) @include(if: $hasTurns) {
    total {
      turns
      cost {
        ...Cost
      }
    }
  }
}
    fragment UsageFacts on Usage {
  requests
  failedRequests
  inputTokens
  outputTokens
  usageMissingRequests
  unpricedTokens
  cost {
    ...Cost
  }
}
fragment UsageRow on UsageGroup {
  keys
  usage {
    ...UsageFacts
  }
}
fragment Cost on Cost {
  certainty
  usd
  atLeastUsd
  atMostUsd
  reasons
  unboundedParts
}`) as unknown as TypedDocumentString<CostsQuery, CostsQueryVariables>;
export const CostSheetDocument = new TypedDocumentString(`
    query CostSheet($meter: Meter!, $filter: UsageFilter!, $groupBy: [UsageGrouping!]!, $timeZone: String!, $after: String) {
  usageReport(
    meter: $meter
    filter: $filter
    groupBy: $groupBy
    timeZone: $timeZone
  ) {
    total {
      requests
    }
    groups(first: 1000, pages: 50, after: $after) {
      pageInfo {
        ...NextPage
      }
      nodes {
        keys
        usage {
          ...SheetFacts
        }
      }
    }
  }
}
    fragment SheetFacts on Usage {
  requests
  failedRequests
  inputTokens
  outputTokens
  knownCostUsd
  unknownCostRequests
  usageMissingRequests
  cacheReadInputTokens
  cacheWriteInputTokens
  cacheSavingsUsd
  cost {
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
}`) as unknown as TypedDocumentString<CostSheetQuery, CostSheetQueryVariables>;
export const AttributeNamesDocument = new TypedDocumentString(`
    query AttributeNames($meter: Meter!) {
  attributeNames(meter: $meter)
}
    `) as unknown as TypedDocumentString<AttributeNamesQuery, AttributeNamesQueryVariables>;
export const TaskDocument = new TypedDocumentString(`
    query Task($id: String!, $name: String!, $meter: Meter, $sessions: Int!) {
  taskTransaction(taskId: $id, attributeName: $name, meter: $meter) {
    ...TaskCost
    status
    outcome
    startedAt
    endedAt
    otherMeter {
      ...TaskCost
      events(first: 0) {
        totalCount
      }
    }
    sessions(first: $sessions) {
      totalCount
      nodes {
        ...SessionRow
      }
    }
    events(first: 200) {
      ...Events
    }
  }
  ATTEMPTS: usageReport(
    meter: ATTEMPTS
    filter: { attributes: [{ name: $name, value: $id }] }
    groupBy: [{ dimension: SESSION }]
  ) {
    ...Shares
  }
  RECEIPTS: usageReport(
    meter: RECEIPTS
    filter: { attributes: [{ name: $name, value: $id }] }
    groupBy: [{ dimension: ATTRIBUTE, attributeName: "session_id" }]
  ) {
    ...Shares
  }
}
    fragment TaskCost on TaskTransaction {
  meter
  cost {
    ...Cost
  }
}
fragment Shares on UsageReport {
  groups(first: 1000) {
    pageInfo {
      hasNextPage
    }
    nodes {
      keys
      usage {
        requests
        cost {
          ...Cost
        }
      }
    }
  }
}
fragment Events on EconomicEventRefConnection {
  totalCount
  pageInfo {
    ...NextPage
  }
  nodes {
    eventId
    modelId
    startedAt
    status
    cost {
      ...Cost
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
}`) as unknown as TypedDocumentString<TaskQuery, TaskQueryVariables>;
export const TaskEventsDocument = new TypedDocumentString(`
    query TaskEvents($id: String!, $name: String!, $meter: Meter!, $after: String) {
  taskTransaction(taskId: $id, attributeName: $name, meter: $meter) {
    events(first: 200, after: $after) {
      ...Events
    }
  }
}
    fragment Events on EconomicEventRefConnection {
  totalCount
  pageInfo {
    ...NextPage
  }
  nodes {
    eventId
    modelId
    startedAt
    status
    cost {
      ...Cost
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
}`) as unknown as TypedDocumentString<TaskEventsQuery, TaskEventsQueryVariables>;
export const ReceiptDocument = new TypedDocumentString(`
    query Receipt($id: ID!) {
  inferenceReceipt(id: $id) {
    id
    requestId
    route
    providerId
    modelId
    latencyMs
    retryCount
    cost {
      ...Cost
    }
    inputTokens
    outputTokens
    cacheReadInputTokens
    cacheWriteInputTokens
    rates {
      ...RateFacts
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
fragment RateFacts on Rates {
  inputUsdPerMillion
  outputUsdPerMillion
  cacheReadUsdPerMillion
  cacheWriteUsdPerMillion
  source
}`) as unknown as TypedDocumentString<ReceiptQuery, ReceiptQueryVariables>;
export const CallDocument = new TypedDocumentString(`
    query Call($id: ID!) {
  logicalCall(id: $id) {
    ...StepFacts
    turn {
      id
      turnId
      session {
        id
      }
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
}`) as unknown as TypedDocumentString<CallQuery, CallQueryVariables>;
export const CallModelsDocument = new TypedDocumentString(`
    query CallModels($id: ID!) {
  logicalCall(id: $id) {
    attempts {
      modelId
    }
  }
}
    `) as unknown as TypedDocumentString<CallModelsQuery, CallModelsQueryVariables>;