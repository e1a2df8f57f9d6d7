import * as z from 'zod';
import * as field from './fields.ts';

const count = field.tokens.optional();
const rate = field.moneyText.optional();

/** Input includes the cached tokens and output the reasoning. A count that is absent was not reported. */
export const usageSchema = z.object({
  input: count,
  output: count,
  cacheRead: count,
  cacheWrite: count,
  reasoning: count,
  /** Of `cacheWrite`. */
  cacheWrite1h: count,
  /** `cacheWrite` may be of either lifetime, where otherwise the shorter is taken. */
  eitherLifetime: z.literal(true).optional(),
  audioInput: count,
  audioOutput: count,
  imageInput: count,
  imageOutput: count,
  webSearches: count,
  /** The cache counts that the emitter is known to send, so that one of them that is absent is zero. */
  cacheCounts: z.enum(['all', 'reads']).optional(),
  /** Some tokens are known to be in no count. */
  incomplete: z.literal(true).optional(),
});

/** Dollars per million tokens, as exact decimal text. */
export const ratesSchema = z.object({
  source: field.label.optional(),
  input: rate,
  output: rate,
  cacheRead: rate,
  cacheWrite: rate,
  cacheWrite1h: rate,
  reasoning: rate,
  audioInput: rate,
  audioOutput: rate,
  imageInput: rate,
  imageOutput: rate,
  videoInput: rate,
  videoOutput: rate,
  kiloRequests: rate,
  kiloSearches: rate,
});

/** What was frozen for a request. It is empty when no price was found, and lacks `cost` when a side is missing. */
export const priceSchema = z.object({
  cost: rate,
  rates: ratesSchema.optional(),
  /** The counts that `cost` is for, where they were not the span's own. */
  usage: usageSchema.optional(),
});

export type Usage = z.output<typeof usageSchema>;
export type Rates = z.output<typeof ratesSchema>;
export type Price = z.output<typeof priceSchema>;
