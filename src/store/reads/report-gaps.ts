import { sql } from 'kysely';
import { firstColumns } from '../bulk.ts';
import { allOf, anyOf, within } from '../conditions.ts';
import type { ProjectDb, Sql } from '../project-db.ts';
import { isAmong } from '../rollups/holders.ts';
import { sqlTypeOf } from '../rollups/measures.ts';
import { tallyOfReasons } from '../rollups/tally.ts';
import { attributeSql, GAP_COUNT, gapCarries, gapValues } from './gaps.ts';
import { type Report, stretchAt } from './report-parts.ts';
import { groupedKeysOf, groupedNamesOf, type ReportRequest } from './report-plan.ts';

/** Of a request's keys a gap has only the session, so a filter on a model or a provider leaves it out. */
export const hasGaps = ({ gaps, keys }: ReportRequest): boolean => gaps !== undefined && Object.keys(keys).length === 0;

export function matchingGaps(db: ProjectDb, request: ReportRequest): Sql {
  const carries = request.attributes.map(({ name, values }) =>
    anyOf(values.map((value) => gapCarries(db, attributeSql(name, value)))),
  );
  return sql`(select * from ${db.rowsOf('gaps')} where meter = ${request.gaps} and ${allOf(within('at', request), carries)}) gaps`;
}

/** One of the report's parts. A gap with two values of an attribute is in both groups. */
export function gapSums({ db, request, starts, measures }: Report): Sql {
  const names = groupedNamesOf(request);
  const joins = names.map(
    (name, index) =>
      sql`left join lateral unnest(${gapValues(db, attributeSql(name))}) ${sql.raw(`a${index}`)} on true`,
  );
  // Its other values belong to other filters' reports.
  const isChosen = request.attributes.flatMap(({ name, values }) =>
    names.includes(name) ? isAmong(`a${names.indexOf(name)}`, values) : [],
  );
  const groups = [
    ...groupedKeysOf(request).map((key) => (key === 'sessionId' ? '"sessionId"' : 'null::text')),
    ...names.map((_, index) => `a${index}`),
  ];
  const sums = measures.map(([name, measure]) =>
    name === 'reasons' ? tallyOfReasons('bit_or(reason)') : `null::${sqlTypeOf(measure)}`,
  );
  return sql`
    select ${stretchAt(starts, 'at')}, ${sql.raw([...groups, ...sums, GAP_COUNT].join(', '))}
    from ${matchingGaps(db, request)} ${sql.join(joins, sql` `)} where ${allOf(isChosen)}
    group by ${firstColumns(1 + groups.length)}`;
}
