import { toMillis } from '../model/instant.ts';
import type { Price, Rates } from '../model/usage.ts';
import { type ModelName, namesToTry } from './model-names.ts';
import { NO_PRICE, type PriceRequest, priceAt } from './price.ts';
import { readPriceFile } from './price-file.ts';
import { type RateSource, specialTier } from './rate-query.ts';

/** Prices a request by the operator's file, else by the public catalogue. */
export class PriceBook {
  readonly #file: RateSource | undefined;
  #catalogue: RateSource | undefined;

  /** Throws `PriceFileError` for a bad file. */
  constructor(priceFile?: string) {
    this.#file = priceFile === undefined ? undefined : readPriceFile(priceFile);
  }

  /** The catalogue is a megabyte of data, so it is loaded only where something is to be priced. */
  async load(): Promise<void> {
    this.#catalogue ??= (await import('./catalogue.ts')).catalogueRates;
  }

  readonly priceOf = (request: PriceRequest): Price => {
    const { usage, provider, model } = request;
    if (!this.#catalogue) throw new Error('PriceBook.load must finish before anything is priced');
    if (model === undefined || !(usage.input || usage.output)) return NO_PRICE;
    const [serviceTier, atMs] = [specialTier(request.serviceTier), toMillis(request.startedAt)];
    const inputTokens = usage.input ?? 0;
    const firstRates = (source: RateSource, names: readonly ModelName[]): Rates | undefined =>
      names.reduce<Rates | undefined>(
        (found, name) =>
          found ?? source({ provider: name.provider, model: name.model, serviceTier, atMs, inputTokens }),
        undefined,
      );
    const names = namesToTry(provider, model);
    const rates =
      (this.#file && firstRates(this.#file, [{ provider, model }, ...names])) ?? firstRates(this.#catalogue, names);
    return rates ? priceAt(rates, request) : NO_PRICE;
  };
}
