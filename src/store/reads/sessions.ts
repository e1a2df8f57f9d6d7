import { sql } from 'kysely';
import type { Attribute } from '../../model/attributes.ts';
import type { Instant } from '../../model/instant.ts';
import type { Money } from '../../model/money.ts';
import { attributeTag, modelTag } from '../../model/tags.ts';
import type { CoverageState } from '../../projection/coverage.ts';
import type { SessionSummary } from '../../projection/summary.ts';
import { by, findRows, given, sizedFor, textsOf } from '../bulk.ts';
import {
  allOf,
  beyond,
  type Condition,
  isGiven,
  type Maybe,
  type Position,
  type TimeRange,
  type Window,
  when,
  within,
} from '../conditions.ts';
import type { ProjectDb, Select, Sql } from '../project-db.ts';

export interface SessionFilter extends TimeRange {
  activeFrom?: Maybe<Instant>;
  activeTo?: Maybe<Instant>;
  hasFailedTurn?: Maybe<boolean>;
  coverage?: Maybe<readonly CoverageState[]>;
  hasUnknownCost?: Maybe<boolean>;
  minCostUsd?: Maybe<Money>;
  modelId?: Maybe<string>;
  attributes?: Maybe<readonly Attribute[]>;
}

const SORT_FIELD = { LAST_ACTIVITY: 'endedAt', STARTED_AT: 'startedAt', COST: 'cost' } as const;
export type SessionOrder = keyof typeof SORT_FIELD;

/** As the indexes have it. Null becomes -1, which puts it last. */
const sortKey = (order: SessionOrder): string => `coalesce("${SORT_FIELD[order]}", -1)`;

export const sessionPosition = (order: SessionOrder, session: SessionSummary): Position => [
  String(session[SORT_FIELD[order]] ?? -1),
  session.id,
];

/** The session's own bounds decide, unless the range may lie between two of its turns. */
function activeWithin(db: ProjectDb, { activeFrom, activeTo }: SessionFilter): Condition[] {
  const overlaps = (end: string): Condition[] => [
    ...within(end, { from: activeFrom }),
    ...within('"startedAt"', { to: activeTo }),
  ];
  const ofSession = overlaps(sortKey('LAST_ACTIVITY'));
  if (!isGiven(activeFrom) || !isGiven(activeTo)) return ofSession;
  const turns = sql`${db.rowsOf('turns')} where "sessionId" = sessions.id and ${allOf(overlaps('"endedAt"'))}`;
  return [...ofSession, sql`exists (select from ${turns} offset 0)`];
}

function matching(db: ProjectDb, filter: SessionFilter): Select<'sessions'> {
  const tags = [...when(filter.modelId, modelTag), ...(filter.attributes ?? []).map(attributeTag)];
  const tagged = db.selectFrom('session_tags').select('tag').where('sessionId', '=', sql.ref<string>('sessions.id'));
  return db
    .selectFrom('sessions')
    .where((is) =>
      is.and([
        ...within(sortKey('LAST_ACTIVITY'), filter),
        ...when(filter.to, () => is('endedAt', 'is not', null)),
        ...activeWithin(db, filter),
        ...when(filter.hasFailedTurn, (wanted) => is('failedTurns', wanted ? '>' : '=', 0)),
        ...when(filter.hasUnknownCost, (wanted) => is('unknownCostCalls', wanted ? '>' : '=', 0)),
        ...when(filter.coverage, (states) => is('coverage', '=', sql<CoverageState>`any(${textsOf(states)})`)),
        ...when(filter.minCostUsd, (least) => is(sql.raw(sortKey('COST')), '>=', least)),
        ...tags.map((tag) => is.exists(tagged.where('tag', '=', tag))),
      ]),
    );
}

/** Kept apart, or the planner may walk every session in order to find these few. */
export function sessionsAmong(db: ProjectDb, ids: Sql): Select<'sessions'> {
  const among = (rows: Sql): Sql => sql`select * from ${rows} as sessions where id = any(array(${ids})) offset 0`;
  return db.withOverlay({ sessions: among }).selectFrom('sessions');
}

export function windowOfSessions(
  sessions: Select<'sessions'>,
  order: SessionOrder,
  { limit, after }: Window,
): Select<'sessions', SessionSummary> {
  return sessions
    .selectAll()
    .where((is) => is.and(beyond(`${sortKey(order)}, id`, '<', after)))
    .orderBy(sql.raw(sortKey(order)), 'desc')
    .orderBy('id', 'desc')
    .limit(sql.lit(limit));
}

export function listSessions(
  db: ProjectDb,
  filter: SessionFilter,
  order: SessionOrder,
  window: Window,
): Promise<SessionSummary[]> {
  const { from, to, ...others } = filter;
  // The index of the order serves any range and page. For other filters the best plan depends on their values.
  const prepare = order === 'LAST_ACTIVITY' && !Object.values(others).some(isGiven);
  return db.run(windowOfSessions(matching(db, filter), order, window), { prepare });
}

export async function countSessions(db: ProjectDb, filter: SessionFilter): Promise<number> {
  const [row] = await db.run(matching(db, filter).select((sessions) => sessions.fn.countAll().as('count')));
  return Number(row?.count);
}

export const findSessions = (db: ProjectDb, ids: readonly string[]): Promise<SessionSummary[]> =>
  findRows(db, 'sessions', '*', by('id'), ids);

export function findSessionTags(
  db: ProjectDb,
  ids: readonly string[],
  prefix: string,
  limit: number,
): Promise<{ sessionId: string; tag: string }[]> {
  const statement = sql<{ sessionId: string; tag: string }>`
    select given.id as "sessionId", found.tag from ${given(by('id'), ids)}, lateral (
      select tag from ${db.rowsOf('session_tags')} where "sessionId" = given.id and starts_with(tag, ${prefix}) offset 0
    ) found limit ${limit}`;
  return db.run(statement, sizedFor(ids));
}
