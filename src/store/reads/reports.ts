import { sql } from 'kysely';
import { labelOfPeriod } from '../../model/periods.ts';
import { firstColumns, int8sOf, quoted } from '../bulk.ts';
import { allOf, beyond, type Position, type Window } from '../conditions.ts';
import type { ProjectDb, Sql } from '../project-db.ts';
import { GAP_COUNT } from './gaps.ts';
import type { Listing } from './listings.ts';
import { gapSums, hasGaps, matchingGaps } from './report-gaps.ts';
import { partsOf, type Report } from './report-parts.ts';
import {
  type GroupKey,
  groupedKeysOf,
  groupedNamesOf,
  planReport,
  type ReportRequest,
  requestWithin,
} from './report-plan.ts';

/** Has the measures that were asked for. */
export type Summed<Sums> = Sums & { gaps: number };
export type Group<Sums> = Summed<Sums> & { keys: (string | null)[]; position: Position };

export interface Grouped<Sums> {
  /** Over all groups. */
  total: Summed<Sums>;
  groupCount: number;
  groups: Group<Sums>[];
}

function keyValue(key: GroupKey, { db, request, numbers }: Report): Sql {
  if ('key' in key && key.key === 'sessionId' && db.confinement)
    return sql`(select id from ${db.rowsOf('sessions')} where id = parts."sessionId")`;
  if ('period' in key) return sql`(${int8sOf(numbers.get(key.period) ?? [])})[stretch]`;
  return 'key' in key ? sql.id(key.key) : sql.raw(`a${groupedNamesOf(request).indexOf(key.attribute)}`);
}

/** A position has the periods, the rank, and for each other key whether it is null and its text. */
function keysAt(position: Position, groupBy: readonly GroupKey[]): (string | null)[] {
  let [nextPeriod, nextText] = [0, groupBy.filter((key) => 'period' in key).length + 1];
  return groupBy.map((key) => {
    if ('period' in key) return labelOfPeriod(key.period, BigInt(position[nextPeriod++] as string));
    const [isNull, text] = [position[nextText++], position[nextText++]];
    return isNull === '1' ? null : (text as string);
  });
}

/** One statement gives the total and one window of the groups. */
export async function runReport<Sums>(
  db: ProjectDb,
  asked: ReportRequest,
  listing: Listing,
  window: Window,
): Promise<Grouped<Sums>> {
  const request = requestWithin(db, asked);
  const { subject, groupBy } = request;
  const measures = Object.entries(subject.measures).filter(
    ([name]) => name === 'count' || listing.measures.includes(name),
  );
  const report: Report = { db, request, measures, ...(await planReport(db.confinement?.whole ?? db, request)) };
  const { parts, isScan } = partsOf(report);
  if (hasGaps(request)) parts.push(gapSums(report));

  const names = measures.map(([name]) => name);
  const partColumns = ['stretch', ...groupedKeysOf(request), ...groupedNamesOf(request).map((_, at) => `a${at}`)];
  const keys = groupBy.map((key, index) => sql`${keyValue(key, report)} as ${sql.raw(`key${index}`)}`);
  const sums = [...names, 'gaps'].map((name) => `coalesce(sum("${name}"), 0) as "${name}"`);
  const order = [
    ...groupBy.flatMap((key, index) => ('period' in key ? `key${index}` : [])),
    `(${listing.rank})::numeric`,
    ...groupBy.flatMap((key, index) =>
      'period' in key ? [] : [`(key${index} is null)::int`, `coalesce(key${index}, '') collate "C"`],
    ),
  ];
  const shown = (value: (name: string) => string): Sql =>
    sql.raw(
      measures.map(([name, { kind }]) => `${value(name)}${kind === 'tally' ? '::text' : ''} as "${name}"`).join(),
    );
  // A gap may be in several groups, and is in the total once.
  const allGaps =
    hasGaps(request) && names.includes('unboundedParts')
      ? sql`(select ${sql.raw(GAP_COUNT)} from ${matchingGaps(db, request)})`
      : sql`0`;
  const statement = sql<Group<Sums> & { groupCount: number | null }>`
    with grouped as materialized (
      select * from (
        select ${sql.join([...keys, sql.raw(sums.join(', '))])}
        from (${sql.join(parts, sql` union all `)}) parts (${sql.raw(quoted([...partColumns, ...names, 'gaps']))})
        group by ${firstColumns(keys.length)}) sums
      where count + gaps > 0 and ${listing.only ?? sql`true`})
    select count(*)::int as "groupCount", null::json as position,
      ${shown((name) => `coalesce(sum("${name}"), 0)`)}, ${allGaps}::float8 as gaps
    from grouped
    union all
    select null, ${sql.raw(`json_build_array(${order.map((value) => `(${value})::text`)})`)}, ${shown((name) => `"${name}"`)}, gaps
    from (
      select * from grouped where ${allOf(beyond(order.join(', '), '>', window.after))}
      order by ${sql.raw(order.join(', '))} limit ${window.limit}) page`;
  // How best to scan, or to find the gaps with an attribute, depends on the values asked for.
  const rows = await db.run(statement, { prepare: !isScan && !(hasGaps(request) && request.attributes.length > 0) });
  const total = rows.find((row) => row.groupCount !== null) as (typeof rows)[number];
  const groups = rows.filter((row) => row !== total);
  for (const group of groups) group.keys = keysAt(group.position, groupBy);
  return { total, groupCount: total.groupCount as number, groups };
}
