import { sql } from 'kysely';
import type { Attribute } from '../../model/attributes.ts';
import { bundleIdOfTurn } from '../../model/bundle.ts';
import type { TurnKey } from '../../model/records.ts';
import { ATTRIBUTE_TAG, attributeTag, modelTag, toolTag } from '../../model/tags.ts';
import type { TurnGap } from '../../projection/coverage.ts';
import type { FailureCode, TurnStatus } from '../../projection/failure.ts';
import { by, type Columns, findRows, given, lookup, quoted, sizedFor, textsOf } from '../bulk.ts';
import { beyond, type Maybe, type Position, type TimeRange, type Window, when, within } from '../conditions.ts';
import { DERIVED } from '../derived/columns.ts';
import type { ProjectDb, Select } from '../project-db.ts';
import { choicesOf, HOLDERS } from '../rollups/holders.ts';
import type { BundleState, TurnRow } from '../tables.ts';

/** Tags can be long, so they are loaded only where attributes are asked for. */
export type ListedTurn = Omit<TurnRow, 'tags'>;

const FIELDS = quoted(Object.keys(DERIVED.turns).filter((column) => column !== 'tags'));
const KEY: Columns<TurnKey> = { bundleId: ['uuid', bundleIdOfTurn], sessionId: 'text', turnId: 'text' };

export interface TurnFilter extends TimeRange {
  status?: Maybe<readonly TurnStatus[]>;
  gaps?: Maybe<readonly TurnGap[]>;
  failureCode?: Maybe<FailureCode>;
  causeName?: Maybe<string>;
  hasCauseName?: Maybe<boolean>;
  lastCauseName?: Maybe<string>;
  hasFailedTool?: Maybe<boolean>;
  runId?: Maybe<string>;
  turnId?: Maybe<string>;
  toolName?: Maybe<string>;
  modelId?: Maybe<string>;
  attributes?: Maybe<readonly Attribute[]>;
  /** One value of each name. */
  anyAttributes?: Maybe<readonly Attribute[]>;
}

const SORT = {
  STARTED_AT: { key: '"startedAt"', field: 'startedAt' },
  DURATION: { key: '"durationMicros"', field: 'durationMicros' },
  COST: { key: 'coalesce(cost, -1)', field: 'cost' },
} as const;
export type TurnOrder = keyof typeof SORT;

export const turnPosition = (order: TurnOrder, turn: ListedTurn): Position => [
  String(turn[SORT[order].field] ?? -1),
  turn.sessionId,
  turn.runId,
  turn.turnId,
];

export const positionInSession = (turn: ListedTurn): Position => [String(turn.startedAt), turn.runId, turn.turnId];

const EXACT_NAMES = ['causeName', 'lastCauseName', 'runId', 'turnId'] as const;

export function matchingTurns(db: ProjectDb, filter: TurnFilter): Select<'turns'> {
  const tags = [
    ...(filter.attributes ?? []).map(attributeTag),
    ...when(filter.toolName, toolTag),
    ...when(filter.modelId, modelTag),
  ];
  return db.selectFrom('turns').where((is) =>
    is.and([
      ...within('"startedAt"', filter),
      ...when(filter.status, (statuses) => is('status', '=', sql<TurnStatus>`any(${textsOf(statuses)})`)),
      ...when(filter.gaps, (gaps) => is('coverage', '=', sql<TurnGap>`any(${textsOf(gaps)})`)),
      ...when(filter.failureCode, (code) => is('failureCode', '=', code)),
      ...EXACT_NAMES.flatMap((column) => when(filter[column], (name) => is(column, '=', name))),
      ...when(filter.hasFailedTool, (wanted) => is('failedToolCalls', wanted ? '>' : '=', 0)),
      // Implied by these, but the planner needs it to use the partial index.
      ...when(filter.failureCode ?? filter.causeName ?? filter.lastCauseName, () => is('status', '<>', 'COMPLETED')),
      ...when(filter.hasCauseName, (wanted) => is('causeName', wanted ? 'is not' : 'is', null)),
      ...choicesOf(filter.anyAttributes ?? []).map((choice) => HOLDERS.tags.carries(db, choice)),
      ...(tags.length > 0 ? [is('tags', '@>', sql<string[]>`${JSON.stringify(tags)}::jsonb`)] : []),
    ]),
  );
}

