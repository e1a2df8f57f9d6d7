import type { Rates } from '../model/usage.ts';

export interface RateQuery {
  provider: string | undefined;
  model: string;
  /** Absent for the standard tier. */
  serviceTier: string | undefined;
  atMs: number;
  inputTokens: number;
}

export type RateSource = (query: RateQuery) => Rates | undefined;

const STANDARD_TIERS = new Set(['default', 'auto', 'standard', 'normal', 'on_demand']);

export function specialTier(tier: string | undefined): string | undefined {
  const name = tier?.toLowerCase();
  return name === undefined || STANDARD_TIERS.has(name) ? undefined : name;
}
