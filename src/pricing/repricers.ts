// When a request gets a price, or a new one.
import type { Instant } from '../model/instant.ts';
import type { Price } from '../model/usage.ts';
import type { PriceRequest, Repricer } from './price.ts';

type PriceOf = (request: PriceRequest) => Price;

/** Once, when it first has usage. */
export const whenNew =
  (priceOf: PriceOf): Repricer =>
  (request, current) =>
    current ? undefined : priceOf(request);

/** Also where it was left without a cost. */
export const whenUnpriced =
  (priceOf: PriceOf): Repricer =>
  (request, current) => {
    if (current?.cost !== undefined) return undefined;
    const found = priceOf(request);
    return !current || found.cost !== undefined || (found.rates && !current.rates) ? found : undefined;
  };

export interface RedoScope {
  modelId: string;
  from?: Instant | null | undefined;
  to?: Instant | null | undefined;
}

/** Where we priced it, and today's prices differ. A model that has lost its price keeps the old one. */
export const whenChanged =
  (priceOf: PriceOf, { modelId, from, to }: RedoScope): Repricer =>
  (request, current) => {
    if (!current) return priceOf(request);
    const { model, completedAt } = request;
    if (!current.rates || model !== modelId || completedAt < (from ?? 0n) || completedAt >= (to ?? completedAt + 1n))
      return undefined;
    const found = priceOf(request);
    const isSame = found.cost === current.cost && JSON.stringify(found.rates) === JSON.stringify(current.rates);
    return found.rates && !isSame ? found : undefined;
  };
