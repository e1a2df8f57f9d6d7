import type { Instant } from '../model/instant.ts';
import { formatMoney } from '../model/money.ts';
import type { Price, Rates, Usage } from '../model/usage.ts';
import { charge, lacksInput, lacksOutput } from './charge.ts';

/** All that bears on the price of a request, whatever its source. */
export interface PriceRequest {
  provider: string | undefined;
  model: string | undefined;
  serviceTier: string | undefined;
  startedAt: Instant;
  completedAt: Instant;
  usage: Usage;
  failed: boolean;
}

/** Gives a request's new price, or undefined to leave it. `current` is absent if it was never priced. */
export type Repricer = (request: PriceRequest, current: Price | undefined) => Price | undefined;

export const NO_PRICE: Price = Object.freeze({});

/** Half a chat's usage would give half its cost, so that gets rates and no cost. A failure may have had no output. */
export function priceAt(rates: Rates, { usage, failed }: Pick<PriceRequest, 'usage' | 'failed'>): Price {
  const cost = charge(rates, usage);
  if (cost === null) return NO_PRICE;
  const isHalfKnown = lacksInput(rates, usage) || (lacksOutput(rates, usage) && !failed);
  return isHalfKnown ? { rates } : { cost: formatMoney(cost), rates };
}
