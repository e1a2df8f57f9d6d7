import { type Kysely, sql } from 'kysely';

// Instants are microseconds since 1970 and costs are picodollars. Token counts are doubles: exact up to the API's
// 2^53, and far quicker to sum than bigints. All text sorts by code point.
const text = 'text collate "C"';

const turnKey = `"sessionId" ${text} not null, "runId" ${text} not null, "turnId" ${text} not null`;

const metered = `
  "inputTokens" float8, "outputTokens" float8, "cacheReadInputTokens" float8, "cacheWriteInputTokens" float8,
  outcome int2 not null, "unknownCost" boolean not null, "usageMissing" boolean not null, cost numeric,
  "providerId" ${text} not null, "modelId" ${text} not null, attributes jsonb not null`;

const totals = `
  "inputTokens" float8 not null, "outputTokens" float8 not null, "cacheReadInputTokens" float8 not null,
  "cacheWriteInputTokens" float8 not null, "reasoningTokens" float8 not null,
  turns int4 not null, "failedTurns" int4 not null, "logicalCalls" int4 not null, attempts int4 not null,
  retries int4 not null, "compactionCalls" int4 not null, "toolCalls" int4 not null, "failedToolCalls" int4 not null,
  "unpricedAttempts" int4 not null, "unknownCostCalls" int4 not null, "usageMissingAttempts" int4 not null,
  "durationMicros" numeric not null, cost numeric`;

// Every search reads the pending list whole, so it is kept short.
const containment = (column: string): string =>
  `using gin (${column} jsonb_path_ops) with (gin_pending_list_limit = 128)`;

const statements = [
  `create table events (
    arrival int8 generated always as identity, ts int8 not null, ${turnKey}, id ${text} not null,
    facts json not null, attributes jsonb not null,
    primary key ("sessionId", id))`,
  `create index events_of_turn on events ("sessionId", "runId", "turnId")`,

  `create table attempts (
    "startedAt" int8 not null, "completedAt" int8 not null, ${metered}, ${turnKey},
    "attemptId" ${text} not null, "logicalCallId" ${text} not null, "callKind" ${text} not null,
    status ${text} not null, "usageBasis" ${text} not null, "fromSpan" boolean not null, ordinal int4 not null,
    retried boolean not null default false, details json, beaten json)`,
  // A span id is unique only within its trace.
  `create unique index attempts_identity on attempts ("sessionId", "attemptId") where not "fromSpan"`,
  `create index attempts_of_turn on attempts ("sessionId", "runId", "turnId")`,
  `create index attempts_by_time on attempts ("completedAt")`,
  `create index attempts_by_attribute on attempts ${containment('attributes')}`,

  `create table receipts (
    ts int8 not null, ${metered}, id ${text} primary key, route ${text} not null, status ${text} not null,
    details json not null)`,
  `create index receipts_by_time on receipts (ts)`,
  `create index receipts_by_attribute on receipts ${containment('attributes')}`,

  `create table unreadable (
    "sessionId" ${text}, kind ${text}, "recordId" ${text}, primary key ("sessionId", kind, "recordId"))`,

  `create table spans (
    "startedAt" int8 not null, "endedAt" int8 not null, "traceId" ${text}, "spanId" ${text}, "parentId" ${text},
    facts json not null,
    primary key ("traceId", "spanId"))`,

  `create table traces (
    "lastSpanAt" int8 not null, "spanCount" int4 not null, "unreadableRecords" int4 not null, shown boolean not null,
    "traceId" ${text} primary key, "sessionId" ${text} not null)`,
  `create index traces_of_session on traces ("sessionId")`,
  `create index traces_not_shown on traces ("lastSpanAt") where not shown`,

  `create table turns (
    "startedAt" int8 not null, "endedAt" int8 not null, "ledgerRecords" int4 not null, "spanCount" int4 not null,
    ${totals}, ${turnKey}, status ${text} not null, "failureCode" ${text}, "causeName" ${text},
    coverage ${text} not null, "aggregateUsage" json, tags jsonb not null,
    primary key ("sessionId", "runId", "turnId"))`,
  `create index turns_of_session on turns ("sessionId", "startedAt", "runId", "turnId")`,
  `create index turns_by_start on turns ("startedAt", "sessionId", "runId", "turnId")`,
  `create index turns_by_duration on turns ("durationMicros", "sessionId", "runId", "turnId")`,
  `create index turns_by_cost on turns ((coalesce(cost, -1)), "sessionId", "runId", "turnId")`,
  `create index turns_not_completed on turns ("startedAt", "sessionId", "runId", "turnId") where status <> 'COMPLETED'`,
  `create index turns_with_gaps on turns ("sessionId", "startedAt") where coverage in ('MISSING', 'SHORT', 'UNEXPLAINED')`,
  `create index turns_by_tag on turns ${containment('tags')}`,

  `create table stale_turns (${turnKey}, primary key ("sessionId", "runId", "turnId"))`,

  `create table sessions (
    "startedAt" int8, "endedAt" int8, ${totals},
    "meteredTurns" int4 not null, "missingTurns" int4 not null, "shortTurns" int4 not null,
    "unexplainedTurns" int4 not null, "unreadableRecords" int4 not null,
    id ${text} primary key, coverage ${text} not null)`,
  `create index sessions_by_activity on sessions ((coalesce("endedAt", -1)), id)`,
  `create index sessions_by_start on sessions ((coalesce("startedAt", -1)), id)`,
  `create index sessions_by_cost on sessions ((coalesce(cost, -1)), id)`,

  `create table session_tags ("sessionId" ${text}, tag ${text}, turns int4 not null, primary key ("sessionId", tag))`,
  `create index session_tags_by_tag on session_tags (tag, "sessionId")`,
];

export async function up(db: Kysely<unknown>): Promise<void> {
  for (const statement of statements) await sql.raw(statement).execute(db);
}
