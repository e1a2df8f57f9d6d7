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

/** One key of a report. */
export type TurnGrouping = {
  /** With ATTRIBUTE, and only then. */
  attributeName?: string | null | undefined;
  /** What to group by. */
  dimension: TurnDimension;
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

export type FiguresFragment = { durationMs: number, turns: number, failedTurns: number, attempts: number, toolCalls: number, inputTokens: number, outputTokens: number, costUsd: string | null, unknownCostCalls: number };

export type WholeSessionQueryVariables = Exact<{
  id: string;
}>;


export type WholeSessionQuery = { session: { totals: { durationMs: number, turns: number, failedTurns: number, attempts: number, toolCalls: number, inputTokens: number, outputTokens: number, costUsd: string | null, unknownCostCalls: number }, coverage: { modelCalls: CoverageState }, turns: { nodes: Array<{ turnId: string, status: TurnStatus, startedAt: string, durationMs: number, totals: { costUsd: string | null }, failure: { code: FailureCode, step: { stepId: string } | null } | null, steps: { nodes: Array<
            | { stepId: string, kind: StepKind, status: StepStatus, startedAt: string, durationMs: number | null }
            | { modelId: string, costUsd: string | null, stepId: string, kind: StepKind, status: StepStatus, startedAt: string, durationMs: number | null, attempts: Array<{ status: StepStatus, inputTokens: number | null, outputTokens: number | null, costUsd: string | null }> }
            | { toolName: string, stepId: string, kind: StepKind, status: StepStatus, startedAt: string, durationMs: number | null }
          > } }> } } | null };

export type SessionTotalsQueryVariables = Exact<{
  id: string;
}>;


export type SessionTotalsQuery = { session: { totals: { durationMs: number, turns: number, failedTurns: number, attempts: number, toolCalls: number, inputTokens: number, outputTokens: number, costUsd: string | null, unknownCostCalls: number } } | null };

export type SessionsQueryVariables = Exact<{
  first: number;
  after?: string | null | undefined;
  orderBy?: SessionOrder;
  filter?: SessionFilter | null | undefined;
}>;


export type SessionsQuery = { list: { pageInfo: { endCursor: string | null }, nodes: Array<{ id: string, startedAt: string | null, endedAt: string | null, totals: { durationMs: number, turns: number, failedTurns: number, attempts: number, toolCalls: number, inputTokens: number, outputTokens: number, costUsd: string | null, unknownCostCalls: number }, coverage: { modelCalls: CoverageState, unreadableRecords: number } }> } };

export type TurnsQueryVariables = Exact<{
  first: number;
  after?: string | null | undefined;
  orderBy?: TurnOrder;
  filter?: TurnFilter | null | undefined;
}>;


export type TurnsQuery = { list: { pageInfo: { endCursor: string | null }, nodes: Array<{ status: TurnStatus, startedAt: string, id: string, totals: { durationMs: number, turns: number, failedTurns: number, attempts: number, toolCalls: number, inputTokens: number, outputTokens: number, costUsd: string | null, unknownCostCalls: number } }> } };

export type TaskQueryVariables = Exact<{
  id: string;
}>;


export type TaskQuery = { taskTransaction: { transactionId: string, status: EconomicStatus, knownTotalCostUsd: string, unknownCostEventCount: number, startedAt: string, endedAt: string, events: { nodes: Array<{ eventId: string, costUsd: string | null, status: EconomicStatus }> } } | null };

export type TaskTotalsQueryVariables = Exact<{
  id: string;
  meter: Meter;
}>;


export type TaskTotalsQuery = { taskTransaction: { status: EconomicStatus, knownTotalCostUsd: string, unknownCostEventCount: number, startedAt: string, endedAt: string } | null };

export type CostByModelQueryVariables = Exact<{ [key: string]: never; }>;


export type CostByModelQuery = { usageReport: { groups: { nodes: Array<{ keys: Array<string | null>, usage: { knownCostUsd: string | null, unknownCostRequests: number } }> } } };

export type ReportQueryVariables = Exact<{
  meter: Meter;
  groupBy: Array<UsageGrouping> | UsageGrouping;
  timeZone?: string;
}>;


export type ReportQuery = { usageReport: { total: { requests: number, knownCostUsd: string | null }, groups: { nodes: Array<{ keys: Array<string | null>, usage: { requests: number, inputTokens: number, outputTokens: number, knownCostUsd: string | null, unknownCostRequests: number } }> } } };

export type CausesQueryVariables = Exact<{ [key: string]: never; }>;


export type CausesQuery = { failureCauses: Array<{ code: FailureCode, causeName: string | null, turnCount: number, costUsd: string | null }> };

export type UsageInQueryVariables = Exact<{
  groupBy: Array<UsageGrouping> | UsageGrouping;
  filter?: UsageFilter | null | undefined;
  timeZone: string;
}>;


export type UsageInQuery = { report: { groups: { nodes: Array<{ keys: Array<string | null>, sums: { inputTokens: number, outputTokens: number, knownCostUsd: string | null, count: number } }> } } };

export type LatencyInQueryVariables = Exact<{
  groupBy: Array<UsageGrouping> | UsageGrouping;
  filter?: UsageFilter | null | undefined;
  timeZone: string;
}>;


export type LatencyInQuery = { report: { groups: { nodes: Array<{ keys: Array<string | null>, sums: { count: number, times: { p50: number, p95: number, p99: number } | null } }> } } };

export type ToolsInQueryVariables = Exact<{
  groupBy: Array<ToolGrouping> | ToolGrouping;
  filter?: ToolFilter | null | undefined;
  timeZone: string;
}>;


export type ToolsInQuery = { report: { groups: { nodes: Array<{ keys: Array<string | null>, sums: { failedCalls: number, count: number, times: { p50: number, p95: number, p99: number } | null } }> } } };

export type TurnsInQueryVariables = Exact<{
  groupBy: Array<TurnGrouping> | TurnGrouping;
  filter?: TurnFilter | null | undefined;
  timeZone: string;
}>;


export type TurnsInQuery = { report: { groups: { nodes: Array<{ keys: Array<string | null>, sums: { count: number, costPerTurn: { usd: string | null } | null, times: { p50: number, p95: number, p99: number } | null } }> } } };

export type AttributesInQueryVariables = Exact<{
  from?: string | null | undefined;
  to?: string | null | undefined;
}>;


export type AttributesInQuery = { attributeNames: Array<string>, attributeValues: Array<string> };

export type CreateProjectMutationVariables = Exact<{
  name: string;
}>;


export type CreateProjectMutation = { ledgerProjectCreate: { created: boolean } };

export type TurnCountSubscriptionVariables = Exact<{
  id: string;
}>;


export type TurnCountSubscription = { sessionChanged: { totals: { turns: number } } | null };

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
export const FiguresFragmentDoc = new TypedDocumentString(`
    fragment Figures on Totals {
  durationMs
  turns
  failedTurns
  attempts
  toolCalls
  inputTokens
  outputTokens
  costUsd
  unknownCostCalls
}
    `, {"fragmentName":"Figures"}) as unknown as TypedDocumentString<FiguresFragment, unknown>;
export const WholeSessionDocument = new TypedDocumentString(`
    query WholeSession($id: ID!) {
  session(id: $id) {
    totals {
      ...Figures
    }
    coverage {
      modelCalls
    }
    turns {
      nodes {
        turnId
        status
        startedAt
        durationMs
        totals {
          costUsd
        }
        failure {
          code
          step {
            stepId
          }
        }
        steps {
          nodes {
            stepId
            kind
            status
            startedAt
            durationMs
            ... on LogicalCall {
              modelId
              costUsd
              attempts {
                status
                inputTokens
                outputTokens
                costUsd
              }
            }
            ... on ToolStep {
              toolName
            }
          }
        }
      }
    }
  }
}
    fragment Figures on Totals {
  durationMs
  turns
  failedTurns
  attempts
  toolCalls
  inputTokens
  outputTokens
  costUsd
  unknownCostCalls
}`) as unknown as TypedDocumentString<WholeSessionQuery, WholeSessionQueryVariables>;
export const SessionTotalsDocument = new TypedDocumentString(`
    query SessionTotals($id: ID!) {
  session(id: $id) {
    totals {
      ...Figures
    }
  }
}
    fragment Figures on Totals {
  durationMs
  turns
  failedTurns
  attempts
  toolCalls
  inputTokens
  outputTokens
  costUsd
  unknownCostCalls
}`) as unknown as TypedDocumentString<SessionTotalsQuery, SessionTotalsQueryVariables>;
export const SessionsDocument = new TypedDocumentString(`
    query Sessions($first: Int!, $after: String, $orderBy: SessionOrder! = LAST_ACTIVITY, $filter: SessionFilter) {
  list: sessions(first: $first, after: $after, orderBy: $orderBy, filter: $filter) {
    pageInfo {
      endCursor
    }
    nodes {
      id
      startedAt
      endedAt
      totals {
        ...Figures
      }
      coverage {
        modelCalls
        unreadableRecords
      }
    }
  }
}
    fragment Figures on Totals {
  durationMs
  turns
  failedTurns
  attempts
  toolCalls
  inputTokens
  outputTokens
  costUsd
  unknownCostCalls
}`) as unknown as TypedDocumentString<SessionsQuery, SessionsQueryVariables>;
export const TurnsDocument = new TypedDocumentString(`
    query Turns($first: Int!, $after: String, $orderBy: TurnOrder! = STARTED_AT, $filter: TurnFilter) {
  list: turns(first: $first, after: $after, orderBy: $orderBy, filter: $filter) {
    pageInfo {
      endCursor
    }
    nodes {
      id: runId
      status
      startedAt
      totals {
        ...Figures
      }
    }
  }
}
    fragment Figures on Totals {
  durationMs
  turns
  failedTurns
  attempts
  toolCalls
  inputTokens
  outputTokens
  costUsd
  unknownCostCalls
}`) as unknown as TypedDocumentString<TurnsQuery, TurnsQueryVariables>;
export const TaskDocument = new TypedDocumentString(`
    query Task($id: String!) {
  taskTransaction(taskId: $id) {
    transactionId
    status
    knownTotalCostUsd
    unknownCostEventCount
    startedAt
    endedAt
    events {
      nodes {
        eventId
        costUsd
        status
      }
    }
  }
}
    `) as unknown as TypedDocumentString<TaskQuery, TaskQueryVariables>;
export const TaskTotalsDocument = new TypedDocumentString(`
    query TaskTotals($id: String!, $meter: Meter!) {
  taskTransaction(taskId: $id, meter: $meter) {
    status
    knownTotalCostUsd
    unknownCostEventCount
    startedAt
    endedAt
  }
}
    `) as unknown as TypedDocumentString<TaskTotalsQuery, TaskTotalsQueryVariables>;
export const CostByModelDocument = new TypedDocumentString(`
    query CostByModel {
  usageReport(meter: ATTEMPTS, groupBy: [{ dimension: MODEL }]) {
    groups {
      nodes {
        keys
        usage {
          knownCostUsd
          unknownCostRequests
        }
      }
    }
  }
}
    `) as unknown as TypedDocumentString<CostByModelQuery, CostByModelQueryVariables>;
export const ReportDocument = new TypedDocumentString(`
    query Report($meter: Meter!, $groupBy: [UsageGrouping!]!, $timeZone: String! = "UTC") {
  usageReport(meter: $meter, groupBy: $groupBy, timeZone: $timeZone) {
    total {
      requests
      knownCostUsd
    }
    groups {
      nodes {
        keys
        usage {
          requests
          inputTokens
          outputTokens
          knownCostUsd
          unknownCostRequests
        }
      }
    }
  }
}
    `) as unknown as TypedDocumentString<ReportQuery, ReportQueryVariables>;
export const CausesDocument = new TypedDocumentString(`
    query Causes {
  failureCauses {
    code
    causeName
    turnCount
    costUsd
  }
}
    `) as unknown as TypedDocumentString<CausesQuery, CausesQueryVariables>;
export const UsageInDocument = new TypedDocumentString(`
    query UsageIn($groupBy: [UsageGrouping!]!, $filter: UsageFilter, $timeZone: String!) {
  report: usageReport(
    meter: ATTEMPTS
    groupBy: $groupBy
    filter: $filter
    timeZone: $timeZone
  ) {
    groups(first: 1000, pages: 20) {
      nodes {
        keys
        sums: usage {
          count: requests
          inputTokens
          outputTokens
          knownCostUsd
        }
      }
    }
  }
}
    `) as unknown as TypedDocumentString<UsageInQuery, UsageInQueryVariables>;
export const LatencyInDocument = new TypedDocumentString(`
    query LatencyIn($groupBy: [UsageGrouping!]!, $filter: UsageFilter, $timeZone: String!) {
  report: usageReport(
    meter: ATTEMPTS
    groupBy: $groupBy
    filter: $filter
    timeZone: $timeZone
  ) {
    groups(first: 1000) {
      nodes {
        keys
        sums: usage {
          count: requests
          times: latency {
            p50
            p95
            p99
          }
        }
      }
    }
  }
}
    `) as unknown as TypedDocumentString<LatencyInQuery, LatencyInQueryVariables>;
export const ToolsInDocument = new TypedDocumentString(`
    query ToolsIn($groupBy: [ToolGrouping!]!, $filter: ToolFilter, $timeZone: String!) {
  report: toolReport(groupBy: $groupBy, filter: $filter, timeZone: $timeZone) {
    groups(first: 1000) {
      nodes {
        keys
        sums: use {
          count: calls
          failedCalls
          times: duration {
            p50
            p95
            p99
          }
        }
      }
    }
  }
}
    `) as unknown as TypedDocumentString<ToolsInQuery, ToolsInQueryVariables>;
export const TurnsInDocument = new TypedDocumentString(`
    query TurnsIn($groupBy: [TurnGrouping!]!, $filter: TurnFilter, $timeZone: String!) {
  report: turnReport(groupBy: $groupBy, filter: $filter, timeZone: $timeZone) {
    groups(first: 1000) {
      nodes {
        keys
        sums: use {
          count: turns
          costPerTurn {
            usd
          }
          times: duration {
            p50
            p95
            p99
          }
        }
      }
    }
  }
}
    `) as unknown as TypedDocumentString<TurnsInQuery, TurnsInQueryVariables>;
export const AttributesInDocument = new TypedDocumentString(`
    query AttributesIn($from: DateTime, $to: DateTime) {
  attributeNames(meter: ATTEMPTS, from: $from, to: $to)
  attributeValues(name: "customer", prefix: "customer-1")
}
    `) as unknown as TypedDocumentString<AttributesInQuery, AttributesInQueryVariables>;
export const CreateProjectDocument = new TypedDocumentString(`
    mutation CreateProject($name: String!) {
  ledgerProjectCreate(name: $name) {
    created
  }
}
    `) as unknown as TypedDocumentString<CreateProjectMutation, CreateProjectMutationVariables>;
export const TurnCountDocument = new TypedDocumentString(`
    subscription TurnCount($id: ID!) {
  sessionChanged(id: $id) {
    totals {
      turns
    }
  }
}
    `) as unknown as TypedDocumentString<TurnCountSubscription, TurnCountSubscriptionVariables>;