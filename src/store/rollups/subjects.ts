// The kinds of row that reports sum. Each has two more tables: the changes not yet rolled up, and the roll-ups.
import { outcomeRank } from '../../model/outcome.ts';
import type { DerivedName } from '../derived/columns.ts';
import type { SubjectName } from '../tables.ts';
import { type Measure, REQUEST_MEASURES, TOOL_MEASURES, TURN_MEASURES } from './measures.ts';

export interface Subject<Measures extends Record<string, Measure> = Record<string, Measure>> {
  name: SubjectName;
  /** The column that places a row in time. */
  time: string;
  /** The column that gives its attributes. */
  holder: 'attributeSet' | 'tags';
  /** What it can be grouped by, as expressions over a row. */
  keys: Record<string, string>;
  /** The keys that the roll-ups of each level keep apart: none, the usual ones, and all of modest number. */
  levels: [none: [], usual: string[], all: string[]];
  measures: Measures;
  /** The other columns that a delta copies, for those keys and the measures to read. */
  columns: string[];
}

const plain = (...names: string[]): Record<string, string> =>
  Object.fromEntries(names.map((name) => [name, `"${name}"`]));

const RANGE = ['cost', 'atLeast', 'atMost', 'reasons', 'unboundedParts'];
const MODEL = ['providerId', 'modelId', 'requestedModelId'];
const OF_REQUEST = [...MODEL, 'route', 'callKind', 'agent', 'errorClass'];

const REQUESTS: Omit<Subject<typeof REQUEST_MEASURES>, 'name'> = {
  time: 'at',
  holder: 'attributeSet',
  keys: {
    ...plain(...OF_REQUEST, 'sessionId'),
    requestedModelId: 'coalesce("requestedModelId", "modelId")',
    outcome: `case when not "endsCall" then 'RETRIED' when outcome = ${outcomeRank('SUCCESS')} then 'SUCCEEDED' else 'FAILED' end`,
  },
  levels: [[], MODEL, [...OF_REQUEST, 'outcome']],
  measures: REQUEST_MEASURES,
  columns: [
    ...[...OF_REQUEST, ...RANGE, 'outcome', 'endsCall', 'retries', 'unknownCost', 'usageMissing', 'cacheSavings'],
    ...['inputTokens', 'outputTokens', 'cacheReadInputTokens', 'cacheWriteInputTokens', 'reasoningTokens'],
    ...['latencyMs', 'firstTokenMs'],
  ],
};

const OF_TOOL = ['toolName', 'agent', 'errorClass'];
const OF_TURN = ['status', 'failureCode', 'causeName', 'lastFailureCode', 'lastCauseName'];

export const SUBJECTS = {
  attempt_requests: { name: 'attempt_requests', ...REQUESTS },
  receipt_requests: { name: 'receipt_requests', ...REQUESTS },
  tool_calls: {
    name: 'tool_calls',
    time: 'at',
    holder: 'attributeSet',
    keys: plain(...OF_TOOL),
    levels: [[], ['toolName'], OF_TOOL],
    measures: TOOL_MEASURES,
    columns: [...OF_TOOL, 'failed', 'durationMs'],
  },
  turns: {
    name: 'turns',
    time: 'startedAt',
    holder: 'tags',
    keys: plain(...OF_TURN),
    levels: [[], ['status'], OF_TURN],
    measures: TURN_MEASURES,
    columns: [
      ...OF_TURN,
      ...RANGE,
      'turns',
      'failedTurns',
      'attempts',
      'unknownCostCalls',
      'coverage',
      'durationMicros',
    ],
  },
} satisfies Record<SubjectName, Subject>;

export const ALL_SUBJECTS: readonly Subject[] = Object.values(SUBJECTS);

export const subjectOf = (table: DerivedName): Subject | undefined => ALL_SUBJECTS.find(({ name }) => name === table);

/** A delta has these and a `weight`: 1 for a row that was added, and -1 for one that was removed. */
export const deltaColumnsOf = ({ time, holder, columns }: Subject): string[] => [time, holder, ...columns];

export const deltasOf = ({ name }: Subject) => `${name}_deltas` as const;
export const rollupsOf = ({ name }: Subject) => `${name}_rollups` as const;
