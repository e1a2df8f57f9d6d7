import { readFileSync } from 'node:fs';
import * as z from 'zod';
import { pushTo } from '../model/collections.ts';
import * as field from '../model/fields.ts';
import { Invalid, isObject, parseWith } from '../model/fields.ts';
import { parseInstant, toMillis } from '../model/instant.ts';
import { cleanLabel } from '../model/text.ts';
import type { Rates } from '../model/usage.ts';
import { type RateSource, specialTier } from './rate-query.ts';

export class PriceFileError extends Error {}

const name = z.string().trim().min(1).toLowerCase();
const startOf = (text: string): bigint | null => parseInstant(text) ?? parseInstant(`${text}T00:00`);

const entrySchema = z.strictObject({
  model: name,
  provider: name.optional(),
  aliases: z.array(name).default([]),
  from: field.converted(z.string(), startOf, 'must be a date such as 2026-03-01, or a date and time').optional(),
  serviceTier: name.optional(),
  aboveInputTokens: field.tokens.optional(),
  free: z.boolean().default(false),
  inputUsdPerMillion: field.moneyText.optional(),
  outputUsdPerMillion: field.moneyText.optional(),
  cacheReadUsdPerMillion: field.moneyText.optional(),
  cacheWriteUsdPerMillion: field.moneyText.optional(),
  cacheWrite1hUsdPerMillion: field.moneyText.optional(),
  audioInputUsdPerMillion: field.moneyText.optional(),
  audioOutputUsdPerMillion: field.moneyText.optional(),
  imageInputUsdPerMillion: field.moneyText.optional(),
  imageOutputUsdPerMillion: field.moneyText.optional(),
  webSearchUsdPerThousand: field.moneyText.optional(),
  note: z.string().optional(),
});

interface Entry {
  number: number;
  provider: string | undefined;
  serviceTier: string | undefined;
  fromMs: number;
  aboveInputTokens: number;
  rates: Rates;
}

function ratesOf(entry: z.output<typeof entrySchema>): Rates | Invalid {
  const source = cleanLabel(
    `price-file:${entry.provider ?? '*'}/${entry.model}${entry.serviceTier ? `@${entry.serviceTier}` : ''}`,
  );
  const rates = {
    input: entry.inputUsdPerMillion,
    output: entry.outputUsdPerMillion,
    cacheRead: entry.cacheReadUsdPerMillion,
    cacheWrite: entry.cacheWriteUsdPerMillion,
    cacheWrite1h: entry.cacheWrite1hUsdPerMillion,
    audioInput: entry.audioInputUsdPerMillion,
    audioOutput: entry.audioOutputUsdPerMillion,
    imageInput: entry.imageInputUsdPerMillion,
    imageOutput: entry.imageOutputUsdPerMillion,
    kiloSearches: entry.webSearchUsdPerThousand,
  };
  const charges = Object.values(rates).some((rate) => Number(rate) > 0);
  if (entry.free)
    return charges
      ? new Invalid('free', 'cannot stand beside rates')
      : { source, input: '0', output: '0', kiloSearches: '0' };
  if (rates.input === undefined) return new Invalid('inputUsdPerMillion', 'is required, unless "free" is true');
  return charges ? { source, ...rates } : new Invalid('', 'every rate is 0; if the model is free, say "free": true');
}

const sameScope = (left: Entry, right: Entry): boolean =>
  (['provider', 'serviceTier', 'fromMs', 'aboveInputTokens'] as const).every((key) => left[key] === right[key]);

/** The entry for one provider wins over one for any; then the latest date; then the highest threshold. */
const mostSpecificFirst = (left: Entry, right: Entry): number =>
  Number(right.provider !== undefined) - Number(left.provider !== undefined) ||
  right.fromMs - left.fromMs ||
  right.aboveInputTokens - left.aboveInputTokens;

function addEntry(byModel: Map<string, Entry[]>, input: unknown, number: number): Invalid | undefined {
  const read = parseWith(entrySchema, input);
  if (read instanceof Invalid) return read;
  const rates = ratesOf(read);
  if (rates instanceof Invalid) return rates;
  const entry: Entry = {
    number,
    provider: read.provider,
    serviceTier: specialTier(read.serviceTier),
    fromMs: toMillis(read.from ?? 0n),
    aboveInputTokens: read.aboveInputTokens ?? -1,
    rates,
  };
  for (const model of new Set([read.model, ...read.aliases])) {
    const twin = byModel.get(model)?.find((other) => sameScope(other, entry));
    if (twin) return new Invalid('', `entry ${twin.number} already prices ${model} from the same date`);
    pushTo(byModel, model, entry);
  }
}

export function readPriceFile(path: string): RateSource {
  const refuse = (cause: string): never => {
    throw new PriceFileError(`Price file ${path}: ${cause}`);
  };
  let file: unknown;
  try {
    file = JSON.parse(new TextDecoder().decode(readFileSync(path)));
  } catch (error) {
    refuse(error instanceof SyntaxError ? `is not JSON in UTF-8 (${error.message})` : (error as Error).message);
  }
  const entries =
    isObject(file) && Array.isArray(file.models) ? file.models : refuse('must be an object with a "models" array');

  const byModel = new Map<string, Entry[]>();
  entries.forEach((input: unknown, index) => {
    const invalid = addEntry(byModel, input, index + 1);
    const model = isObject(input) && typeof input.model === 'string' ? ` (${input.model})` : '';
    if (invalid) refuse(`entry ${index + 1}${model}: ${invalid.message}`);
  });
  for (const candidates of byModel.values()) candidates.sort(mostSpecificFirst);

  return (query) =>
    byModel
      .get(query.model.toLowerCase())
      ?.find(
        (entry) =>
          (entry.provider === undefined || entry.provider === query.provider) &&
          entry.serviceTier === query.serviceTier &&
          entry.fromMs <= query.atMs &&
          query.inputTokens > entry.aboveInputTokens,
      )?.rates;
}
