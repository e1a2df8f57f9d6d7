// Decides what a report reads: which roll-up, over which tiles, and which ragged ends of the rows themselves.
import { sql } from 'kysely';
import { unique } from '../../model/collections.ts';
import { END_OF_9999, earlier, type Instant, later, MICROS_PER_DAY } from '../../model/instant.ts';
import { type Period, stretchesOver } from '../../model/periods.ts';
import type { Meter } from '../../model/records.ts';
import { allOf, type Maybe, type TimeRange, when, within } from '../conditions.ts';
import type { ProjectDb, Sql } from '../project-db.ts';
import { findBusyDays, isFine } from '../rollups/busy-days.ts';
import { DAY, type Grain, MONTH, ROLLUPS, SPREAD } from '../rollups/grains.ts';
import { type Choice, isAmong } from '../rollups/holders.ts';
import { IS_OF_ATTRIBUTE, spreadsOf } from '../rollups/spreads.ts';
import { deltasOf, rollupsOf, type Subject } from '../rollups/subjects.ts';
import { type Tile, tilesOver } from '../rollups/tiles.ts';

export type GroupKey = { key: string } | { period: Period } | { attribute: string };

export interface ReportRequest extends TimeRange {
  subject: Subject;
  groupBy: readonly GroupKey[];
  timeZone: string;
  /** For some of the subject's keys, the values that match. */
  keys: Record<string, readonly string[]>;
  /** One for each name. */
  attributes: readonly Choice[];
  /** The subject's rows after conditions that no roll-up knows of. */
  narrowed?: Sql | undefined;
  /** No roll-up may be read. */
  isScan?: boolean;
  /** The meter whose gaps fall into the sums. */
  gaps?: Meter;
}

export const keysGiven = (keys: Record<string, Maybe<string | readonly string[]>>): ReportRequest['keys'] =>
  Object.fromEntries(Object.entries(keys).flatMap(([key, values]) => when(values, (given) => [key, [given].flat()])));

/**
 * A confined reader has only its pair's roll-ups of requests, and none of turns or tools, which it sees by session. Asking
 * for the pair changes no sum, and leads the plan to those roll-ups.
 */
export function requestWithin({ confinement }: ProjectDb, request: ReportRequest): ReportRequest {
  if (!confinement) return request;
  if (!request.subject.name.endsWith('_requests')) return { ...request, isScan: true };
  const implied = confinement.only.map(({ name, value }) => ({ name, values: [value] }));
  const isMissing = ({ name }: Choice): boolean => !request.attributes.some((asked) => asked.name === name);
  return { ...request, attributes: [...request.attributes, ...implied.filter(isMissing)] };
}

export interface ReportPlan {
  /** Where each stretch starts, and for each period of the grouping, each stretch's number. */
  starts: Instant[];
  numbers: Map<Period, bigint[]>;
  /** Absent where the rows are scanned. */
  rollup?: { level: number; name: string; tiles: Tile[] };
}

export const boundsOf = ({ from, to }: TimeRange): { from: Instant; to: Instant } => ({
  from: from ?? 0n,
  to: to ?? END_OF_9999,
});

const periodsOf = ({ groupBy }: ReportRequest): Period[] =>
  unique(groupBy.flatMap((each) => ('period' in each ? each.period : [])));
export const groupedKeysOf = ({ groupBy }: ReportRequest): string[] =>
  unique(groupBy.flatMap((each) => ('key' in each ? each.key : [])));
export const groupedNamesOf = ({ groupBy }: ReportRequest): string[] =>
  unique(groupBy.flatMap((each) => ('attribute' in each ? each.attribute : [])));

const dayOf = (instant: Instant): Instant => instant - (instant % MICROS_PER_DAY);

/** The UTC days with anything in them, as Unix milliseconds. Only those are cut into periods, however wide the range. */
function daysWithData(db: ProjectDb, request: ReportRequest): Sql {
  const { subject, gaps } = request;
  const { from, to } = boundsOf(request);
  const range = { from: dayOf(from), to };
  const daysOf = (rows: Sql, column: string, ...conditions: Sql[]): Sql =>
    sql`select ${sql.raw(DAY.startOf(column))} / 1000 from ${rows} where ${allOf(within(column, range), conditions)}`;
  const sources = [
    daysOf(db.rowsOf(rollupsOf(subject)), 'start', sql`name = '' and level = 0 and grain = ${sql.lit(DAY.id)}`),
    daysOf(db.rowsOf(deltasOf(subject)), `"${subject.time}"`),
    ...(gaps ? [daysOf(db.rowsOf('gaps'), 'at')] : []),
  ];
  return sql`to_json(array(${sql.join(sources, sql` union `)} order by 1))`;
}

