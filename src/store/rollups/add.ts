import { sql } from 'kysely';
import type { Instant } from '../../model/instant.ts';
import { firstColumns, int8sOf, quoted } from '../bulk.ts';
import type { ProjectTrx, Sql } from '../project-db.ts';
import { DAY, HOUR, QUARTER_HOUR, ROLLUPS, type Rollup, SPREAD } from './grains.ts';
import { HOLDERS } from './holders.ts';
import { type Measure, sqlTypeOf } from './measures.ts';
import { rollupsOf, type Subject } from './subjects.ts';

export interface Addition {
  /** A statement that gives rows shaped as deltas. */
  deltas: Sql;
  rollups: readonly Rollup[];
  spreads: ReadonlyMap<string, number>;
  busyDays: readonly Instant[];
}

const GRAINS = [...new Set(ROLLUPS.map(({ grain }) => grain))];
const START = sql.raw(
  `case grain ${GRAINS.map(({ id, startOf }) => `when ${id} then ${startOf('at')}`).join(' ')} end`,
);

const list = <Item>(items: readonly Item[], write: (item: Item) => string): Sql => sql.raw(items.map(write).join(', '));

const digestOf = (value: Sql): Sql => sql`sha256(convert_to(${value}::text, 'UTF8'))`;

/**
 * Adds deltas to the roll-ups, and returns the addresses of the rows that are left empty. It sums the deltas finely first,
 * so that each roll-up is made from those few sums and not from every delta. Holders that differ only in values that no
 * roll-up keeps, such as task ids, are summed as one.
 */
export async function addToRollups(trx: ProjectTrx, subject: Subject, addition: Addition): Promise<string[]> {
  const { time, holder, keys, levels, measures } = subject;
  const [, usual, all] = levels;
  const names = Object.keys(measures);
  const sums = list(names, (name) => `coalesce(sum("${name}"), 0) as "${name}"`);
  // A tally would keep the places after the point that its removed counts had.
  const trimmed = (name: string, value: string): string =>
    measures[name]?.kind === 'tally' ? `trim_scale(${value})` : value;
  const levelOf = (key: string): number => levels.findIndex((level: string[]) => level.includes(key));
  const [allKeys, columns] = [sql.raw(quoted(all)), sql.raw(quoted([...all, ...names]))];
  const dayOf = (column: string): Sql => sql.raw(DAY.startOf(column));
  const rollups = list(addition.rollups, (each) => `(${[each.level, each.grain.id, each.byValue, each.byName]})`);
  const held = sql.id(holder);
  const pairs = sql`(${HOLDERS[holder].pairs(trx)}) pairs,
    lateral (select coalesce((${JSON.stringify(Object.fromEntries(addition.spreads))}::jsonb ->> name)::int, 0) as spread) known
    where value is null or spread < ${sql.lit(SPREAD.many)}`;
  // Citus garbles the insert unless `summed` is materialized. A full join is never a nested loop, whatever the estimates.
  const emptied = await trx.run(sql<{ ctid: string }>`
    with taken as materialized (${addition.deltas}),
    alike as materialized (
      select ${held} as own, first_value(${held}) over (
        partition by ${digestOf(sql`array(select row(name, value)::text from ${pairs})`)}) as first
      from (select distinct ${held} from taken where ${held} is not null) holders),
    measured as materialized (
      select case when "isBusy" then ${sql.raw(QUARTER_HOUR.startOf(`"${time}"`))} else ${dayOf(`"${time}"`)} end as at, "isBusy",
        first as ${held}, weight, ${list(all, (key) => `${keys[key]} as "${key}"`)},
        ${list(names, (name) => `weight * sum(${measures[name]?.value})::${sqlTypeOf(measures[name] as Measure)} as "${name}"`)}
      from (
        select *, ${dayOf(`"${time}"`)} = any(${int8sOf(addition.busyDays)}) as "isBusy"
        from taken full join alike on own = ${held} offset 0) placed
      group by ${firstColumns(4 + all.length)}),
    fine as (
      select '' as name, null as value, 0 as spread, "isBusy", at, ${allKeys}, ${sums}
      from measured group by 4, 5, ${allKeys}
      union all
      select name, value, spread, "isBusy",
        case when "isBusy" and spread = ${sql.lit(SPREAD.few)} then ${sql.raw(HOUR.startOf('at'))} else ${dayOf('at')} end,
        ${list(all, (key) => (usual.includes(key) ? `"${key}"` : 'null'))}, ${sums}
      from measured, lateral ${pairs}
      group by 1, 2, 3, 4, 5, ${sql.raw(quoted(usual))}),
    summed as materialized (
      select name, level, grain, ${START} as start, value,
        ${list(all, (key) => `case when level >= ${levelOf(key)} then "${key}" end as "${key}"`)}, ${sums}
      from fine, (values ${rollups}) rollups (level, grain, "byValue", "byName")
      where (name = '' or spread <= case when value is null then "byName" else "byValue" end)
        and ("isBusy" or grain >= ${sql.lit(DAY.id)})
      group by ${firstColumns(5 + all.length)}),
    written as (
      insert into ${trx.table(rollupsOf(subject))} as old (name, level, grain, start, value, digest, ${columns})
      select name, level, grain, start, value,
        left(encode(${digestOf(sql`row(value, ${allKeys})`)}, 'hex'), 32)::uuid,
        ${allKeys}, ${list(names, (name) => trimmed(name, `"${name}"`))}
      from summed
      on conflict (name, level, grain, start, digest)
      do update set ${list(names, (name) => `"${name}" = ${trimmed(name, `old."${name}" + excluded."${name}"`)}`)}
      returning ctid, count)
    select ctid from written where count = 0`);
  return emptied.map((row) => row.ctid);
}
