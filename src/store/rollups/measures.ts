// What is summed. Each measure is an expression over one row, for scans and roll-ups alike.
import { outcomeRank } from '../../model/outcome.ts';
import { HAS_GAP } from '../derived/columns.ts';
import { tallyOfReasons, tallyOfTime } from './tally.ts';

export interface Measure {
  kind: 'count' | 'money' | 'tally';
  value: string;
}

export const sqlTypeOf = ({ kind }: Measure): string => (kind === 'count' ? 'float8' : 'numeric');

const count = (value: string) => ({ kind: 'count', value }) as const;
const countIf = (condition: string) => count(`(${condition})::int`);
const money = (value: string) => ({ kind: 'money', value }) as const;
const tally = (value: string) => ({ kind: 'tally', value }) as const;

export const RANGE_MEASURES = {
  /** Without a priced row the cost is unknown, not zero. */
  priced: countIf('cost is not null'),
  cost: money('cost'),
  atLeast: money('"atLeast"'),
  atMost: money('"atMost"'),
  reasons: tally(tallyOfReasons('reasons')),
  unboundedParts: count('"unboundedParts"'),
};

export const REQUEST_MEASURES = {
  count: count('1'),
  ...RANGE_MEASURES,
  failedRequests: countIf(`outcome <> ${outcomeRank('SUCCESS')}`),
  retries: count('retries'),
  inputTokens: count('"inputTokens"'),
  outputTokens: count('"outputTokens"'),
  cacheReadInputTokens: count('"cacheReadInputTokens"'),
  cacheWriteInputTokens: count('"cacheWriteInputTokens"'),
  reasoningTokens: count('"reasoningTokens"'),
  unknownCostRequests: countIf('"unknownCost"'),
  unpricedTokens: count('case when cost is null then coalesce("inputTokens", 0) + coalesce("outputTokens", 0) end'),
  usageMissingRequests: countIf('"usageMissing"'),
  withRates: countIf('"cacheSavings" is not null'),
  cacheSavings: money('"cacheSavings"'),
  latency: tally(tallyOfTime('"latencyMs"')),
  timeToFirstToken: tally(tallyOfTime('"firstTokenMs"')),
};

export const TOOL_MEASURES = {
  count: count('1'),
  failedCalls: countIf('failed'),
  duration: tally(tallyOfTime('"durationMs"')),
};

export const TURN_MEASURES = {
  count: count('1'),
  ...RANGE_MEASURES,
  turns: count('turns'),
  failedTurns: count('"failedTurns"'),
  attempts: count('attempts'),
  unknownCostCalls: count('"unknownCostCalls"'),
  turnsWithGaps: countIf(HAS_GAP),
  duration: tally(
    `case when turns > 0 and status <> 'OPEN' then ${tallyOfTime('("durationMicros"::float8 / 1000)')} end`,
  ),
};

/** A tally is read as its text. */
export type Sums<Measures extends Record<string, Measure>> = {
  [Name in keyof Measures]: { count: number; money: bigint; tally: string }[Measures[Name]['kind']];
};
