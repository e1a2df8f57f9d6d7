// Keeps an attribute with very many values, such as a task id, from having roll-ups as large as its rows.
import { sql } from 'kysely';
import { insertRows, orReplace } from '../bulk.ts';
import type { Condition } from '../conditions.ts';
import type { ProjectDb, ProjectTrx, Sql } from '../project-db.ts';
import type { Tables } from '../tables.ts';
import { FEW_VALUES, isModest, MODEST_NAMES, MONTH, ROLLUPS, SPREAD } from './grains.ts';
import { HOLDERS } from './holders.ts';
import type { Slice } from './slice.ts';
import { deltasOf, rollupsOf, type Subject } from './subjects.ts';

/** Says what the planner cannot tell from a parameter: that the index by value has the row. */
export const IS_OF_ATTRIBUTE: Condition = sql`name <> ''`;

const COLUMNS = { subject: 'text', name: 'text', spread: 'int2' } as const;

export const spreadsOf = (db: ProjectDb, subject: Subject): Sql =>
  sql`${db.rowsOf('spreads')} where subject = ${subject.name}`;

interface Counted {
  name: string;
  values: number;
  /** Of the whole subject, with these deltas. */
  rows: number;
}

/** The names that these deltas bring a new value of, those with the fewest values first. */
function countValues(db: ProjectDb, subject: Subject, { isTaken, days }: Slice): Promise<Counted[]> {
  const months = sql`${db.table(rollupsOf(subject))} months where level = 0 and grain = ${sql.lit(MONTH.id)}`;
  return db.run(sql<Counted>`
    with sent as (
      select distinct name, value
      from (select distinct ${sql.id(subject.holder)} from ${db.table(deltasOf(subject))} where ${isTaken}) holders,
        lateral (${HOLDERS[subject.holder].pairs(db)}) pairs
      where value is not null
        and name not in (select name from ${spreadsOf(db, subject)} and spread = ${sql.lit(SPREAD.many)}))
    select name, (count(*) + (select count(distinct value) from ${months} and months.name = sent.name))::int as values,
      (select coalesce(sum(count), 0) from ${months} and name = '')
        + ${days.reduce((sum, { added }) => sum + added, 0)}::int as rows
    from sent
    where not exists (
      select from ${months} and ${IS_OF_ATTRIBUTE} and months.name = sent.name and months.value = sent.value offset 0)
    group by name order by 2, 1`);
}

function dropOutgrown(trx: ProjectTrx, subject: Subject, name: string, spread: number): Promise<unknown> {
  const outgrown = ROLLUPS.map(
    ({ level, grain, byValue, byName }) =>
      `level = ${level} and grain = ${grain.id} and ${spread} > case when value is null then ${byName} else ${byValue} end`,
  );
  return trx.start(
    sql`delete from ${trx.table(rollupsOf(subject))} where name = ${name} and (${sql.raw(outgrown.join(' or '))})`,
  );
}

/** Notes the values that these deltas bring, and drops the roll-ups that they outgrow. Returns each name's spread. */
export async function widenSpreads(trx: ProjectTrx, subject: Subject, slice: Slice): Promise<Map<string, number>> {
  const stored = await trx.run(sql<Tables['spreads']>`select * from ${spreadsOf(trx, subject)}`);
  const spreads = new Map(stored.map(({ name, spread }) => [name, spread]));
  let modestNames = stored.filter(({ spread }) => spread === SPREAD.modest).length;
  const changed: Tables['spreads'][] = [];
  for (const { name, values, rows } of await countValues(trx, subject, slice)) {
    const before = spreads.get(name);
    const hasRoom = before === SPREAD.modest || modestNames < MODEST_NAMES;
    const spread = values <= FEW_VALUES ? SPREAD.few : SPREAD[hasRoom && isModest(values, rows) ? 'modest' : 'many'];
    if (before !== undefined && spread <= before) continue;
    if (spread === SPREAD.modest) modestNames++;
    if (before !== undefined) await dropOutgrown(trx, subject, name, spread);
    spreads.set(name, spread);
    changed.push({ subject: subject.name, name, spread });
  }
  await insertRows(trx, 'spreads', COLUMNS, changed, orReplace(COLUMNS, ['subject', 'name']));
  return spreads;
}

export async function forgetUnusedNames(trx: ProjectTrx, subject: Subject): Promise<void> {
  await trx.run(sql`
    delete from ${spreadsOf(trx, subject)} and not exists (
      select from ${trx.table(rollupsOf(subject))} rollups where rollups.name = spreads.name offset 0)`);
}
