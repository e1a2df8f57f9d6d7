// The least and the most that one request can have cost.
import { type CostRange, emptyRange, openRange, REASON, UNBOUNDED } from '../model/cost.ts';
import type { Money } from '../model/money.ts';
import { outcomeOf, saysCutOff } from '../model/outcome.ts';
import type { Attempt, MeteredRequest, Receipt } from '../model/records.ts';
import type { Rates, Usage } from '../model/usage.ts';
import { amountOf, charge, lacksInput, lacksOutput, MILLION, uncachedInput } from './charge.ts';

// No provider caches a shorter prompt.
const SHORTEST_CACHED_INPUT = 1024;

type MaybeRate = string | undefined | false;

/** How far `tokens` can move a cost when they are charged at one of `others` in place of `rate`. */
function swing(tokens: number, rate: string | undefined, others: readonly MaybeRate[]): { down: Money; up: Money } {
  let [down, up] = [0n, 0n];
  for (const other of others) {
    if (!other || rate === undefined) continue;
    const difference = BigInt(tokens) * (amountOf(other) - amountOf(rate));
    if (-difference > down) down = -difference;
    if (difference > up) up = difference;
  }
  return { down: (down + MILLION - 1n) / MILLION, up: (up + MILLION - 1n) / MILLION };
}

/** The rates that the uncached input could have had without the emitter saying so. */
function unreportedCacheRates(rates: Rates, { input = 0, cacheRead, cacheWrite, cacheCounts }: Usage): MaybeRate[] {
  if (input < SHORTEST_CACHED_INPUT || cacheCounts === 'all') return [];
  const sendsReads = cacheCounts === 'reads' || cacheRead !== undefined || cacheWrite !== undefined;
  const sendsWrites = cacheWrite !== undefined || (cacheRead !== undefined && cacheCounts !== 'reads');
  return [!sendsReads && rates.cacheRead, !sendsWrites && rates.cacheWrite];
}

/** What a model that charges more for images, audio or video could have added to the price of text. */
function unreportedMedia(rates: Rates, usage: Usage): Money {
  if (usage.audioOutput !== undefined || usage.imageOutput !== undefined) return 0n;
  const output = Math.max((usage.output ?? 0) - (usage.reasoning ?? 0), 0);
  const { up } = swing(output, rates.output, [rates.audioOutput, rates.imageOutput, rates.videoOutput]);
  if (up === 0n || usage.audioInput !== undefined || usage.imageInput !== undefined) return up;
  return up + swing(uncachedInput(usage), rates.input, [rates.audioInput, rates.imageInput, rates.videoInput]).up;
}

function rangeAtRates(cost: Money | null, rates: Rates, usage: Usage): CostRange {
  const known = cost ?? charge(rates, usage) ?? 0n;
  const cache = swing(uncachedInput(usage), rates.input, unreportedCacheRates(rates, usage));
  if (usage.eitherLifetime)
    cache.up += swing(usage.cacheWrite ?? 0, rates.cacheWrite ?? rates.input, [rates.cacheWrite1h]).up;
  const media = unreportedMedia(rates, usage);
  const isIncomplete = usage.incomplete || lacksInput(rates, usage) || lacksOutput(rates, usage);
  const reasons =
    (cache.down + cache.up > 0n ? REASON.CACHE_NOT_REPORTED : 0) |
    (media > 0n ? REASON.MEDIA_NOT_REPORTED : 0) |
    (usage.webSearches && rates.kiloSearches === undefined ? REASON.NO_PRICE : 0) |
    (isIncomplete ? REASON.USAGE_INCOMPLETE : 0);
  const isUnbounded = (reasons & UNBOUNDED) !== 0;
  return {
    cost,
    atLeast: known > cache.down ? known - cache.down : 0n,
    atMost: isUnbounded ? 0n : known + cache.up + media,
    reasons,
    unboundedParts: Number(isUnbounded),
  };
}

/** For a request that we did not price. `wasRefused`: it failed, and not because the caller gave up. */
function rangeAsSent(request: MeteredRequest, wasRefused: boolean): CostRange {
  const { cost, inputTokens, outputTokens, cacheReadInputTokens, cacheWriteInputTokens } = request;
  if (cost !== null) return { cost, atLeast: cost, atMost: cost, reasons: 0, unboundedParts: 0 };
  if (inputTokens || outputTokens || cacheReadInputTokens || cacheWriteInputTokens) return openRange(REASON.NO_PRICE);
  return wasRefused ? emptyRange() : openRange(REASON.USAGE_MISSING);
}

export function rangeOfAttempt(attempt: Attempt): CostRange {
  const { usage, rates, cutOff, errorClass, reasoningTokens } = attempt.details;
  if (attempt.details.copy) return emptyRange();
  if (usage && rates) return rangeAtRates(attempt.cost, rates, usage);
  if (reasoningTokens && attempt.cost === null) return openRange(REASON.NO_PRICE);
  return rangeAsSent(attempt, outcomeOf(attempt.status) === 'ERROR' && !cutOff && !saysCutOff(errorClass));
}

export const rangeOfReceipt = (receipt: Receipt): CostRange =>
  receipt.details.simulated ? { ...emptyRange(), cost: 0n } : rangeAsSent(receipt, receipt.status === 'ERROR');
