// The same text as `turnledger report --cache --csv` prints.
import { stringify } from 'csv-stringify/browser/esm/sync';
import type { SheetFactsFragment as Usage } from './documents.generated.js';

const tokensOf = (usage: Usage, tokens: number): number | null =>
  tokens === 0 && usage.usageMissingRequests > 0 ? null : tokens;

const COLUMNS: Record<string, (usage: Usage) => string | number | null> = {
  requests: (usage) => usage.requests,
  failed_requests: (usage) => usage.failedRequests,
  input_tokens: (usage) => tokensOf(usage, usage.inputTokens),
  output_tokens: (usage) => tokensOf(usage, usage.outputTokens),
  known_cost_usd: (usage) => (usage.knownCostUsd === '0' && usage.unknownCostRequests > 0 ? null : usage.knownCostUsd),
  unknown_cost_requests: (usage) => usage.unknownCostRequests,
  usage_missing_requests: (usage) => usage.usageMissingRequests,
  cost_certainty: ({ cost }) => cost.certainty,
  cost_usd: ({ cost }) => cost.usd,
  cost_at_least_usd: ({ cost }) => cost.atLeastUsd,
  cost_at_most_usd: ({ cost }) => cost.atMostUsd,
  cost_unbounded_parts: ({ cost }) => cost.unboundedParts,
  cost_reasons: ({ cost }) => cost.reasons.join(' '),
  cache_read_tokens: (usage) => tokensOf(usage, usage.cacheReadInputTokens),
  cache_write_tokens: (usage) => tokensOf(usage, usage.cacheWriteInputTokens),
  cache_savings_usd: (usage) => usage.cacheSavingsUsd,
};

const UNPRINTABLE = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;

// Some spreadsheets trim a cell before they read it, or split it at a semicolon.
const csvText = (text: string): string =>
  text
    .replace(UNPRINTABLE, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`)
    .replace(/(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g, "$1'");

export function usageCsv(titles: string[], groups: { keys: (string | null)[]; usage: Usage }[]): string {
  const rows = groups.map(({ keys, usage }) => [
    ...keys.map((key) => csvText(key ?? '(unattributed)')),
    ...Object.values(COLUMNS).map((cell) => cell(usage) ?? 'unknown'),
  ]);
  return stringify([[...titles.map(csvText), ...Object.keys(COLUMNS)], ...rows]);
}
