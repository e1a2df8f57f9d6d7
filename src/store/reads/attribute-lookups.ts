// The names and values that there are to group and filter by.
import { sql } from 'kysely';
import { unique } from '../../model/collections.ts';
import { attributeTagPrefix } from '../../model/tags.ts';
import { compareCodePoints } from '../../model/text.ts';
import type { TimeRange } from '../conditions.ts';
import type { ProjectDb, Sql } from '../project-db.ts';
import { ROLLUPS, SPREAD } from '../rollups/grains.ts';
import { HOLDERS } from '../rollups/holders.ts';
import { IS_OF_ATTRIBUTE, spreadsOf } from '../rollups/spreads.ts';
import { deltasOf, rollupsOf, SUBJECTS, type Subject } from '../rollups/subjects.ts';
import { type Tile, tilesOver } from '../rollups/tiles.ts';
import { BY_KEYS } from './listings.ts';
import { inTiles } from './report-parts.ts';
import { boundsOf } from './report-plan.ts';
import { runReport } from './reports.ts';

const MAX_NAMES = 1000;
const GRAINS_OF_EVERY_NAME = ROLLUPS.filter(({ byName }) => byName === SPREAD.many).map(({ grain }) => grain);

export async function findAttributeNames(db: ProjectDb, subject: Subject, range: TimeRange): Promise<string[]> {
  const { from, to } = boundsOf(range);
  const tiles = from < to ? tilesOver(from, to, db.confinement ? [] : GRAINS_OF_EVERY_NAME) : [];
  const [whole, ends] = [tiles.filter(({ grain }) => grain), tiles.filter(({ grain }) => !grain)];
  const holder = sql.id(subject.holder);
  const ofRows = (table: Sql, within: Tile[], weight: Sql): Sql => sql`
    select name, count from (
      select ${holder}, sum(${weight}) as count
      from ${inTiles(within, subject.time, (isInTile) => sql`select * from ${table} where ${isInTile}`)} group by 1) holders,
      lateral (${HOLDERS[subject.holder].pairs(db)}) pairs where value is null`;
  const rolledUp = inTiles(
    whole,
    'start',
    (isInTile) => sql`
      select count from ${db.rowsOf(rollupsOf(subject))}
      where name = names.name and ${IS_OF_ATTRIBUTE} and value is null and level = 0 and grain = given.grain and ${isInTile}`,
  );
  const rows = await db.run(sql<{ name: string }>`
    select name from (
      select name, sign * count as count from (select name from ${spreadsOf(db, subject)}) names, ${rolledUp}
      union all ${ofRows(db.rowsOf(deltasOf(subject)), whole, sql`sign * weight`)}
      union all ${ofRows(db.rowsOf(subject.name), ends, sql`sign`)}) parts
    group by name having sum(count) > 0 order by name limit ${MAX_NAMES}`);
  return rows.map((row) => row.name);
}

/** Steps from one value to the next in the index, however many sessions share each. */
async function findValuesOfSessions(db: ProjectDb, name: string, prefix: string, limit: number): Promise<string[]> {
  const start = attributeTagPrefix(name) + prefix;
  const first = (isBeyond: Sql): Sql => sql`(select min(tag) from ${db.rowsOf('session_tags')} where tag ${isBeyond})`;
  const rows = await db.run(sql<{ found: string }>`
    with recursive tags (found) as (
      select ${first(sql`>= ${start}`)}
      union all select ${first(sql`> found`)} from tags where starts_with(found, ${start}))
    select found from tags where starts_with(found, ${start}) limit ${limit}`);
  return rows.map(({ found }) => found.slice(attributeTagPrefix(name).length));
}

/** The first in code point order, among sessions and receipts. */
export async function findAttributeValues(
  db: ProjectDb,
  name: string,
  prefix: string,
  limit: number,
): Promise<string[]> {
  const { groups } = await runReport(
    db,
    { subject: SUBJECTS.receipt_requests, groupBy: [{ attribute: name }], timeZone: 'UTC', keys: {}, attributes: [] },
    { ...BY_KEYS, only: sql`starts_with(key0, ${prefix})` },
    { limit },
  );
  const values = [
    ...groups.map(({ keys }) => keys[0] as string),
    ...(await findValuesOfSessions(db, name, prefix, limit)),
  ];
  return unique(values).sort(compareCodePoints).slice(0, limit);
}
