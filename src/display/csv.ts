// The cells of a report's CSV, which the command line and the page both write.
import type { Cost } from './cost.ts';
import { printable } from './printable.ts';

export type CsvColumns<Sums> = Record<string, (sums: Sums) => string | number | null | undefined>;

export const NO_KEY = '(unattributed)';

// Some spreadsheets trim a cell before they read it, or split it at a semicolon.
const csvText = (text: string): string => printable(text).replace(/(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g, "$1'");

/** It has no row of totals, which a spreadsheet's own sum would count again. */
export function csvRows<Sums>(
  columns: CsvColumns<Sums>,
  titles: readonly string[],
  groups: readonly { keys: (string | null)[]; sums: Sums }[],
): (string | number)[][] {
  const rows = groups.map(({ keys, sums }) => [
    ...keys.map((key) => csvText(key ?? NO_KEY)),
    ...Object.values(columns).map((cell) => cell(sums) ?? 'unknown'),
  ]);
  return [[...titles.map(csvText), ...Object.keys(columns)], ...rows];
}

export const costCsv = <Sums>(name: string, costOf: (sums: Sums) => Cost | null): CsvColumns<Sums> => ({
  [`${name}_certainty`]: (sums) => costOf(sums)?.certainty,
  [`${name}_usd`]: (sums) => costOf(sums)?.usd,
  [`${name}_at_least_usd`]: (sums) => costOf(sums)?.atLeastUsd,
  [`${name}_at_most_usd`]: (sums) => costOf(sums)?.atMostUsd,
  [`${name}_unbounded_parts`]: (sums) => costOf(sums)?.unboundedParts,
  [`${name}_reasons`]: (sums) => costOf(sums)?.reasons.join(' '),
});

export type Tokens = 'inputTokens' | 'outputTokens' | 'cacheReadInputTokens' | 'cacheWriteInputTokens';

/** The API's `Usage`. */
interface Usage extends Partial<Record<Tokens, number>> {
  requests: number;
  failedRequests: number;
  unknownCostRequests: number;
  usageMissingRequests: number;
  knownCostUsd: string | null;
  cacheSavingsUsd?: string | null;
  cost: Cost;
}

const tokensOf = (side: Tokens) => (usage: Usage) =>
  usage[side] === 0 && usage.usageMissingRequests > 0 ? null : usage[side];

export const COUNTS_CSV: CsvColumns<Usage> = {
  requests: (usage) => usage.requests,
  failed_requests: (usage) => usage.failedRequests,
  input_tokens: tokensOf('inputTokens'),
  output_tokens: tokensOf('outputTokens'),
  known_cost_usd: (usage) => (usage.knownCostUsd === '0' && usage.unknownCostRequests > 0 ? null : usage.knownCostUsd),
  unknown_cost_requests: (usage) => usage.unknownCostRequests,
  usage_missing_requests: (usage) => usage.usageMissingRequests,
};

export const CACHE_CSV: CsvColumns<Usage> = {
  cache_read_tokens: tokensOf('cacheReadInputTokens'),
  cache_write_tokens: tokensOf('cacheWriteInputTokens'),
  cache_savings_usd: (usage) => usage.cacheSavingsUsd,
};

export const USAGE_CSV: CsvColumns<Usage> = { ...COUNTS_CSV, ...costCsv<Usage>('cost', (usage) => usage.cost) };
