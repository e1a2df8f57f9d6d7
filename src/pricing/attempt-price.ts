// The price of an attempt whose sender gave it none.
import { formatMoney, parseMoney } from '../model/money.ts';
import type { Attempt } from '../model/records.ts';
import type { Usage } from '../model/usage.ts';
import type { Repricer } from './price.ts';

function usageOf(attempt: Attempt): Usage {
  return {
    input: attempt.inputTokens ?? undefined,
    output: attempt.outputTokens ?? undefined,
    cacheRead: attempt.cacheReadInputTokens ?? undefined,
    cacheWrite: attempt.cacheWriteInputTokens ?? undefined,
    reasoning: attempt.details.reasoningTokens,
    incomplete: attempt.usageBasis === 'PARTIAL' || undefined,
  };
}

/** Returns the attempt itself where its price stays. A sender's own cost always does. */
export function repriceAttempt(attempt: Attempt, reprice: Repricer): Attempt {
  const { details, cost, providerId: provider, modelId: model, startedAt, completedAt } = attempt;
  if (cost !== null && !details.usage) return attempt;
  const usage = details.usage ?? usageOf(attempt);
  const ours = { cost: cost === null ? undefined : formatMoney(cost), rates: details.rates };
  // One that its sender called unpriced is left so, until the operator asks.
  const current = details.usage ? details.priceSought && ours : {};
  const request = {
    provider,
    model,
    serviceTier: details.serviceTier,
    startedAt,
    completedAt,
    usage,
    failed: attempt.status === 'FAILED',
  };
  const price = reprice(request, current);
  if (!price) return attempt;
  const sentRates = details.priceSought ? details.sentRates : details.rates;
  return {
    ...attempt,
    cost: price.cost === undefined ? null : parseMoney(price.cost),
    details: Object.assign({}, details, { usage, rates: price.rates, sentRates, priceSought: true as const }),
  };
}
