// Moves deltas into the roll-ups. Both change in one transaction, so a report reads the same before and after.
import { sql } from 'kysely';
import type { Instant } from '../../model/instant.js';
import { quoted, textsOf } from '../bulk.js';
import { allOf, type Condition, within } from '../conditions.js';
import { lock } from '../locks.js';
import type { ProjectDb, ProjectTrx, Sql } from '../project-db.js';
import { DAY, HOUR, QUARTER_HOUR, ROLLUPS, SPREAD } from './grains.js';
import { HOLDERS } from './holders.js';
import { forgetUnusedNames, widenSpreads } from './spreads.js';
import { ALL_SUBJECTS, deltaColumnsOf, deltasOf, rollupsOf, type Subject } from './subjects.js';

export const DELTAS_PER_SLICE = 10_000;

const ROLLUP_ROWS = ROLLUPS.map(({ level, grain, byValue, byName }) => `(${[level, grain.id, byValue, byName]})`);
const GRAINS = [...new Set(ROLLUPS.map(({ grain }) => grain))];
const START = `case grain ${GRAINS.map(({ id, startOf }) => `when ${id} then ${startOf('at')}`).join(' ')} end`;

/** Sums the deltas finely first, so that each roll-up is made from those few sums and not from every delta. */
function merging(trx: ProjectTrx, subject: Subject, slice: Condition, spreads: Record<string, number>): Sql {
  const { time, holder, keys, levels, measures } = subject;
  const [, usual, all] = levels;
  const names = Object.keys(measures);
  const list = (items: readonly string[], write: (item: string) => string): Sql => sql.raw(items.map(write).join(', '));
  const sums = list(names, (name) => `coalesce(sum("${name}"), 0) as "${name}"`);
  const levelOf = (key: string): number => levels.findIndex((level: string[]) => level.includes(key));
  const columns = sql.raw(quoted([...all, ...names]));
  return sql`
    with taken as (
      delete from ${trx.table(deltasOf(subject))} where ${slice}
      returning ${sql.id(time)} as at, ${sql.id(holder)}, ${list(all, (key) => `${keys[key]} as "${key}"`)},
        ${list(names, (name) => `weight * (${measures[name]?.value}) as "${name}"`)}),
    fine as (
      select '' as name, null as value, 0 as spread, ${sql.raw(QUARTER_HOUR.startOf('at'))} as at, ${sql.raw(quoted(all))}, ${sums}
      from taken group by 4, ${sql.raw(quoted(all))}
      union all
      select name, value, spread, ${sql.raw(`case spread when ${SPREAD.few} then ${HOUR.startOf('at')} else ${DAY.startOf('at')} end`)},
        ${list(all, (key) => (usual.includes(key) ? `"${key}"` : 'null'))}, ${sums}
      from taken, lateral (${HOLDERS[holder].pairs(trx)}) pairs,
        lateral (select coalesce((${JSON.stringify(spreads)}::jsonb ->> name)::int, 0) as spread) known
      where value is null or spread < ${sql.lit(SPREAD.many)}
      group by 1, 2, 3, 4, ${sql.raw(quoted(usual))}),
    summed as (
      select name, level, grain, ${sql.raw(START)} as start, value,
        ${list(all, (key) => `case when level >= ${levelOf(key)} then "${key}" end as "${key}"`)}, ${sums}
      from fine, (values ${list(ROLLUP_ROWS, String)}) rollups (level, grain, "byValue", "byName")
      where name = '' or spread <= case when value is null then "byName" else "byValue" end
      group by ${sql.raw(Array.from({ length: 5 + all.length }, (_, index) => index + 1).join())}),
    written as (
      insert into ${trx.table(rollupsOf(subject))} as old (name, level, grain, start, value, digest, ${columns})
      select name, level, grain, start, value,
        left(encode(sha256(convert_to(row(value, ${sql.raw(quoted(all))})::text, 'UTF8')), 'hex'), 32)::uuid, ${columns}
      from summed
      on conflict (name, level, grain, start, digest)
      do update set ${list(names, (name) => `"${name}" = old."${name}" + excluded."${name}"`)}
      returning ctid, count)
    select ctid from written where count = 0`;
}

/** Merges the earliest deltas from that instant on. Returns where the next slice starts, or null after the last. */
export async function mergeSlice(trx: ProjectTrx, subject: Subject, from: Instant): Promise<Instant | null> {
  await lock(trx, 'rollups', 'all');
  const time = sql.id(subject.time);
  const [next] = await trx.run(sql<{ to: Instant }>`
    select ${time} + 1 as to from ${trx.table(deltasOf(subject))} where ${time} >= ${from}
    order by ${time} offset ${DELTAS_PER_SLICE} limit 1`);
  const slice = allOf(within(`"${subject.time}"`, { from, to: next?.to }));
  const spreads = await widenSpreads(trx, subject, slice);
  const emptied = (await trx.run(merging(trx, subject, slice, spreads))) as { ctid: string }[];
  if (emptied.length > 0) {
    const addresses = textsOf(emptied.map((row) => row.ctid));
    await trx.run(sql`delete from ${trx.table(rollupsOf(subject))} where ctid = any((select ${addresses})::tid[])`);
    await forgetUnusedNames(trx, subject);
  }
  return next?.to ?? null;
}

export async function findSubjectsWithDeltas(db: ProjectDb): Promise<Subject[]> {
  const firsts = ALL_SUBJECTS.map(
    (subject) =>
      sql`(select min(${sql.id(subject.time)}) from ${db.table(deltasOf(subject))}) as ${sql.id(subject.name)}`,
  );
  const [first] = await db.run(sql<Record<string, Instant | null>>`select ${sql.join(firsts)}`);
  return ALL_SUBJECTS.filter(({ name }) => first?.[name] !== null);
}

/** Autovacuum comes too seldom for a queue, whose dead rows would take disk and slow each report. */
export async function vacuumDeltas(db: ProjectDb, subject: Subject): Promise<void> {
  await db.run(sql`vacuum (skip_locked, index_cleanup on) ${db.table(deltasOf(subject))}`);
}

/** Turns every row into a delta. One statement sees one moment, so writers need not be held off. */
export async function resetRollups(trx: ProjectTrx, subject: Subject): Promise<void> {
  await lock(trx, 'rollups', 'all');
  const [deltas, columns] = [trx.table(deltasOf(subject)), sql.raw(quoted(deltaColumnsOf(subject)))];
  await trx.run(sql`
    with rollups as (delete from ${trx.table(rollupsOf(subject))}), deltas as (delete from ${deltas}),
      spreads as (delete from ${trx.table('spreads')} where subject = ${subject.name})
    insert into ${deltas} (weight, ${columns}) select 1, ${columns} from ${trx.table(subject.name)}`);
}
