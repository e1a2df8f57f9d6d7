import { describeCost } from '../model/cost.ts';
import { knownCostOf, percentilesOfTally, rangeOfSums } from '../resolvers/report.ts';
import type { Usage } from '../resolvers/usage-report.ts';
import { builder } from './builder.ts';
import { CostRef } from './cost.ts';
import { count, PercentilesRef } from './report.ts';

export const UsageRef = builder.objectRef<Usage>('Usage').implement({
  description: 'Sums over requests: receipts or attempts.',
  fields: (t) => ({
    requests: t.expose('count', count('Requests of any status.')),
    failedRequests: t.expose('failedRequests', count('Requests that did not succeed.')),
    retries: t.expose(
      'retries',
      count("Attempts after the first of their call, or the receipts' own counts of retries."),
    ),
    inputTokens: t.expose('inputTokens', count('Reported input tokens, cached ones included.')),
    outputTokens: t.expose('outputTokens', count('Reported output tokens, reasoning included.')),
    reasoningTokens: t.expose('reasoningTokens', count('Of the output tokens, those reported as reasoning.')),
    cacheReadInputTokens: t.expose('cacheReadInputTokens', count('Input tokens read from a cache.')),
    cacheWriteInputTokens: t.expose('cacheWriteInputTokens', count('Input tokens written to a cache.')),
    cost: t.field({
      type: CostRef,
      description: 'What they cost, with the gaps that fall among them.',
      resolve: (usage) => describeCost(rangeOfSums(usage), usage.count),
    }),
    knownCostUsd: t.field({
      type: 'Decimal',
      nullable: true,
      description: 'US dollars. Null when no request is priced.',
      resolve: knownCostOf,
    }),
    cacheSavingsUsd: t.field({
      type: 'Decimal',
      nullable: true,
      description:
        'What the cached tokens would have cost as plain input, less what they cost, over the requests with stored rates. Negative where writes cost more than reads saved. Null when no request has rates.',
      resolve: (usage) => (usage.withRates > 0 ? usage.cacheSavings : null),
    }),
    latency: t.field({
      type: PercentilesRef,
      nullable: true,
      description: 'Of the requests that completed. Null when none did.',
      resolve: (usage) => percentilesOfTally(usage.latency),
    }),
    timeToFirstToken: t.field({
      type: PercentilesRef,
      nullable: true,
      description: 'Of the completed requests that reported one. Null when none did.',
      resolve: (usage) => percentilesOfTally(usage.timeToFirstToken),
    }),
    unknownCostRequests: t.expose('unknownCostRequests', count('Requests that succeeded without a price.')),
    unpricedTokens: t.expose(
      'unpricedTokens',
      count('Input and output tokens of all requests without a price, whatever their status.'),
    ),
    usageMissingRequests: t.expose('usageMissingRequests', count('Requests that reported no tokens.')),
  }),
});
