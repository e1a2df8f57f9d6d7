// The tables of migration 0002 that reports read: for each subject its deltas and its roll-ups.

const words = (names: string): string[] => names.split(/\s+/).map((name) => `"${name}"`);
const typed = (type: string, names: string): string[] => words(names).map((name) => `${name} ${type}`);

interface Subject {
  time: string;
  /** The columns that a delta copies, beside the time and the keys. */
  copied: string;
  keys: string;
  counts: string;
  numerics: string;
}

const TOKENS = 'inputTokens outputTokens cacheReadInputTokens cacheWriteInputTokens reasoningTokens';
const RANGE = 'cost atLeast atMost reasons';

const requests: Subject = {
  time: 'at',
  copied: `${TOKENS} latencyMs firstTokenMs attributeSet retries unboundedParts unknownCost usageMissing endsCall
    ${RANGE} cacheSavings`,
  keys: 'outcome providerId modelId requestedModelId route callKind agent errorClass',
  counts: `count priced unboundedParts failedRequests retries ${TOKENS} unknownCostRequests unpricedTokens
    usageMissingRequests withRates`,
  numerics: `${RANGE} cacheSavings latency timeToFirstToken`,
};

const subjects: Record<string, Subject> = {
  attempt_requests: requests,
  receipt_requests: requests,
  tool_calls: {
    time: 'at',
    copied: 'durationMs attributeSet failed',
    keys: 'toolName agent errorClass',
    counts: 'count failedCalls',
    numerics: 'duration',
  },
  turns: {
    time: 'startedAt',
    copied: `turns failedTurns attempts unknownCostCalls unboundedParts ${RANGE} durationMicros coverage tags`,
    keys: 'status failureCode causeName lastFailureCode lastCauseName',
    counts: 'count priced unboundedParts turns failedTurns attempts unknownCostCalls turnsWithGaps',
    numerics: `${RANGE} duration`,
  },
};

const text = 'text collate "C"';

export const rollupTables = [
  `create table spreads (spread int2 not null, subject ${text}, name ${text}, primary key (subject, name))`,
  ...Object.entries(subjects).flatMap(([name, { time, copied, keys, counts, numerics }]) => [
    `create table ${name}_deltas as
      select ${words(`${time} ${copied} ${keys}`)}, 1::int2 as weight from ${name} with no data`,
    `create index ${name}_deltas_by_time on ${name}_deltas ("${time}")`,
    // `digest` stands for the value and the keys, which may be null, and too long for an index together.
    `create table ${name}_rollups (
      start int8, ${typed('float8 not null', counts)}, digest uuid, level int2, grain int2, name ${text}, value ${text},
      ${typed(text, keys)}, ${typed('numeric not null', numerics)},
      primary key (name, level, grain, start, digest))`,
    `create index ${name}_rollups_by_value on ${name}_rollups (name, value, level, grain, start) where name <> ''`,
  ]),
];
