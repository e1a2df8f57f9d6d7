import type { Money } from '../model/money.ts';
import type { MeteredRequest } from '../model/records.ts';
import type { Rates } from '../model/usage.ts';
import { charge } from './charge.ts';

/** What the cached tokens would have cost as plain input, less what they did. Writes that nobody reads make it negative. */
export function cacheSavings(request: MeteredRequest, rates: Rates | undefined, cacheWrite1h?: number): Money | null {
  if (rates?.input === undefined) return null;
  const [cacheRead, cacheWrite] = [request.cacheReadInputTokens ?? 0, request.cacheWriteInputTokens ?? 0];
  const input = cacheRead + cacheWrite;
  if (input === 0) return 0n;
  const [plain, cached] = [charge(rates, { input }), charge(rates, { input, cacheRead, cacheWrite, cacheWrite1h })];
  return plain === null || cached === null ? null : plain - cached;
}
