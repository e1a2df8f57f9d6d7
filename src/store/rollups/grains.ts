// Which roll-ups there are. Each sums one subject by a span of UTC time, the keys of one level, and at most one attribute.
import { BOUNDS, type Bounds, DAY_MS, every, HOUR_MS } from '../../model/periods.ts';

export interface Grain {
  /** As stored. */
  id: number;
  boundsOf: Bounds;
  /** The same start in SQL, in microseconds. */
  startOf(instant: string): string;
}

const fixed = (id: number, millis: number): Grain => ({
  id,
  boundsOf: every(millis),
  startOf: (instant) => `${instant} / ${millis * 1000} * ${millis * 1000}`,
});

export const QUARTER_HOUR = fixed(0, HOUR_MS / 4);
export const HOUR = fixed(1, HOUR_MS);
export const DAY = fixed(2, DAY_MS);
export const MONTH: Grain = {
  id: 3,
  boundsOf: BOUNDS.MONTH,
  startOf: (instant) =>
    `date_part('epoch', date_trunc('month', date '1970-01-01' + (${instant} / ${DAY_MS * 1000})::int + time '0:00'))::int8 * 1000000`,
};

/** How many values an attribute has had. It only ever rises, and the finer roll-ups of the attribute go as it does. */
export const SPREAD = { few: 0, modest: 1, many: 2 } as const;

export const FEW_VALUES = 20;
/** How many of a subject's attributes are held modest at a time. */
export const MODEST_NAMES = 10;

/** A young store has many customers for its rows, so up to 5,000 pass, unless nearly every row has a value of its own. */
export const isModest = (values: number, rows: number): boolean =>
  values <= Math.max(1000, Math.min(5000, rows * 0.95), rows / 200);

const NEVER = -1;

export interface Rollup {
  level: number;
  grain: Grain;
  /** The widest spread at which it has a row for each value of an attribute. */
  byValue: number;
  /** The same for its row with a null value, which sums all that has the attribute. */
  byName: number;
}

const rollup = (level: number, grain: Grain, byValue = NEVER, byName = byValue): Rollup => ({
  level,
  grain,
  byValue,
  byName,
});

/** Coarsest first. Each also has rows under the empty name, which sum all whatever its attributes. */
export const ROLLUPS: readonly Rollup[] = [
  rollup(0, MONTH, SPREAD.modest, SPREAD.many),
  rollup(0, DAY, SPREAD.modest, SPREAD.many),
  rollup(0, HOUR, SPREAD.few),
  rollup(0, QUARTER_HOUR),
  rollup(1, MONTH, SPREAD.modest),
  rollup(1, DAY, SPREAD.few),
  rollup(1, HOUR),
  rollup(2, MONTH),
  rollup(2, DAY),
];
