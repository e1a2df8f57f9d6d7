import { calcPrice, type ModelInfo, type ModelPrice, type PriceCalculation } from '@pydantic/genai-prices';
import { formatMoney, parseMoney } from '../model/money.ts';
import { DAY_MS } from '../model/periods.ts';
import type { Rates } from '../model/usage.ts';
import type { RateQuery, RateSource } from './rate-query.ts';

// The library finds the entry and its rates. Its own sums are floats, so they are never used.

const MAX_REMEMBERED = 5000;

const RATE_KEYS: Record<Exclude<keyof Rates, 'source'>, string> = {
  input: 'input_mtok',
  output: 'output_mtok',
  cacheRead: 'cache_read_mtok',
  cacheWrite: 'cache_write_mtok',
  cacheWrite1h: 'cache_write_1h_mtok',
  reasoning: 'output_reasoning_mtok',
  audioInput: 'input_audio_mtok',
  audioOutput: 'output_audio_mtok',
  imageInput: 'input_image_mtok',
  imageOutput: 'output_image_mtok',
  videoInput: 'input_video_mtok',
  videoOutput: 'output_video_mtok',
  kiloRequests: 'requests_kcount',
  kiloSearches: 'web_searches_kcount',
};

interface Match {
  /** Highest threshold first. A long-context tier applies to the whole request. */
  tiers: { aboveInputTokens: number; rates: Rates }[];
  variesByHour: boolean;
}

function tiersOf(source: string, prices: ModelPrice): Match['tiers'] {
  const thresholds = Object.values(prices).flatMap((price) =>
    typeof price === 'object' ? price.tiers.map((tier) => tier.start) : [],
  );
  return [...new Set([-1, ...thresholds])]
    .sort((left, right) => right - left)
    .map((aboveInputTokens) => {
      const rates: Rates = { source };
      for (const [name, key] of Object.entries(RATE_KEYS)) {
        const price = prices[key];
        const reached = typeof price === 'object' ? price.tiers.filter((tier) => tier.start <= aboveInputTokens) : [];
        const [highest] = reached.sort((left, right) => right.start - left.start);
        const amount = parseMoney(highest?.price ?? (typeof price === 'object' ? price.base : price) ?? '');
        if (amount !== null) rates[name as keyof Rates] = formatMoney(amount);
      }
      return { aboveInputTokens, rates };
    });
}

// What we call a tier, the catalogue files under one of these, by provider.
const TIER_KEYS = ['service_tier', 'processing', 'speed'];

/** The library answers an unknown tier with the standard rates, which would be a guess. */
function hasTier({ model, provider }: PriceCalculation, { serviceTier, atMs }: RateQuery): boolean {
  const isInForce = (variant: NonNullable<ModelInfo['price_variants']>[number]): boolean =>
    TIER_KEYS.some((key) => variant.when[key] === serviceTier) &&
    (variant.constraint?.type !== 'start_date' || Date.parse(variant.constraint.start_date) <= atMs);
  return provider.models.includes(model) && (model.price_variants?.some(isInForce) ?? false);
}

function findMatch(query: RateQuery): Match | null {
  const { model, provider: providerId, serviceTier } = query;
  const priceContext =
    serviceTier === undefined ? undefined : Object.fromEntries(TIER_KEYS.map((key) => [key, serviceTier]));
  const found = calcPrice({}, model, { providerId, priceContext, timestamp: new Date(query.atMs) });
  if (!found || (serviceTier !== undefined && !hasTier(found, query))) return null;
  const { prices } = found.model;
  const source = `genai-prices:${found.provider.id}/${found.model.id}${serviceTier ? `@${serviceTier}` : ''}`;
  return {
    tiers: tiersOf(source, found.model_price),
    variesByHour: Array.isArray(prices) && prices.some((period) => period.constraint?.type === 'time_of_date'),
  };
}

const matchesByDay = new Map<string, Match | null>();

function rememberedMatch(query: RateQuery): Match | null {
  const key = `${query.provider}\0${query.model}\0${query.serviceTier}\0${Math.floor(query.atMs / DAY_MS)}`;
  const remembered = matchesByDay.get(key);
  if (remembered !== undefined) return remembered;
  const match = findMatch(query);
  if (matchesByDay.size >= MAX_REMEMBERED) matchesByDay.clear();
  if (!match?.variesByHour) matchesByDay.set(key, match);
  return match;
}

export const catalogueRates: RateSource = (query) => {
  const rates = rememberedMatch(query)?.tiers.find((tier) => query.inputTokens > tier.aboveInputTokens)?.rates;
  // Only the operator can say that a model is free.
  return Number(rates?.input) > 0 || Number(rates?.output) > 0 ? rates : undefined;
};
