import { sql } from 'kysely';
import type { CostRange } from '../../model/cost.ts';
import type { Meter } from '../../model/records.ts';
import type { TurnGap } from '../../projection/coverage.ts';
import type { RequestRow } from '../../projection/request.ts';
import type { Totals } from '../../projection/totals.ts';
import { METERED, TURN_KEY } from '../authority/tables.ts';
import type { SqlType } from '../bulk.ts';
import { quoted } from '../bulk.ts';
import type { Sql } from '../project-db.ts';
import type { DerivedTables } from '../tables.ts';

type ColumnsOf<Row> = Record<keyof Row, SqlType>;

const RANGE: ColumnsOf<CostRange> = {
  cost: 'numeric',
  atLeast: 'numeric',
  atMost: 'numeric',
  reasons: 'int4',
  unboundedParts: 'int4',
};

const TOTALS: ColumnsOf<Totals> = {
  ...RANGE,
  turns: 'int4',
  failedTurns: 'int4',
  uncountedTurns: 'int4',
  logicalCalls: 'int4',
  attempts: 'int4',
  retries: 'int4',
  compactionCalls: 'int4',
  toolCalls: 'int4',
  failedToolCalls: 'int4',
  inputTokens: 'float8',
  outputTokens: 'float8',
  cacheReadInputTokens: 'float8',
  cacheWriteInputTokens: 'float8',
  reasoningTokens: 'float8',
  unpricedAttempts: 'int4',
  unknownCostCalls: 'int4',
  usageMissingAttempts: 'int4',
  durationMicros: 'numeric',
};

const REQUEST: ColumnsOf<RequestRow> = {
  ...METERED,
  ...RANGE,
  ...TURN_KEY,
  at: 'int8',
  startedAt: 'int8',
  attributeSet: 'uuid',
  outcome: 'int2',
  unknownCost: 'bool',
  usageMissing: 'bool',
  callId: 'text',
  ordinal: 'int4',
  endsCall: 'bool',
  inMixedCall: 'bool',
  bundleId: 'uuid',
  callKind: 'text',
  agent: 'text',
  requestedModelId: 'text',
  errorClass: 'text',
  told: 'uuid',
  teller: 'text',
  receivedAt: 'int8',
  route: 'text',
  retries: 'int4',
  reasoningTokens: 'float8',
  latencyMs: 'float8',
  firstTokenMs: 'float8',
  cacheSavings: 'numeric',
};

export type DerivedName = keyof DerivedTables;

export const DERIVED: { [Name in DerivedName]: ColumnsOf<DerivedTables[Name]> } = {
  attempt_requests: REQUEST,
  receipt_requests: REQUEST,
  tool_calls: {
    bundleId: 'uuid',
    sessionId: 'text',
    at: 'int8',
    durationMs: 'float8',
    failed: 'bool',
    toolName: 'text',
    agent: 'text',
    errorClass: 'text',
    attributeSet: 'uuid',
  },
  gaps: {
    bundleId: 'uuid',
    meter: 'text',
    reason: 'int4',
    at: 'int8',
    sessionId: 'text',
    turnId: 'text',
    attributeSet: 'uuid',
  },
  copies: { bundleId: 'uuid', told: 'uuid', sessionId: 'text', teller: 'text', receivedAt: 'int8', isCopy: 'bool' },
  turns: {
    ...TURN_KEY,
    ...TOTALS,
    bundleId: 'uuid',
    status: 'text',
    startedAt: 'int8',
    endedAt: 'int8',
    failureCode: 'text',
    causeName: 'text',
    lastFailureCode: 'text',
    lastCauseName: 'text',
    coverage: 'text',
    aggregateUsage: 'json',
    tags: 'jsonb',
  },
  sessions: {
    ...TOTALS,
    id: 'text',
    startedAt: 'int8',
    endedAt: 'int8',
    coverage: 'text',
    meteredTurns: 'int4',
    missingTurns: 'int4',
    shortTurns: 'int4',
    unexplainedTurns: 'int4',
    unreadableRecords: 'int4',
    reasonCounts: 'json',
  },
  session_tags: { sessionId: 'text', tag: 'text', turns: 'int4' },
};

export const TURN_GAPS: readonly TurnGap[] = ['MISSING', 'SHORT', 'UNEXPLAINED'];
/** Of a row of `turns`, as its partial index has it. */
export const HAS_GAP = `coverage in (${TURN_GAPS.map((gap) => `'${gap}'`)})`;

/** Each meter has a table of its own, so that a report on one never reads the other's rows. */
export const REQUESTS_OF = { ATTEMPTS: 'attempt_requests', RECEIPTS: 'receipt_requests' } as const satisfies Record<
  Meter,
  DerivedName
>;

/** The table's columns, with these expressions in place of some. */
export function columnsWith(name: DerivedName, replaced: Record<string, Sql>): Sql {
  const kept = Object.keys(DERIVED[name]).filter((column) => !(column in replaced));
  const others = Object.entries(replaced).map(([column, value]) => sql`${value} as ${sql.id(column)}`);
  return sql.join([sql.raw(quoted(kept)), ...others]);
}
