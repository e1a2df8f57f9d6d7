import type { JsonObject } from '../../model/fields.ts';
import { formatMoney } from '../../model/money.ts';

export interface Model {
  providerId: string;
  modelId: string;
  msPerToken: number;
  /** For a million tokens. Absent for a model with no known price. */
  cents?: { input: number; output: number; cacheRead: number; cacheWrite: number };
}

/** Of a request's input tokens. */
export interface Cache {
  read: number;
  written: number;
}

export const SONNET: Model = {
  providerId: 'anthropic',
  modelId: 'claude-sonnet-4-5',
  msPerToken: 6,
  cents: { input: 300, output: 1500, cacheRead: 30, cacheWrite: 375 },
};

export const HAIKU: Model = {
  providerId: 'anthropic',
  modelId: 'claude-haiku-4-5',
  msPerToken: 3,
  cents: { input: 100, output: 500, cacheRead: 10, cacheWrite: 125 },
};

export const MINI: Model = {
  providerId: 'openai',
  modelId: 'gpt-4o-mini',
  msPerToken: 6,
  cents: { input: 15, output: 60, cacheRead: 7.5, cacheWrite: 15 },
};

export const IN_HOUSE: Model = { providerId: 'in-house', modelId: 'coder-32b', msPerToken: 6 };

/** The fields in which a runtime states an attempt's cost. */
export function priceOf(model: Model, input: number, output: number, cache?: Cache): JsonObject {
  const { providerId, modelId, cents } = model;
  if (!cents) return { costBasis: 'unpriced' };
  const { read = 0, written = 0 } = cache ?? {};
  const microcents =
    (input - read - written) * cents.input +
    read * cents.cacheRead +
    written * cents.cacheWrite +
    output * cents.output;
  return {
    costBasis: 'priced',
    costUsd: formatMoney(BigInt(microcents * 10_000)),
    pricingRates: {
      modelKey: `${providerId}:${modelId}`,
      inputUsdPer1M: cents.input / 100,
      outputUsdPer1M: cents.output / 100,
      cacheReadUsdPer1M: cents.cacheRead / 100,
      cacheWriteUsdPer1M: cents.cacheWrite / 100,
    },
  };
}
