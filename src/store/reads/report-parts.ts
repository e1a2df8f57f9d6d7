// The parts that a report adds up. Each has the same columns: its stretch, keys, attribute values, measures and gaps.
import { sql } from 'kysely';
import type { Instant } from '../../model/instant.ts';
import { type Columns, firstColumns, given, int8sOf, quoted } from '../bulk.ts';
import { allOf, type Condition, type TimeRange, within } from '../conditions.ts';
import type { ProjectDb, Sql } from '../project-db.ts';
import { HOLDERS, isAmong } from '../rollups/holders.ts';
import { type Measure, sqlTypeOf } from '../rollups/measures.ts';
import { IS_OF_ATTRIBUTE } from '../rollups/spreads.ts';
import { deltasOf, rollupsOf } from '../rollups/subjects.ts';
import type { Tile } from '../rollups/tiles.ts';
import { FEW_ENDS, groupedKeysOf, groupedNamesOf, type ReportPlan, type ReportRequest } from './report-plan.ts';

export interface Report extends ReportPlan {
  db: ProjectDb;
  request: ReportRequest;
  measures: [name: string, measure: Measure][];
}

export const stretchAt = (starts: readonly Instant[], column: string): Sql =>
  starts.length > 1 ? sql`width_bucket(${sql.id(column)}, ${int8sOf(starts)})` : sql`1::int`;

const TILE: Columns<Tile> = {
  stretch: 'int4',
  sign: 'int4',
  from: 'int8',
  to: 'int8',
  grain: ['int2', ({ grain }) => grain?.id],
};

/** What `read` finds in each tile, through an index. */
export const inTiles = (tiles: readonly Tile[], column: string, read: (isInTile: Condition) => Sql): Sql => sql`
  ${given(TILE, tiles)}, lateral (
    ${read(sql`${sql.id(column)} >= given."from" and ${sql.id(column)} < given."to"`)} offset 0) found`;

/** The group with no value is all that there is, less all that has the attribute. */
function rolledUp({ db, request, measures, rollup }: Report, tiles: readonly Tile[]): Sql {
  const { level, name } = rollup as NonNullable<Report['rollup']>;
  const [choice] = request.attributes;
  const rows = (isInTile: Condition, ofName: string, ...conditions: Condition[]): Sql => sql`
    select * from ${db.rowsOf(rollupsOf(request.subject))}
    where name = ${ofName} and level = ${sql.lit(level)} and grain = given.grain and ${allOf(
      [isInTile, ...conditions],
      Object.entries(request.keys).map(([key, values]) => isAmong(`"${key}"`, values)),
    )}`;
  const read = (isInTile: Condition): Sql => {
    if (choice) return rows(isInTile, name, IS_OF_ATTRIBUTE, isAmong('value', choice.values));
    return name === '' ? rows(isInTile, '') : sql`${rows(isInTile, '')} union all ${rows(isInTile, name)}`;
  };
  const weight = name === '' ? 'sign' : `(case when name <> '' and value is null then -sign else sign end)`;
  const columns = [
    'stretch',
    ...groupedKeysOf(request).map((key) => `"${key}"`),
    ...groupedNamesOf(request).map(() => 'value'),
    ...measures.map(([measure]) => `"${measure}" * ${weight}`),
  ];
  return sql`select ${sql.raw(columns.join(', '))}, 0 from ${inTiles(tiles, 'start', read)}`;
}

interface Rows {
  from: Sql;
  stretch: Sql;
  weight?: string;
  /** Absent for rows in tiles, whose number the planner cannot know. Their attributes are looked up one by one. */
  range?: TimeRange;
}

/** Sums by holder first, so that each set of attributes is looked up once however many rows share it. */
function summed({ db, request, measures }: Report, { from, stretch, weight, range }: Rows): Sql {
  const { subject, attributes } = request;
  const [holder, keys, names] = [HOLDERS[subject.holder], groupedKeysOf(request), groupedNamesOf(request)];
  const valuesOf = (name: string): Sql => holder.values(db, name, range ? sql`` : sql`offset 0`);
  const isHeld = names.length > 0 || (!range && attributes.length > 0);
  const groups = [...keys.map((key) => `${subject.keys[key]} as "${key}"`), ...(isHeld ? [`"${subject.holder}"`] : [])];
  const sums = measures.map(
    ([name, measure]) => `sum(${weight ? `${weight} * ` : ''}(${measure.value}))::${sqlTypeOf(measure)} as "${name}"`,
  );
  const where = allOf(
    Object.entries(request.keys).map(([key, values]) => isAmong(subject.keys[key] as string, values)),
    range ? [...within(`"${subject.time}"`, range), ...attributes.map((choice) => holder.carries(db, choice))] : [],
  );
  const joins = names.map((name, index) => sql`left join lateral (${valuesOf(name)}) ${sql.raw(`a${index}`)} on true`);
  const isChosen = attributes.flatMap(({ name, values }) => {
    if (names.includes(name)) return isAmong(`a${names.indexOf(name)}.value`, values);
    return range ? [] : sql`exists (select from (${valuesOf(name)}) own where ${isAmong('value', values)})`;
  });
  const columns = ['stretch', ...keys.map((key) => `"${key}"`), ...names.map((_, index) => `a${index}.value`)];
  return sql`
    select ${sql.raw(`${columns}, ${quoted(measures.map(([name]) => name))}`)}, 0 from (
      select ${stretch} as stretch, ${sql.raw([...groups, ...sums].join(', '))} from ${from} where ${where}
      group by ${firstColumns(1 + groups.length)}) sums
    ${sql.join(joins, sql` `)} where ${allOf(isChosen)}`;
}

export function partsOf(report: Report): { parts: Sql[]; isScan: boolean } {
  const { db, request, rollup, starts } = report;
  const { subject, narrowed } = request;
  const rows = narrowed ? sql`${narrowed} narrowed` : db.rowsOf(subject.name);
  if (!rollup) {
    const scan = summed(report, { from: rows, stretch: stretchAt(starts, subject.time), range: request });
    return { parts: [scan], isScan: true };
  }
  const [whole, ends] = [rollup.tiles.filter(({ grain }) => grain), rollup.tiles.filter(({ grain }) => !grain)];
  const summedInTiles = (table: Sql, tiles: Tile[], weight: string): Sql =>
    summed(report, {
      from: inTiles(tiles, subject.time, (isInTile) => sql`select * from ${table} where ${isInTile}`),
      stretch: sql`stretch`,
      weight,
    });
  const parts = [rolledUp(report, whole), summedInTiles(db.rowsOf(deltasOf(subject)), whole, 'sign * weight')];
  const isScan = ends.length > 0 && ends.length <= FEW_ENDS && request.attributes.length > 0;
  if (isScan) {
    for (const end of ends)
      parts.push(summed(report, { from: rows, stretch: sql`${end.stretch}::int`, weight: `${end.sign}`, range: end }));
  } else if (ends.length > 0) parts.push(summedInTiles(rows, ends, 'sign'));
  return { parts, isScan };
}
