import type { AppendResult } from '../../write/intake.ts';

const COUNTS = ['accepted', 'duplicates', 'skipped', 'rejected'] as const;

type Counts = Pick<AppendResult, (typeof COUNTS)[number]>;

export function addCounts(sum: Counts, more: Counts): void {
  for (const count of COUNTS) sum[count] += more[count];
}

export const hasCounts = (counts: Counts): boolean => COUNTS.some((count) => counts[count] > 0);
