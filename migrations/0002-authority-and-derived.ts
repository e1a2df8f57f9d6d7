import { type Kysely, sql } from 'kysely';
import { rollupTables } from './0002-rollups.ts';

// Parts what was sent from what is derived. The derived tables start empty: `rebuild_due` has the application fill them.

const text = 'text collate "C"';
const turnKey = `"sessionId" ${text} not null, "runId" ${text} not null, "turnId" ${text} not null`;

const tokens = `
  "inputTokens" float8, "outputTokens" float8, "cacheReadInputTokens" float8, "cacheWriteInputTokens" float8`;
const metered = `${tokens}, "attributeSet" uuid, cost numeric, "providerId" ${text} not null, "modelId" ${text} not null`;
const bounds = `"atLeast" numeric not null, "atMost" numeric not null`;

const totals = `
  "inputTokens" float8 not null, "outputTokens" float8 not null, "cacheReadInputTokens" float8 not null,
  "cacheWriteInputTokens" float8 not null, "reasoningTokens" float8 not null,
  turns int4 not null, "failedTurns" int4 not null, "logicalCalls" int4 not null, attempts int4 not null,
  retries int4 not null, "compactionCalls" int4 not null, "toolCalls" int4 not null, "failedToolCalls" int4 not null,
  "unpricedAttempts" int4 not null, "unknownCostCalls" int4 not null, "usageMissingAttempts" int4 not null,
  "uncountedTurns" int4 not null, "unboundedParts" int4 not null, reasons int4 not null,
  "durationMicros" numeric not null, cost numeric, ${bounds}`;

const request = `
  at int8 not null, "startedAt" int8 not null, ordinal int4 not null, "unboundedParts" int4 not null,
  reasons int4 not null, outcome int2 not null, "unknownCost" boolean not null, "usageMissing" boolean not null,
  ${metered}, ${bounds}, "endsCall" boolean not null, "inMixedCall" boolean not null, "bundleId" uuid, "sessionId" ${text}, "runId" ${text},
  "turnId" ${text}, "callId" ${text} not null, "callKind" ${text}, route ${text}, agent ${text},
  "requestedModelId" ${text}, "errorClass" ${text}, told uuid, teller ${text}, "receivedAt" int8,
  retries int4 not null, "reasoningTokens" float8, "latencyMs" float8, "firstTokenMs" float8, "cacheSavings" numeric`;

// Every search reads the pending list whole, so it is kept short.
const containment = (column: string): string =>
  `using gin (${column} jsonb_path_ops) with (gin_pending_list_limit = 128)`;

const whereGiven = (table: string, column = 'attributeSet'): string =>
  `create index "${table}_by_${column}" on ${table} ("${column}") where "${column}" is not null`;

const tables = [
  `create table attribute_sets (id uuid not null, attributes jsonb not null)`,
  `create table released_sets (id uuid not null)`,
  `create table rebuild_due (due boolean)`,
  `create table imported_files (path uuid primary key, state uuid not null)`,

  `create table events (
    arrival int8 generated always as identity, ts int8 not null, "bundleId" uuid not null, "attributeSet" uuid,
    ${turnKey}, id ${text} not null, facts json not null, fingerprint uuid)`,
  `create table attempts (
    "startedAt" int8 not null, "completedAt" int8 not null, ${metered}, "bundleId" uuid not null, ${turnKey},
    "attemptId" ${text} not null, "logicalCallId" ${text} not null, "callKind" ${text} not null,
    status ${text} not null, "usageBasis" ${text} not null, ordinal int4 not null, details json not null,
    "supersededDigests" json, fingerprint uuid)`,
  `create table receipts (
    ts int8 not null, ${metered}, id ${text} not null, route ${text} not null, status ${text} not null,
    details json not null)`,
  `create table spans (
    "startedAt" int8 not null, "endedAt" int8 not null, "traceId" uuid not null, "attributeSet" uuid,
    "resourceSet" uuid, "batchSet" uuid, "spanId" ${text} not null, "parentId" ${text}, session ${text},
    "resourceSession" ${text}, facts json not null)`,
  `create table unreadable (
    at int8 not null, "bundleId" uuid not null, "attributeSet" uuid, "sessionId" ${text} not null,
    kind ${text} not null, "recordId" ${text} not null, "runId" ${text}, "turnId" ${text})`,

  `create table bundles (
    id uuid primary key, "hiddenSince" int8, weight int4 not null, "hasSpans" boolean not null,
    "hasLedger" boolean not null)`,
  `create table pending (
    at int8, "bundleId" uuid not null, "attributeSet" uuid, "isGap" boolean not null, "sessionId" ${text})`,
  `create table attempt_requests (${request})`,
  `create table receipt_requests (${request})`,
  `create table tool_calls (
    at int8 not null, "durationMs" float8, "bundleId" uuid not null, "attributeSet" uuid, failed boolean not null,
    "sessionId" ${text} not null, "toolName" ${text} not null, agent ${text}, "errorClass" ${text})`,
  `create table gaps (
    at int8 not null, reason int4 not null, "bundleId" uuid not null, "attributeSet" uuid, meter ${text} not null,
    "sessionId" ${text}, "turnId" ${text})`,
  `create table copies (
    "receivedAt" int8 not null, "bundleId" uuid not null, told uuid not null, "sessionId" ${text} not null,
    teller ${text} not null, "isCopy" boolean not null)`,
  `create table turns (
    "startedAt" int8 not null, "endedAt" int8 not null, ${totals}, "bundleId" uuid not null, ${turnKey},
    status ${text} not null, "failureCode" ${text}, "causeName" ${text}, "lastFailureCode" ${text},
    "lastCauseName" ${text}, coverage ${text} not null,
    "aggregateUsage" json, tags jsonb not null)`,
  `create table sessions (
    "startedAt" int8, "endedAt" int8, "meteredTurns" int4 not null, "missingTurns" int4 not null,
    "shortTurns" int4 not null, "unexplainedTurns" int4 not null, "unreadableRecords" int4 not null,
    ${totals}, id ${text} not null, coverage ${text} not null, "reasonCounts" json not null)`,
  `create table session_tags ("sessionId" ${text} not null, tag ${text} not null, turns int4 not null)`,
];

