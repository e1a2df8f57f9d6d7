// Only a busy UTC day has roll-ups finer than a day. On a quiet one they would be larger than the rows, and no quicker.
import { sql } from 'kysely';
import { type Instant, MICROS_PER_DAY } from '../../model/instant.ts';
import { given, int8sOf } from '../bulk.ts';
import type { Condition } from '../conditions.ts';
import type { ProjectDb, Sql } from '../project-db.ts';
import { DAY, type Grain, HOUR } from './grains.ts';
import type { DayOfSlice } from './slice.ts';
import { rollupsOf, type Subject } from './subjects.ts';

export const isFine = (grain: Grain): boolean => grain.id < DAY.id;

const totalsOf = (db: ProjectDb, subject: Subject, { id }: Grain): Sql =>
  sql`${db.rowsOf(rollupsOf(subject))} where name = '' and level = 0 and grain = ${sql.lit(id)}`;

/** Of the column `day`. A day that has such roll-ups has them in full, and keeps them while it has any row. */
const hasFineRollups = (db: ProjectDb, subject: Subject): Condition => sql`
  exists (select from ${totalsOf(db, subject, HOUR)} and start >= day and start < day + ${sql.lit(MICROS_PER_DAY)} offset 0)`;

export async function findBusyDays(db: ProjectDb, subject: Subject, among: readonly Instant[]): Promise<Set<Instant>> {
  if (among.length === 0) return new Set();
  const statement = sql<{ day: Instant }>`
    select day from unnest((select ${int8sOf(among)})::int8[]) day where ${hasFineRollups(db, subject)}`;
  return new Set((await db.run(statement, { prepare: true })).map((row) => row.day));
}

/** Those that are busy, or reach so many rows with the slice. `lacksFine`: it has rows that were rolled up while it was quiet. */
export function findDaysBusyAfter(
  db: ProjectDb,
  subject: Subject,
  days: readonly DayOfSlice[],
  rows: number,
): Promise<{ day: Instant; lacksFine: boolean }[]> {
  return db.run(sql`
    select day, merged is not null and not "wasBusy" as "lacksFine" from ${given({ day: 'int8', added: 'int4' }, days)},
      lateral (
        select (select count from ${totalsOf(db, subject, DAY)} and start = day) as merged,
          ${hasFineRollups(db, subject)} as "wasBusy") before
    where "wasBusy" or added + coalesce(merged, 0) >= ${rows}`);
}
