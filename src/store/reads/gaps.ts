// Which sums a gap falls into. Each expression is over a row of `gaps`.
import { sql } from 'kysely';
import { REASON } from '../../model/cost.ts';
import { attributeTagPrefix } from '../../model/tags.ts';
import { jsonOfPairs, setsWith } from '../attribute-sets.ts';
import type { Condition } from '../conditions.ts';
import type { ProjectDb, Sql } from '../project-db.ts';

/** An attribute as SQL expressions: its name, the start of its tags, its value, and the pair as `jsonb`. */
export type AttributeSql = Record<'name' | 'tagPrefix' | 'value' | 'pair', Sql>;

export const attributeSql = (name: string, value = ''): AttributeSql => ({
  name: sql`${name}::text`,
  tagPrefix: sql`${attributeTagPrefix(name)}::text`,
  value: sql`${value}::text`,
  pair: jsonOfPairs([{ name, value }]),
});

type NameSql = Pick<AttributeSql, 'name' | 'tagPrefix'>;

/** An array: the gap's own value, else all that its turn or its pending bundle has, else all that its session has. */
function allValues(db: ProjectDb, { name, tagPrefix }: NameSql): Sql {
  const valuesOfTags = (tags: Sql): Sql =>
    sql`array(select distinct substr(tag, length(${tagPrefix}) + 1) from ${tags} and starts_with(tag, ${tagPrefix}))`;
  return sql`coalesce(
    (select array[attributes ->> ${name}] from ${db.rowsOf('attribute_sets')}
      where id = gaps."attributeSet" and attributes ? ${name}),
    case when gaps."turnId" is null and gaps.reason <> ${sql.lit(REASON.BEING_SUMMED)}
      then ${valuesOfTags(sql`${db.rowsOf('session_tags')} where "sessionId" = gaps."sessionId"`)}
      else ${valuesOfTags(sql`${db.rowsOf('turns')}, jsonb_array_elements_text(tags) tag
        where "bundleId" = gaps."bundleId"
          and (gaps."turnId" is null or ("sessionId", "turnId") = (gaps."sessionId", gaps."turnId"))`)}
    end)`;
}

/** A gap in a shared session opens a customer's sums too, but shows only the values that the customer has as well. */
export function gapValues(db: ProjectDb, attribute: NameSql): Sql {
  if (!db.confinement) return allValues(db, attribute);
  const { whole, only } = db.confinement;
  return sql`array(
    select found from unnest(${allValues(whole, attribute)}) found
    where exists (select from ${db.rowsOf('sessions')} where id = gaps."sessionId") or exists (
      ${setsWith(whole, sql`jsonb_build_object(${attribute.name}, found)`)} and attributes @> ${jsonOfPairs(only)}))`;
}

/** The first half is implied by the second, and leads to the gaps through indexes. */
export function gapCarries(db: ProjectDb, attribute: AttributeSql): Condition {
  const whole = db.confinement?.whole ?? db;
  return sql`
    (gaps."attributeSet" = any(array(${setsWith(whole, attribute.pair)})) or gaps."sessionId" = any(array(
      select "sessionId" from ${whole.rowsOf('session_tags')} where tag = ${attribute.tagPrefix} || ${attribute.value})))
    and ${attribute.value} = any(${gapValues(db, attribute)})`;
}

/** A pending bundle has a row for each place that its records could fall, and is one gap. */
export const GAP_COUNT = `(count(*) filter (where reason <> ${REASON.BEING_SUMMED})
  + count(distinct "bundleId") filter (where reason = ${REASON.BEING_SUMMED}))::float8`;
