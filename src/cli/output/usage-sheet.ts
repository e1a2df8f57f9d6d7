import { requests } from '../../display/cost.ts';
import { tokensFigure } from '../../display/counts.ts';
import { CACHE_CSV, COUNTS_CSV, type Tokens, USAGE_CSV } from '../../display/csv.ts';
import { figureText, UNKNOWN } from '../../display/figure.ts';
import { count, dollars } from '../../display/units.ts';
import type { UsageFragment as Usage } from '../commands/documents.generated.ts';
import type { Sheet } from './report-forms.ts';
import { costColumns, countOrBlank, figureColumn, timeColumns, timeCsv, valuesOf } from './sheet-parts.ts';
import type { Column } from './table.ts';

export interface Extras {
  cache: boolean;
  latency: boolean;
}

const tokenColumn = (title: string, side: Tokens): Column<Usage> =>
  figureColumn(title, (usage) => figureText(tokensFigure(usage[side] ?? 0, usage.cost, usage.usageMissingRequests)));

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
  const extras = { ...(cache && CACHE_CSV), ...(latency && LATENCY) };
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
      ...valuesOf<Usage>(COUNTS_CSV, usage),
      successful_requests: usage.requests - usage.failedRequests,
      retries: usage.retries,
      ...valuesOf<Usage>(extras, usage),
      cost: usage.cost,
    }),
    csv: { ...USAGE_CSV, ...extras },
  };
}