function rollupFor(request: ReportRequest): { level: number; name: string } | undefined {
  const { subject, attributes, narrowed, isScan } = request;
  const keys = [...groupedKeysOf(request), ...Object.keys(request.keys)];
  const level = subject.levels.findIndex((kept: string[]) => keys.every((key) => kept.includes(key)));
  const grouped = groupedNamesOf(request);
  const names = unique([...grouped, ...attributes.map(({ name }) => name)]);
  // A turn with two of the values is in the roll-up of each.
  const countsTwice = subject.holder === 'tags' && grouped.length === 0 && (attributes[0]?.values.length ?? 0) > 1;
  if (narrowed || isScan || level < 0 || names.length > 1 || names[0] === '' || countsTwice) return undefined;
  return { level, name: names[0] ?? '' };
}

const lengthOf = (ranges: readonly { from: Instant; to: Instant }[]): bigint =>
  ranges.reduce((sum, { from, to }) => sum + to - from, 0n);

/** Makes up the ends that lie in busy days from the finer grains. */
async function refined(db: ProjectDb, subject: Subject, tiles: Tile[], fine: readonly Grain[]): Promise<Tile[]> {
  if (fine.length === 0) return tiles;
  const daysOf = ({ grain, from, to }: Tile): Instant[] => (grain ? [] : [dayOf(from), dayOf(to - 1n)]);
  const busy = await findBusyDays(db, subject, unique(tiles.flatMap(daysOf)));
  return tiles.flatMap((tile) =>
    !tile.grain && daysOf(tile).every((day) => busy.has(day))
      ? tilesOver(tile.from, tile.to, fine, tile.stretch, tile.sign)
      : tile,
  );
}

/** Whether the filter's attribute has fewer rows in all than that share of the range has. Its index is then quicker. */
async function isRarerThan(db: ProjectDb, request: ReportRequest, share: number): Promise<boolean> {
  const [choice] = request.attributes;
  if (!choice) return false;
  const countOf = ({ id }: Grain, ...conditions: Sql[]): Sql => sql`(
    select coalesce(sum(count), 0) from ${db.rowsOf(rollupsOf(request.subject))}
    where level = 0 and grain = ${sql.lit(id)} and ${allOf(conditions)})`;
  const ofChoice = countOf(MONTH, sql`name = ${choice.name}`, IS_OF_ATTRIBUTE, isAmong('value', choice.values));
  const ofRange = countOf(DAY, sql`name = ''`, ...within('start', request));
  const [found] = await db.run(sql<{ isRarer: boolean }>`select ${ofChoice} < ${ofRange} * ${share} as "isRarer"`);
  return found?.isRarer === true;
}

// So few ragged ends get a scan each, which the planner can lead through the index of a rare attribute.
export const FEW_ENDS = 2;
// With more, a filter's attribute is looked up set by set, and a row takes about so many times as long as in a scan.
const LOOKUP_COST = 3;

export async function planReport(db: ProjectDb, request: ReportRequest): Promise<ReportPlan> {
  const [periods, rollup, whole] = [periodsOf(request), rollupFor(request), boundsOf(request)];
  const survey = sql<{ days: number[]; spread: number | null }>`
    select ${periods.length > 0 ? daysWithData(db, request) : sql`null`} as days,
      (select spread from ${spreadsOf(db, request.subject)} and name = ${rollup?.name ?? ''}) as spread`;
  const [known] = periods.length > 0 || rollup?.name ? await db.run(survey, { prepare: true }) : [];
  const cut = known?.days
    ? stretchesOver(known.days, periods, request.timeZone).map(({ from, to, numbers }) => ({
        from: later(whole.from, BigInt(from) * 1000n),
        to: earlier(whole.to, BigInt(to) * 1000n),
        numbers,
      }))
    : [{ ...whole, numbers: [] }];
  const stretches = cut.filter(({ from, to }) => from < to);
  const plan = {
    starts: stretches.map(({ from }) => from),
    numbers: new Map(periods.map((period, at) => [period, stretches.map(({ numbers }) => numbers[at] as bigint)])),
  };
  if (!rollup) return plan;

  const spread = known?.spread ?? SPREAD.few;
  const grains: Grain[] = ROLLUPS.filter(
    ({ level, byValue }) => level === rollup.level && (rollup.name === '' || spread <= byValue),
  ).map(({ grain }) => grain);
  const coarse = grains.filter((grain) => !isFine(grain));
  const ofDays = stretches.flatMap(({ from, to }, index) => tilesOver(from, to, coarse, index + 1));
  const tiles = await refined(db, request.subject, ofDays, grains.filter(isFine));
  const ends = tiles.filter(({ grain }) => !grain);
  const costOfRow = request.attributes.length > 0 && ends.length > FEW_ENDS ? LOOKUP_COST : 1;
  const shareOfScan = (costOfRow * Number(lengthOf(ends))) / Number(lengthOf(stretches));
  const savesWork = shareOfScan === 0 || (shareOfScan < 1 && !(await isRarerThan(db, request, shareOfScan)));
  return savesWork ? { ...plan, rollup: { ...rollup, tiles } } : plan;
}