const NUL = `'\\x00'::bytea`;
const utf8 = (value: string): string => `convert_to(${value}, 'UTF8')`;
const digest = (bytes: string): string => `left(encode(sha256(${bytes}), 'hex'), 32)::uuid`;

const setIdOf = (attributes: string): string => `(
  select ${digest(`string_agg(${utf8('key')} || ${NUL} || ${utf8('value')}, ${NUL} order by key collate "C")`)}
  from jsonb_each_text(${attributes}))`;

/** Gives `name.id`, which is null for the empty set. */
const joinSet = (name: string, attributes: string): string =>
  `left join format1_sets ${name} on ${name}.attributes = ${attributes}`;

const bundleIdOfTurn = `
  case when "runId" ~ '^[0-9a-f]{32}$' and ("turnId" = "runId" or "turnId" ~ '^[0-9a-f]{16}$') then "runId"::uuid
  else ${digest(['"sessionId"', '"runId"', '"turnId"'].map(utf8).join(` || ${NUL} || `))} end`;

// jsonb prints with spaces, which this function drops.
const compact = (jsonb: string): string => `json_strip_nulls((${jsonb})::json)`;

const TOKENS = '"inputTokens", "outputTokens", "cacheReadInputTokens", "cacheWriteInputTokens"';
const meteredValues = `${TOKENS}, own.id, cost, "providerId", "modelId"`;
const LAYERS = ['attributes', 'resource', 'batch'];
const NOW = '(extract(epoch from now()) * 1000000)::int8';
const CHECKPOINT = 'history-compact:';

// The offset has each span's facts parsed once, and not at every mention.
const PARSED_SPANS = '(select *, facts::jsonb as parsed from format1_spans offset 0) span';

const copies = [
  `create table format1_sets as
    select ${setIdOf('attributes')} as id, attributes from (
      select attributes from format1_events union select attributes from format1_attempts where not "fromSpan"
      union select attributes from format1_receipts
      union select unnest(array[${LAYERS.map((layer) => `parsed -> '${layer}'`)}]) from ${PARSED_SPANS}
    ) sets where attributes <> '{}'`,
  `analyze format1_sets`,
  `insert into attribute_sets select id, attributes from format1_sets`,

  `insert into events overriding system value
    select arrival, ts, ${bundleIdOfTurn}, own.id, "sessionId", "runId", "turnId", event.id,
      case when not starts_with(event.id, '${CHECKPOINT}') then facts else ${compact(`facts::jsonb ||
        jsonb_build_object('checkpoint', jsonb_build_object('id', nullif(substr(event.id, ${CHECKPOINT.length + 1}), '')))`)} end
    from format1_events event ${joinSet('own', 'event.attributes')}`,
  `select setval(pg_get_serial_sequence('events', 'arrival'), max(arrival)) from events`,

  `insert into attempts
    select "startedAt", "completedAt", ${meteredValues}, ${bundleIdOfTurn}, "sessionId", "runId", "turnId", "attemptId",
      "logicalCallId", "callKind", status, "usageBasis", ordinal, details, beaten
    from format1_attempts attempt ${joinSet('own', 'attempt.attributes')} where not "fromSpan"`,

  `insert into receipts select ts, ${meteredValues}, receipt.id, route, status, details
    from format1_receipts receipt ${joinSet('own', 'receipt.attributes')}`,

  // A bad span was stored without a time.
  `insert into spans
    select case when parsed -> 'unreadable' is null then "startedAt" else coalesce("lastSpanAt", ${NOW}) end,
      case when parsed -> 'unreadable' is null then "endedAt" else coalesce("lastSpanAt", ${NOW}) end,
      "traceId"::uuid, ${LAYERS.map((layer) => `${layer}_set.id`)}, "spanId", "parentId",
      parsed ->> 'session', parsed ->> 'resourceSession',
      ${compact(`parsed - '{${LAYERS},session,resourceSession}'::text[]`)}
    from ${PARSED_SPANS} left join format1_traces using ("traceId")
      ${LAYERS.map((layer) => joinSet(`${layer}_set`, `parsed -> '${layer}'`)).join(' ')}`,

  // So was an unreadable record, whose session's last activity is the nearest to it.
  `insert into unreadable
    select coalesce("endedAt", ${NOW}), ${digest(utf8('"sessionId"'))}, null, "sessionId", kind, "recordId"
    from format1_unreadable left join format1_sessions on id = "sessionId"`,

  `insert into rebuild_due select true where exists (
    select from events union all select from attempts union all select from receipts
    union all select from spans union all select from unreadable)`,
];

