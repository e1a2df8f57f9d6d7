// The deltas that one transaction merges.
import { sql } from 'kysely';
import type { Instant } from '../../model/instant.ts';
import { isAt } from '../bulk.ts';
import { allOf, type Condition, within } from '../conditions.ts';
import type { ProjectTrx } from '../project-db.ts';
import { DAY } from './grains.ts';
import { deltasOf, type Subject } from './subjects.ts';

export const DELTAS_PER_SLICE = 10_000;

export interface DayOfSlice {
  day: Instant;
  /** How many rows the day gains, less those that it loses. */
  added: number;
}

export interface Slice {
  /** By address. A delta that is committed meanwhile would else be merged with its attributes' spreads unnoted. */
  isTaken: Condition;
  days: DayOfSlice[];
  /** Where the next one starts. Null after the last. */
  to: Instant | null;
}

/** It ends between two instants, which keeps a row's removal with its addition. */
export async function findSlice(trx: ProjectTrx, subject: Subject, from: Instant): Promise<Slice> {
  const time = sql.id(subject.time);
  const deltas = trx.table(deltasOf(subject));
  const [next] = await trx.run(sql<{ to: Instant }>`
    select ${time} + 1 as to from ${deltas} where ${time} >= ${from} order by ${time} offset ${DELTAS_PER_SLICE} limit 1`);
  const days = await trx.run(sql<DayOfSlice & { addresses: string }>`
    select ${sql.raw(DAY.startOf(`"${subject.time}"`))} as day, sum(weight)::int as added, array_agg(ctid)::text as addresses
    from ${deltas} where ${allOf(within(`"${subject.time}"`, { from, to: next?.to }))} group by 1`);
  const addresses = `{${days.map((day) => day.addresses.slice(1, -1))}}`;
  return { isTaken: isAt(sql.val(addresses)), days, to: next?.to ?? null };
}
