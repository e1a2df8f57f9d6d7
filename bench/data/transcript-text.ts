import { type Random, range } from '../support/random.ts';

const WORDS = `the a of to in is for that with file test error value session request return const function import export
  await string number should when then store query result config path name type index "quoted" {} => () [0] C:\\tmp`.split(
  /\s+/,
);
const POOL_LINES = 20_000;

/** Stretches of prose and of code, with the quotes, line breaks and other characters that make JSON slow to parse. */
export class Filler {
  readonly #random: Random;
  readonly #prose: string;
  readonly #listing: string;

  constructor(random: Random) {
    const lines = range(POOL_LINES).map(() =>
      range(2 + random.below(12))
        .map(() => random.pick(WORDS))
        .join(' '),
    );
    this.#random = random;
    this.#prose = lines.join('\n');
    this.#listing = lines.map((line, index) => `${String(index % 900).padStart(6)}→\t${line}`).join('\n');
  }

  prose(meanLength: number): string {
    return this.#stretch(this.#prose, meanLength);
  }

  /** A file as the Read tool shows it, which is not ASCII. */
  listing(meanLength: number): string {
    return this.#stretch(this.#listing, meanLength);
  }

  #stretch(pool: string, meanLength: number): string {
    const length = Math.min(Math.ceil(meanLength * skewed(this.#random)), pool.length);
    const start = this.#random.below(pool.length - length);
    return pool.slice(start, start + length);
  }
}

/** Exponential, with a mean of 1: most are small and a few are large. */
export const skewed = (random: Random): number => -Math.log((random.below(10_000) + 0.5) / 10_000);