const indexes = [
  `alter table attribute_sets add primary key (id)`,
  `create index attribute_sets_by_pair on attribute_sets ${containment('attributes')}`,
  `alter table events add primary key ("sessionId", id)`,
  `alter table attempts add primary key ("sessionId", "attemptId")`,
  `alter table receipts add primary key (id)`,
  `alter table spans add primary key ("traceId", "spanId")`,
  `alter table unreadable add primary key ("sessionId", kind, "recordId")`,
  ...['events', 'attempts', 'unreadable', 'attempt_requests', 'tool_calls', 'gaps', 'copies'].map(
    (table) => `create index ${table}_of_bundle on ${table} ("bundleId")`,
  ),
  ...['events', 'attempts', 'receipts', 'spans', 'unreadable', 'attempt_requests', 'receipt_requests', 'gaps'].map(
    (table) => whereGiven(table),
  ),
  whereGiven('tool_calls'),
  whereGiven('events', 'fingerprint'),
  whereGiven('attempts', 'fingerprint'),
  whereGiven('spans', 'resourceSet'),
  whereGiven('spans', 'batchSet'),
  ...['session', 'resourceSession'].map(
    (column) => `create index "spans_by_${column}" on spans ("${column}", "traceId") where "${column}" is not null`,
  ),

  `create index bundles_hidden on bundles ("hiddenSince") where "hiddenSince" is not null`,
  `create index attempt_requests_by_time on attempt_requests (at)`,
  `create index receipt_requests_by_time on receipt_requests (at)`,
  `create index receipt_requests_of_receipt on receipt_requests ("callId")`,
  whereGiven('attempt_requests', 'told'),
  whereGiven('copies', 'told'),
  `create index tool_calls_by_time on tool_calls (at)`,
  `create index gaps_by_time on gaps (at)`,
  `create index gaps_of_session on gaps ("sessionId")`,

  `alter table turns add primary key ("bundleId", "sessionId", "turnId")`,
  `create index turns_of_session on turns ("sessionId", "startedAt", "runId", "turnId")`,
  `create index turns_by_run on turns ("runId")`,
  `create index turns_by_id on turns ("turnId")`,
  `create index turns_by_start on turns ("startedAt", "sessionId", "runId", "turnId")`,
  `create index turns_by_duration on turns ("durationMicros", "sessionId", "runId", "turnId")`,
  `create index turns_by_cost on turns ((coalesce(cost, -1)), "sessionId", "runId", "turnId")`,
  `create index turns_not_completed on turns ("startedAt", "sessionId", "runId", "turnId") where status <> 'COMPLETED'`,
  `create index turns_with_gaps on turns ("sessionId", "startedAt") where coverage in ('MISSING', 'SHORT', 'UNEXPLAINED')`,
  `create index turns_by_tag on turns ${containment('tags')}`,

  `alter table sessions add primary key (id)`,
  `create index sessions_by_activity on sessions ((coalesce("endedAt", -1)), id)`,
  `create index sessions_by_start on sessions ((coalesce("startedAt", -1)), id)`,
  `create index sessions_by_cost on sessions ((coalesce(cost, -1)), id)`,
  `alter table session_tags add primary key ("sessionId", tag)`,
  `create index session_tags_by_tag on session_tags (tag, "sessionId")`,
];

const COPIED = ['events', 'attempts', 'receipts', 'spans', 'unreadable', 'traces', 'sessions'];

export async function up(db: Kysely<unknown>): Promise<void> {
  const statements = [
    'drop table turns, stale_turns, session_tags',
    ...COPIED.map((table) => `alter table ${table} rename to format1_${table}`),
    ...tables,
    ...copies,
    `drop table format1_sets, ${COPIED.map((table) => `format1_${table}`)}`,
    ...indexes,
    ...rollupTables,
  ];
  for (const statement of statements) await sql.raw(statement).execute(db);
}
