/** Each bin of a histogram of times is this much wider than the last, so its middle is within 2% of all that it holds. */
export const BIN_RATIO = 1.039;

/** Bin 1 starts here and bin -1 ends here. Bin 0 holds the times that are zero. */
export const PIVOT_MS = 1000;

export type Histogram = readonly (readonly [bin: number, count: number])[];

export interface Percentiles {
  count: number;
  p50: number;
  p90: number;
  p95: number;
  p99: number;
}

function middleOf(bin: number): number {
  if (bin === 0) return 0;
  const start = PIVOT_MS * BIN_RATIO ** (bin > 0 ? bin - 1 : bin);
  return Number(((2 * start * BIN_RATIO) / (1 + BIN_RATIO)).toPrecision(4));
}

/** By nearest rank. Null for an empty histogram. */
export function percentilesOf(histogram: Histogram): Percentiles | null {
  const bins = histogram.map(([bin, count]) => ({ millis: middleOf(bin), count }));
  bins.sort((left, right) => left.millis - right.millis);
  const count = bins.reduce((sum, bin) => sum + bin.count, 0);
  const at = (percent: number): number => {
    let left = Math.ceil((count * percent) / 100);
    for (const bin of bins) {
      left -= bin.count;
      if (left <= 0) return bin.millis;
    }
    return 0;
  };
  return count === 0 ? null : { count, p50: at(50), p90: at(90), p95: at(95), p99: at(99) };
}
