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

export type TimesFragment = { p50: number, p95: number };

export type ModelRowsFragment = { groups: { pageInfo: { hasNextPage: boolean }, nodes: Array<{ keys: Array<string | null>, use: { calls: number, failedCalls: number, duration: { p50: number, p95: number } | null } }> } };

export type ToolRowsFragment = { groups: { pageInfo: { hasNextPage: boolean }, nodes: Array<{ keys: Array<string | null>, use: { calls: number, failedCalls: number, duration: { p50: number, p95: number } | null } }> } };

export type PerformanceQueryVariables = Exact<{
  meter: Meter;
  timeZone: string;
  hasModels: boolean;
  hasTools: boolean;
  hasBefore: boolean;
  models: UsageFilter;
  modelsBefore: UsageFilter;
  tools: ToolFilter;
  toolsBefore: ToolFilter;
}>;


export type PerformanceQuery =
  | { models?: { turnsWithGaps: number | null, groups: { pageInfo: { hasNextPage: boolean }, nodes: Array<{ keys: Array<string | null>, use: { calls: number, failedCalls: number, duration: { p50: number, p95: number } | null } }> } }, modelDays?: { groups: { pageInfo: { hasNextPage: boolean }, nodes: Array<{ keys: Array<string | null>, use: { calls: number, failedCalls: number, duration: { p50: number, p95: number } | null } }> } }, modelsBefore?: { groups: { pageInfo: { hasNextPage: boolean }, nodes: Array<{ keys: Array<string | null>, use: { calls: number, failedCalls: number, duration: { p50: number, p95: number } | null } }> } } } & { tools?: { turnsBeingSummed: number, groups: { pageInfo: { hasNextPage: boolean }, nodes: Array<{ keys: Array<string | null>, use: { calls: number, failedCalls: number, duration: { p50: number, p95: number } | null } }> } }, toolDays?: { groups: { pageInfo: { hasNextPage: boolean }, nodes: Array<{ keys: Array<string | null>, use: { calls: number, failedCalls: number, duration: { p50: number, p95: number } | null } }> } }, toolsBefore?: { groups: { pageInfo: { hasNextPage: boolean }, nodes: Array<{ keys: Array<string | null>, use: { calls: number, failedCalls: number, duration: { p50: number, p95: number } | null } }> } } }
  | Record<PropertyKey, never>
;

export type TurnsBehindQueryVariables = Exact<{
  filter: TurnFilter;
  orderBy: TurnOrder;
  after?: string | null | undefined;
}>;


export type TurnsBehindQuery = { turns: { totalCount: number, pageInfo: { hasNextPage: boolean, endCursor: string | null }, nodes: Array<{ id: string, turnId: string, status: TurnStatus, startedAt: string, durationMs: number, session: { id: string }, totals: { retries: number, failedToolCalls: number, attempts: number, cost: { certainty: Certainty, usd: string | null, atLeastUsd: string, atMostUsd: string | null, reasons: Array<CostReason>, unboundedParts: number } }, failure: { step: { kind: StepKind, stepId: string } | null } | null }> } };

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
export const NextPageFragmentDoc = new TypedDocumentString(`
    fragment NextPage on PageInfo {
  hasNextPage
  endCursor
}
    `, {"fragmentName":"NextPage"}) as unknown as TypedDocumentString<NextPageFragment, unknown>;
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
export const TimesFragmentDoc = new TypedDocumentString(`
    fragment Times on Percentiles {
  p50
  p95
}
    `, {"fragmentName":"Times"}) as unknown as TypedDocumentString<TimesFragment, unknown>;
export const ModelRowsFragmentDoc = new TypedDocumentString(`
    fragment ModelRows on UsageReport {
  groups(first: 1000, pages: 10) {
    pageInfo {
      hasNextPage
    }
    nodes {
      keys
      use: usage {
        calls: requests
        failedCalls: failedRequests
        duration: latency {
          ...Times
        }
      }
    }
  }
}
    fragment Times on Percentiles {
  p50
  p95
}`, {"fragmentName":"ModelRows"}) as unknown as TypedDocumentString<ModelRowsFragment, unknown>;
export const ToolRowsFragmentDoc = new TypedDocumentString(`
    fragment ToolRows on ToolReport {
  groups(first: 1000, pages: 10) {
    pageInfo {
      hasNextPage
    }
    nodes {
      keys
      use {
        calls
        failedCalls
        duration {
          ...Times
        }
      }
    }
  }
}
    fragment Times on Percentiles {
  p50
  p95
}`, {"fragmentName":"ToolRows"}) as unknown as TypedDocumentString<ToolRowsFragment, unknown>;
export const PerformanceDocument = new TypedDocumentString(`
    query Performance($meter: Meter!, $timeZone: String!, $hasModels: Boolean!, $hasTools: Boolean!, $hasBefore: Boolean!, $models: UsageFilter!, $modelsBefore: UsageFilter!, $tools: ToolFilter!, $toolsBefore: ToolFilter!) {
  ... @include(if: $hasModels) {
    models: usageReport(
      meter: $meter
      filter: $models
      groupBy: [{ dimension: MODEL }]
    ) {
      ...ModelRows
      turnsWithGaps
    }
    modelDays: usageReport(
      meter: $meter
      filter: $models
      groupBy: [{ dimension: MODEL }, { dimension: DAY }]
      timeZone: $timeZone
    ) {
      ...ModelRows
    }
    modelsBefore: usageReport(
      meter: $meter
      filter: $modelsBefore
      groupBy: [{ dimension: MODEL }]
    ) @include(if: $hasBefore) {
      ...ModelRows
    }
  }
  ... @include(if: $hasTools) {
    tools: toolReport(filter: $tools, groupBy: [{ dimension: TOOL }]) {
      ...ToolRows
      turnsBeingSummed
    }
    toolDays: toolReport(
      filter: $tools
      groupBy: [{ dimension: TOOL }, { dimension: DAY }]
      timeZone: $timeZone
    ) {
      ...ToolRows
    }
    toolsBefore: toolReport(filter: $toolsBefore, groupBy: [{ dimension: TOOL }]) @include(if: $hasBefore) {
      ...ToolRows
    }
  }
}
    fragment Times on Percentiles {
  p50
  p95
}
fragment ModelRows on UsageReport {
  groups(first: 1000, pages: 10) {
    pageInfo {
      hasNextPage
    }
    nodes {
      keys
      use: usage {
        calls: requests
        failedCalls: failedRequests
        duration: latency {
          ...Times
        }
      }
    }
  }
}
fragment ToolRows on ToolReport {
  groups(first: 1000, pages: 10) {
    pageInfo {
      hasNextPage
    }
    nodes {
      keys
      use {
        calls
        failedCalls
        duration {
          ...Times
        }
      }
    }
  }
}`) as unknown as TypedDocumentString<PerformanceQuery, PerformanceQueryVariables>;
export const TurnsBehindDocument = new TypedDocumentString(`
    query TurnsBehind($filter: TurnFilter!, $orderBy: TurnOrder!, $after: String) {
  turns(filter: $filter, orderBy: $orderBy, first: 20, after: $after) {
    totalCount
    pageInfo {
      ...NextPage
    }
    nodes {
      id
      turnId
      status
      startedAt
      durationMs
      session {
        id
      }
      totals {
        ...Spend
        retries
        failedToolCalls
      }
      failure {
        step {
          kind
          stepId
        }
      }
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
}`) as unknown as TypedDocumentString<TurnsBehindQuery, TurnsBehindQueryVariables>;