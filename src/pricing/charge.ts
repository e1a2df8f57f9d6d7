import { MONEY_LIMIT, type Money, parseMoney } from '../model/money.ts';
import type { Rates, Usage } from '../model/usage.ts';

export const MILLION = 1_000_000n;

const MAX_REMEMBERED = 1000;
const parsedRates = new Map<string, Money>();

export function amountOf(rate: string): Money {
  let amount = parsedRates.get(rate);
  if (amount === undefined) {
    if (parsedRates.size >= MAX_REMEMBERED) parsedRates.clear();
    amount = parseMoney(rate) as Money;
    parsedRates.set(rate, amount);
  }
  return amount;
}

/** The input that no cache is known to have served or stored. */
export const uncachedInput = ({ input = 0, cacheRead = 0, cacheWrite = 0 }: Usage): number =>
  Math.max(input - cacheRead - cacheWrite, 0);

/** Exact, and rounded once. Null where there are tokens of a kind that has no rate. */
export function charge(rates: Rates, usage: Usage): Money | null {
  let millionths = 0n;
  let lacksRate = false;
  const add = (tokens: number, rate: string | undefined): void => {
    if (tokens === 0) return;
    if (rate === undefined) lacksRate = true;
    else millionths += BigInt(tokens) * amountOf(rate);
  };
  /** Charges the parts that have rates of their own, and the rest of `total` at `rate`. */
  const addWithParts = (total: number, rate: string | undefined, parts: (keyof Usage & keyof Rates)[]): void => {
    let rest = total;
    for (const part of parts) {
      const tokens = Math.min(usage[part] ?? 0, rest);
      add(tokens, rates[part] ?? rate);
      rest -= tokens;
    }
    add(rest, rate);
  };

  addWithParts(uncachedInput(usage), rates.input, ['audioInput', 'imageInput']);
  add(usage.cacheRead ?? 0, rates.cacheRead ?? rates.input);
  addWithParts(usage.cacheWrite ?? 0, rates.cacheWrite ?? rates.input, ['cacheWrite1h']);
  addWithParts(usage.output ?? 0, rates.output, ['audioOutput', 'imageOutput', 'reasoning']);
  add(1000, rates.kiloRequests ?? '0');
  add(1000 * (usage.webSearches ?? 0), rates.kiloSearches ?? '0');

  const cost = (millionths + MILLION / 2n) / MILLION;
  return lacksRate || cost >= MONEY_LIMIT ? null : cost;
}

const isCharged = (rate: string | undefined): boolean => rate !== undefined && rate !== '0';

export const lacksInput = (rates: Rates, usage: Usage): boolean => usage.input === undefined && isCharged(rates.input);

export const lacksOutput = (rates: Rates, usage: Usage): boolean =>
  usage.output === undefined && isCharged(rates.output);
