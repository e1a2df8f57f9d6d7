import type { Grain } from './grains.ts';

/** A range of Unix microseconds whose sums are added to those of a stretch, or taken from them. */
export interface Tile {
  stretch: number;
  sign: number;
  from: bigint;
  to: bigint;
  /** Null where it lies within the finest grain, so that the rows themselves are read. */
  grain: Grain | null;
}

function nearestEdge({ boundsOf }: Grain, instant: bigint): bigint {
  const millis = Number(instant / 1000n);
  const [start, end] = boundsOf(millis);
  return BigInt(millis - start <= end - millis ? start : end) * 1000n;
}

const distance = (left: bigint, right: bigint): bigint => (left < right ? right - left : left - right);

/**
 * Makes up a range from the coarsest grains that fit. Its ends go to the nearest edge, also outwards: a month in Paris is
 * a month in UTC with an hour added and an hour taken away.
 */
export function tilesOver(from: bigint, to: bigint, grains: readonly Grain[], stretch = 1, sign = 1): Tile[] {
  if (from === to) return [];
  if (from > to) return tilesOver(to, from, grains, stretch, -sign);
  const [grain, ...finer] = grains;
  if (!grain) return [{ stretch, sign, from, to, grain: null }];
  const [start, end] = [nearestEdge(grain, from), nearestEdge(grain, to)];
  if (distance(from, start) + distance(end, to) >= to - from) return tilesOver(from, to, finer, stretch, sign);
  return [
    { stretch, sign, from: start, to: end, grain },
    ...tilesOver(from, start, finer, stretch, sign),
    ...tilesOver(end, to, finer, stretch, sign),
  ];
}
