import type { Span, SpanFacts } from '../../model/span.ts';
import type { Price } from '../../model/usage.ts';
import { NO_PRICE, type PriceRequest, priceAt, type Repricer } from '../../pricing/price.ts';
import type { SpanRequest } from './request.ts';
import { isFromFormat1 } from './tree.ts';

/** A price to freeze with a span, and what its request cost before. */
export interface NewSpanPrice {
  span: Span;
  price: Price;
  attemptId: string;
  costBefore: string | undefined;
}

const SENDERS = { source: 'sender' };

/** Undefined where there is nothing for us to price. `facts` may hold more than the span's own. */
export function priceRequestOf({ startedAt, endedAt }: Span, facts: SpanFacts): PriceRequest | undefined {
  const { provider, model, serviceTier, usage } = facts;
  if (!usage || facts.reportedCost !== undefined) return undefined;
  const priced = facts.embedding ? { output: 0, ...usage } : usage;
  return {
    provider,
    model,
    serviceTier,
    startedAt,
    completedAt: endedAt,
    usage: priced,
    failed: facts.failed === true,
  };
}

/** Its own, unless only another of its spans was given rates, or knew the tier. */
function spanWithPrice({ node, others, facts }: SpanRequest): Span {
  if (others.length === 0 || isFromFormat1(node)) return node.span;
  const fits = ({ facts: told }: Span): boolean =>
    told.price?.rates !== undefined && told.serviceTier === facts.serviceTier;
  return [node, ...others].map(({ span }) => span).find(fits) ?? node.span;
}

/** Where its counts have changed since it was priced, it is priced again at its frozen rates. */
function frozenPrice({ facts: { price, usage } }: Span, told: SpanFacts, request: PriceRequest): Price | undefined {
  if (!price?.rates) return price;
  const pricedUsage = price.usage ?? usage ?? told.usage;
  return pricedUsage === told.usage ? price : priceAt(price.rates, request);
}

/** The sender's cost, else ours. With ours, `usage` is the counts that it is for. */
export function priceOfRequest(told: SpanRequest, reprice: Repricer | undefined, newPrices: NewSpanPrice[]): Price {
  const { facts } = told;
  if (facts.reportedCost !== undefined) return { cost: facts.reportedCost, rates: SENDERS };
  // A span that took its wrapper's usage gives it back, price and all, when a sibling arrives with its own.
  const request = priceRequestOf(told.node.span, facts);
  if (!request) return NO_PRICE;

  const span = spanWithPrice(told);
  const frozen = frozenPrice(span, facts, request);
  const fresh = reprice?.(request, frozen);
  if (fresh) {
    const price = facts.usage === span.facts.usage ? fresh : { ...fresh, usage: request.usage };
    newPrices.push({ span, price, attemptId: told.node.span.spanId, costBefore: frozen?.cost });
  }
  const { cost, rates } = fresh ?? frozen ?? NO_PRICE;
  return rates ? { cost, rates, usage: request.usage } : NO_PRICE;
}