// As one raw fragment, which compiles far quicker than a node for each column.
const listed = (turns: Select<'turns'>): Select<'turns', ListedTurn> =>
  turns.select(sql.raw(FIELDS) as never) as unknown as Select<'turns', ListedTurn>;

const countOf = (turns: Select<'turns'>): Select<'turns', { count: number }> =>
  turns.select(sql<number>`count(*)::int`.as('count'));

export function listTurns(db: ProjectDb, filter: TurnFilter, order: TurnOrder, window: Window): Promise<ListedTurn[]> {
  const columns = [SORT[order].key, '"sessionId"', '"runId"', '"turnId"'];
  const turns = matchingTurns(db, filter).where((is) => is.and(beyond(columns.join(', '), '<', window.after)));
  return db.run(listed(turns.orderBy(sql.raw(columns.join(' desc, ')), 'desc').limit(window.limit)));
}

export async function countTurns(db: ProjectDb, filter: TurnFilter): Promise<number> {
  return (await db.run(countOf(matchingTurns(db, filter))))[0]?.count ?? 0;
}

export interface TwoWayWindow extends Window {
  before?: Position | undefined;
  /** Take the window's last rows, newest first. */
  fromEnd: boolean;
}

const ofGivenSession = (db: ProjectDb, filter: TurnFilter): Select<'turns'> =>
  matchingTurns(db, filter).where('sessionId', '=', sql.ref<string>('given.id'));

/** Null where the bundle has no state. */
export type BundleSize = { [Field in 'weight' | 'hasSpans' | 'hasLedger']: BundleState[Field] | null };

/** The same window of each session's turns, and no more than `maxRows` in all. Their steps are often asked for next. */
export function listTurnsOfSessions(
  db: ProjectDb,
  sessionIds: readonly string[],
  filter: TurnFilter,
  window: TwoWayWindow,
  maxRows: number,
): Promise<(ListedTurn & BundleSize)[]> {
  const columns = '"startedAt", "runId", "turnId"';
  const turns = ofGivenSession(db, filter)
    .where((is) => is.and([...beyond(columns, '>', window.after), ...beyond(columns, '<', window.before)]))
    .orderBy(sql.raw(window.fromEnd ? '"startedAt" desc, "runId" desc, "turnId" desc' : columns))
    .limit(window.limit);
  const statement = sql<ListedTurn & BundleSize>`
    select found.*, size.* from ${given(by('id'), sessionIds)}, lateral ${listed(turns)} found left join lateral (
      select weight, "hasSpans", "hasLedger" from ${db.rowsOf('bundles')} where id = "bundleId" offset 0) size on true
    limit ${maxRows}`;
  return db.run(statement, sizedFor(sessionIds));
}

/** In the order of `sessionIds`. */
export async function countTurnsOfSessions(
  db: ProjectDb,
  sessionIds: readonly string[],
  filter: TurnFilter,
): Promise<number[]> {
  const statement = sql<{
    count: number;
  }>`select ${countOf(ofGivenSession(db, filter))} from ${given(by('id'), sessionIds)}`;
  return (await db.run(statement, sizedFor(sessionIds))).map((row) => row.count);
}

export const findTurns = (db: ProjectDb, keys: readonly TurnKey[]): Promise<ListedTurn[]> =>
  findRows(db, 'turns', FIELDS, KEY, keys);

export function findAttributeTagsOfTurns(
  db: ProjectDb,
  keys: readonly TurnKey[],
  limit: number,
): Promise<(TurnKey & { tag: string })[]> {
  const turns = lookup(db, 'turns', '"sessionId", "runId", "turnId", tags', KEY, keys);
  const statement = sql<TurnKey & { tag: string }>`
    select "sessionId", "runId", "turnId", tag from (${turns}) turns, jsonb_array_elements_text(tags) tag
    where starts_with(tag, ${ATTRIBUTE_TAG}) limit ${limit}`;
  return db.run(statement, sizedFor(keys));
}
