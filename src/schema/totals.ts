import { describeCost } from '../model/cost.ts';
import { toMillis } from '../model/instant.ts';
import type { Totals } from '../projection/totals.ts';
import { builder } from './builder.ts';
import { CostRef } from './cost.ts';

export const TotalsRef = builder.objectRef<Totals>('Totals').implement({
  description: "The sums of a turn, or of all a session's turns. They never depend on paging.",
  fields: (t) => ({
    durationMs: t.float({
      description: "Milliseconds. A session's is the sum of its turns', so idle time is left out.",
      resolve: (totals) => toMillis(totals.durationMicros),
    }),
    turns: t.exposeInt('turns', {
      description: 'Turns of any status. A copy is none, nor is a list of calls made outside any turn.',
    }),
    failedTurns: t.exposeInt('failedTurns', { description: 'Turns whose status is FAILED.' }),
    logicalCalls: t.exposeInt('logicalCalls', {
      description: 'Model calls, each counted once however often it was retried.',
    }),
    attempts: t.exposeInt('attempts', { description: 'Physical requests to a provider.' }),
    retries: t.exposeInt('retries', { description: "Attempts beyond each call's first." }),
    compactionCalls: t.exposeInt('compactionCalls', {
      description: 'Logical calls of kind `history_compact` or `semantic_compact`.',
    }),
    toolCalls: t.exposeInt('toolCalls', { description: 'Dispatched tools, those in flight included.' }),
    failedToolCalls: t.exposeInt('failedToolCalls', { description: 'Tools whose result was an error.' }),
    inputTokens: t.expose('inputTokens', {
      type: 'SafeInt',
      description: 'Reported input tokens, cached ones included.',
    }),
    outputTokens: t.expose('outputTokens', {
      type: 'SafeInt',
      description: 'Reported output tokens, reasoning included.',
    }),
    cacheReadInputTokens: t.expose('cacheReadInputTokens', {
      type: 'SafeInt',
      description: 'Input tokens read from a cache.',
    }),
    cacheWriteInputTokens: t.expose('cacheWriteInputTokens', {
      type: 'SafeInt',
      description: 'Input tokens written to a cache.',
    }),
    reasoningTokens: t.expose('reasoningTokens', { type: 'SafeInt', description: 'Output tokens spent on reasoning.' }),
    cost: t.field({
      type: CostRef,
      description: 'What it cost, with its gaps.',
      resolve: (totals) => describeCost(totals, totals.attempts),
    }),
    costUsd: t.expose('cost', {
      type: 'Decimal',
      nullable: true,
      description:
        'US dollars, summed over priced attempts. Null when none is priced: unpriced and free are different facts.',
    }),
    unpricedAttempts: t.exposeInt('unpricedAttempts', {
      description: 'Every attempt without a price, refused requests included.',
    }),
    unknownCostCalls: t.exposeInt('unknownCostCalls', {
      description: 'Calls that succeeded without a price: real spend that costUsd lacks.',
    }),
    usageMissingAttempts: t.exposeInt('usageMissingAttempts', { description: 'Attempts that reported no tokens.' }),
  }),
});
