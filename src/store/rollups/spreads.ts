// Keeps an attribute with very many values, such as a task id, from having roll-ups as large as its rows.
import { sql } from 'kysely';
import type { Condition } from '../conditions.js';
import type { ProjectDb, ProjectTrx, Sql } from '../project-db.js';
import { FEW_VALUES, MODEST, MONTH, ROLLUPS, SPREAD } from './grains.js';
import { HOLDERS } from './holders.js';
import { deltasOf, rollupsOf, type Subject } from './subjects.js';

/** Says what the planner cannot tell from a parameter: that the index by value has the row. */
export const IS_OF_ATTRIBUTE: Condition = sql`name <> ''`;

export const spreadsOf = (db: ProjectDb, subject: Subject): Sql =>
  sql`${db.rowsOf('spreads')} where subject = ${subject.name}`;

/** Counts the values that these deltas bring, and drops the roll-ups that they outgrow. Returns each name's spread. */
export async function widenSpreads(
  trx: ProjectTrx,
  subject: Subject,
  slice: Condition,
): Promise<Record<string, number>> {
  const rollups = trx.table(rollupsOf(subject));
  const months = sql`${rollups} months where level = 0 and grain = ${sql.lit(MONTH.id)}`;
  const widened = await trx.run(sql<{ name: string; spread: number }>`
    with sent as (
      select distinct name, value
      from (select distinct ${sql.id(subject.holder)} from ${trx.table(deltasOf(subject))} where ${slice}) holders,
        lateral (${HOLDERS[subject.holder].pairs(trx)}) pairs
      where value is not null
        and name not in (select name from ${spreadsOf(trx, subject)} and spread = ${sql.lit(SPREAD.many)})),
    counted as (
      select name, count(*) + (
        select count(distinct value) from ${months} and months.name = sent.name) as values
      from sent
      where not exists (select from ${months} and ${IS_OF_ATTRIBUTE} and months.name = sent.name and months.value = sent.value offset 0)
      group by name)
    insert into ${trx.table('spreads')} as old (subject, name, spread)
    select ${subject.name}, name, (counted.values > ${sql.lit(FEW_VALUES)})::int + (counted.values > greatest(
      ${sql.lit(MODEST.values)}, (select sum(count) from ${months} and name = '') / ${sql.lit(MODEST.rowsPerValue)}))::int
    from counted
    on conflict (subject, name) do update set spread = excluded.spread where excluded.spread > old.spread
    returning name, spread`);
  for (const { name, spread } of widened.filter((row) => row.spread > SPREAD.few)) {
    const outgrown = ROLLUPS.map(
      ({ level, grain, byValue, byName }) =>
        `level = ${level} and grain = ${grain.id} and ${spread} > case when value is null then ${byName} else ${byValue} end`,
    );
    await trx.run(sql`delete from ${rollups} where name = ${name} and (${sql.raw(outgrown.join(' or '))})`);
  }
  const all = await trx.run(sql<{ name: string; spread: number }>`
    select name, spread from ${spreadsOf(trx, subject)} and spread > ${sql.lit(SPREAD.few)}`);
  return Object.fromEntries(all.map(({ name, spread }) => [name, spread]));
}

export async function forgetUnusedNames(trx: ProjectTrx, subject: Subject): Promise<void> {
  await trx.run(sql`
    delete from ${spreadsOf(trx, subject)} and not exists (
      select from ${trx.table(rollupsOf(subject))} rollups where rollups.name = spreads.name offset 0)`);
}
