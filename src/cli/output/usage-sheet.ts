import { requests } from '../../display/cost.js';
import { tokensFigure } from '../../display/counts.js';
import { figureText, UNKNOWN } from '../../display/figure.js';
import { count, dollars } from '../../display/units.js';
import type { UsageFragment as Usage } from '../commands/documents.generated.js';
import type { CsvColumns, Sheet } from './report-forms.js';
import { costColumns, costCsv, countOrBlank, figureColumn, timeColumns, timeCsv, valuesOf } from './sheet-parts.js';
import type { Column } from './table.js';

export interface Extras {
  cache: boolean;
  latency: boolean;
}

type Tokens = 'inputTokens' | 'outputTokens' | 'cacheReadInputTokens' | 'cacheWriteInputTokens';

const tokenColumn = (title: string, side: Tokens): Column<Usage> =>
  figureColumn(title, (usage) => figureText(tokensFigure(usage[side] ?? 0, usage.cost, usage.usageMissingRequests)));

const tokensOf = (side: Tokens) => (usage: Usage) =>
  usage[side] === 0 && usage.usageMissingRequests > 0 ? null : usage[side];

const BASIC: CsvColumns<Usage> = {
  requests: (usage) => usage.requests,
  failed_requests: (usage) => usage.failedRequests,
  input_tokens: tokensOf('inputTokens'),
  output_tokens: tokensOf('outputTokens'),
  known_cost_usd: (usage) => (usage.knownCostUsd === '0' && usage.unknownCostRequests > 0 ? null : usage.knownCostUsd),
  unknown_cost_requests: (usage) => usage.unknownCostRequests,
  usage_missing_requests: (usage) => usage.usageMissingRequests,
};

const CACHE: CsvColumns<Usage> = {
  cache_read_tokens: tokensOf('cacheReadInputTokens'),
  cache_write_tokens: tokensOf('cacheWriteInputTokens'),
  cache_savings_usd: (usage) => usage.cacheSavingsUsd,
};

const CACHE_COLUMNS: Column<Usage>[] = [
  tokenColumn('CACHE READ', 'cacheReadInputTokens'),
  tokenColumn('CACHE WRITE', 'cacheWriteInputTokens'),
  figureColumn('CACHE SAVED', ({ cacheSavingsUsd: saved }) =>
    saved ? saved.replace(/[\d.]+/, dollars) : UNKNOWN.text,
  ),
];

const LATENCY = {
  ...timeCsv<Usage>('latency', (usage) => usage.latency),
  ...timeCsv<Usage>('first_token', (usage) => usage.timeToFirstToken),
};

const LATENCY_COLUMNS = [
  ...timeColumns<Usage>('', (usage) => usage.latency),
  ...timeColumns<Usage>('FIRST TOKEN ', (usage) => usage.timeToFirstToken),
];

export function usageSheet({ cache, latency }: Extras): Sheet<Usage> {
  const extras = { ...(cache && CACHE), ...(latency && LATENCY) };
  return {
    columns: [
      figureColumn('REQUESTS', (usage) => count(usage.requests)),
      figureColumn('FAILED', (usage) => countOrBlank(usage.failedRequests)),
      tokenColumn('INPUT TOKENS', 'inputTokens'),
      tokenColumn('OUTPUT TOKENS', 'outputTokens'),
      ...(cache ? CACHE_COLUMNS : []),
      ...(latency ? LATENCY_COLUMNS : []),
      ...costColumns<Usage>((usage) => requests(usage.requests)),
    ],
    json: (usage) => ({
      ...valuesOf(BASIC, usage),
      successful_requests: usage.requests - usage.failedRequests,
      retries: usage.retries,
      ...valuesOf(extras, usage),
      cost: usage.cost,
    }),
    csv: { ...BASIC, ...costCsv<Usage>('cost', (usage) => usage.cost), ...extras },
  };
}
