// Moves deltas into the roll-ups. Both change in one transaction, so a report reads the same before and after.
import { sql } from 'kysely';
import { type Instant, MICROS_PER_DAY } from '../../model/instant.ts';
import { int8sOf, isAt, quoted, textsOf } from '../bulk.ts';
import type { Condition } from '../conditions.ts';
import { findSizeFunction } from '../database/citus.ts';
import { allowLongWork } from '../database/driver.ts';
import { lock } from '../locks.ts';
import type { ProjectDb, ProjectTrx, Sql } from '../project-db.ts';
import { type Addition, addToRollups } from './add.ts';
import { findDaysBusyAfter, isFine } from './busy-days.ts';
import { ROLLUPS } from './grains.ts';
import { findSlice } from './slice.ts';
import { forgetUnusedNames, widenSpreads } from './spreads.ts';
import { ALL_SUBJECTS, deltaColumnsOf, deltasOf, rollupsOf, type Subject } from './subjects.ts';

async function add(trx: ProjectTrx, subject: Subject, addition: Addition): Promise<void> {
  const emptied = await addToRollups(trx, subject, addition);
  if (emptied.length === 0) return;
  await trx.run(sql`delete from ${trx.table(rollupsOf(subject))} where ${isAt(textsOf(emptied))}`);
}

/** What the roll-ups are to hold so far: the rows, less the deltas that are still to come. */
function mergedRows(trx: ProjectTrx, subject: Subject, condition: Condition): Sql {
  const columns = sql.raw(quoted(deltaColumnsOf(subject)));
  return sql`
    select 1 as weight, ${columns} from ${trx.table(subject.name)} where ${condition}
    union all select -weight, ${columns} from ${trx.table(deltasOf(subject))} where ${condition}`;
}

function mergedRowsOf(trx: ProjectTrx, subject: Subject, days: readonly Instant[]): Sql {
  const time = sql.id(subject.time);
  const isOfDay: Condition = sql`${time} >= day and ${time} < day + ${sql.lit(MICROS_PER_DAY)}`;
  return sql`select found.* from unnest(${int8sOf(days)}) day, lateral (${mergedRows(trx, subject, isOfDay)} offset 0) found`;
}

/** Merges the earliest deltas from that instant on. Returns where the next slice starts, or null after the last. */
export async function mergeSlice(
  trx: ProjectTrx,
  subject: Subject,
  from: Instant,
  busyDayRows: number,
): Promise<Instant | null> {
  await lock(trx, 'rollups', 'all');
  // Statistics say little of a queue, and on such wide rows a sort takes twice as long as a hash.
  await trx.run(sql`set local enable_sort = off`);
  const slice = await findSlice(trx, subject, from);
  const spreads = await widenSpreads(trx, subject, slice);
  const busy = await findDaysBusyAfter(trx, subject, slice.days, busyDayRows);
  const begun = busy.filter((day) => day.lacksFine).map(({ day }) => day);
  const known = { spreads, busyDays: busy.map(({ day }) => day) };
  if (begun.length > 0) {
    const rollups = ROLLUPS.filter(({ grain }) => isFine(grain));
    await add(trx, subject, { ...known, rollups, deltas: mergedRowsOf(trx, subject, begun) });
  }
  await add(trx, subject, {
    ...known,
    rollups: ROLLUPS,
    deltas: sql`delete from ${trx.table(deltasOf(subject))} where ${slice.isTaken} returning *`,
  });
  await forgetUnusedNames(trx, subject);
  return slice.to;
}

export async function findSubjectsWithDeltas(db: ProjectDb): Promise<Subject[]> {
  const firsts = ALL_SUBJECTS.map(
    (subject) =>
      sql`(select min(${sql.id(subject.time)}) from ${db.table(deltasOf(subject))}) as ${sql.id(subject.name)}`,
  );
  const [first] = await db.run(sql<Record<string, Instant | null>>`select ${sql.join(firsts)}`);
  return ALL_SUBJECTS.filter(({ name }) => first?.[name] !== null);
}

const LEAST_BYTES_TO_VACUUM = 64 * 1024;

/**
 * Autovacuum comes too seldom for a queue, whose dead rows would take disk and slow each report. To `shrink` a table it
 * must find it unused, which it waits some seconds for.
 */
export async function vacuumDeltas(db: ProjectDb, { shrink }: { shrink: boolean }): Promise<void> {
  const large = await db.run(sql<{ name: string }>`
    select name from unnest(${textsOf(ALL_SUBJECTS.map(deltasOf))}) name
    where ${await findSizeFunction(db)}(format('%I.%I', ${db.schema}::text, name)) > ${LEAST_BYTES_TO_VACUUM}`);
  for (const { name } of large)
    await db.run(sql`vacuum (skip_locked, index_cleanup on, truncate ${sql.lit(shrink)}) ${sql.id(db.schema, name)}`);
}

/** Turns every row into a delta. The insert allows for what was written since the delete, so writers need not be held off. */
export async function resetRollups(trx: ProjectTrx, subject: Subject): Promise<void> {
  await allowLongWork(trx.kysely);
  await lock(trx, 'rollups', 'all');
  const [deltas, columns] = [trx.table(deltasOf(subject)), sql.raw(quoted(deltaColumnsOf(subject)))];
  await trx.run(sql`delete from ${trx.table(rollupsOf(subject))}`);
  await trx.run(sql`delete from ${trx.table('spreads')} where subject = ${subject.name}`);
  await trx.run(sql`delete from ${deltas}`);
  // Citus would put the columns of a bare union in the wrong order.
  await trx.run(
    sql`insert into ${deltas} (weight, ${columns}) select * from (${mergedRows(trx, subject, sql`true`)}) merged`,
  );
}
