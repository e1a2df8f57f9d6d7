import type { Attribute } from '../model/attributes.ts';
import { groupBy, indexBy } from '../model/collections.ts';
import { turnKeyOf, turnMapKey } from '../model/ids.ts';
import type { TurnKey } from '../model/records.ts';
import { attributesOfTags } from '../model/tags.ts';
import { COVERAGE_COUNT, gapOf, type TurnGap } from '../projection/coverage.ts';
import type { TurnStatus } from '../projection/failure.ts';
import { listedTurnsOf } from '../projection/summary.ts';
import type { Maybe } from '../store/conditions.ts';
import {
  countTurns,
  countTurnsOfSessions,
  findAttributeTagsOfTurns,
  findTurns,
  type ListedTurn,
  listTurns,
  listTurnsOfSessions,
  positionInSession,
  type TurnFilter,
  type TurnOrder,
  turnPosition,
} from '../store/reads/turns.ts';
import { withStoredNames } from './attributes.ts';
import { noteBundleSizes } from './bundles.ts';
import { viewOfSession } from './caught-up.ts';
import type { Context, InView } from './context.ts';
import { type Cursors, type Page, type PageArgs, pageOf, readCursor, windowOf } from './paging.ts';
import type { SessionNode } from './sessions.ts';

export type TurnNode = InView<ListedTurn>;

export const gapOfTurn = (turn: TurnNode): TurnGap | null => gapOf(turn.coverage);

export async function loadTurn(context: Context, key: TurnKey): Promise<TurnNode | null> {
  const view = await viewOfSession(context, key.sessionId);
  const batch = async (keys: readonly TurnKey[]): Promise<(TurnNode | null)[]> => {
    context.rows.spend(keys.length);
    const found = indexBy((await findTurns(view.db, keys)).map(view.hold), turnMapKey);
    return keys.map((each) => found.get(turnMapKey(each)) ?? null);
  };
  return view.loader('turn', batch, turnMapKey).load(key);
}

export async function loadTurnById(context: Context, id: string): Promise<TurnNode | null> {
  const key = turnKeyOf(id);
  return key && loadTurn(context, key);
}

export function loadTurnAttributes(turn: TurnNode): Promise<Attribute[]> {
  const { db, context } = turn.view;
  const batch = async (keys: readonly TurnKey[]): Promise<Attribute[][]> => {
    const found = groupBy(
      context.spendOnTags(await findAttributeTagsOfTurns(db, keys, context.tagCeiling)),
      turnMapKey,
    );
    return keys.map((key) => attributesOfTags(found.get(turnMapKey(key)) ?? []));
  };
  return turn.view.loader('turn attributes', batch, turnMapKey).load(turn);
}

export async function loadTurnPage(
  context: Context,
  given: TurnFilter,
  order: TurnOrder,
  args: PageArgs,
): Promise<Page<TurnNode>> {
  const cursors: Cursors<TurnNode> = {
    list: `turns-${order.toLowerCase()}`,
    parts: [order === 'STARTED_AT' ? 'int8' : 'numeric', 'text', 'text', 'text'],
    positionOf: (turn) => turnPosition(order, turn),
  };
  const window = windowOf(cursors, args);
  const { db, hold } = await context.stored();
  const filter = await withStoredNames(context, given);
  const rows = context.rows.spendOn(await listTurns(db, filter, order, window));
  return pageOf(cursors, rows.map(hold), window, () => countTurns(db, filter));
}

export interface SessionTurnsArgs {
  first?: Maybe<number>;
  after?: Maybe<string>;
  last?: Maybe<number>;
  before?: Maybe<string>;
  status?: Maybe<readonly TurnStatus[]>;
  gap?: TurnGap;
}

const DEFAULT_TURNS = 50;
const IN_SESSION: Cursors<TurnNode> = { list: 'turns', parts: ['int8', 'text', 'text'], positionOf: positionInSession };

export async function loadSessionTurns(session: SessionNode, args: SessionTurnsArgs): Promise<Page<TurnNode>> {
  const { view } = session;
  const { context } = view;
  const { first, last, after, before, status, gap } = args;
  const window = {
    ...windowOf(IN_SESSION, { first: last ?? first ?? DEFAULT_TURNS, after }),
    before: readCursor(IN_SESSION, 'before', before),
    fromEnd: typeof last === 'number',
  };
  const filter: TurnFilter = { status, gaps: gap && [gap] };
  const known = gap ? session[COVERAGE_COUNT[gap]] : listedTurnsOf(session);

  const list = async (ids: readonly string[]): Promise<TurnNode[][]> => {
    const rows = await listTurnsOfSessions(view.db, ids, filter, window, context.rows.ceiling);
    noteBundleSizes(context, rows);
    const found = groupBy(context.rows.spendOn(rows).map(view.hold), (turn) => turn.sessionId);
    return ids.map((id) => found.get(id) ?? []);
  };
  const count = async (ids: readonly string[]): Promise<number[]> => countTurnsOfSessions(view.db, ids, filter);

  const rows = known === 0 ? [] : await view.loader(`turns ${JSON.stringify(args)}`, list).load(session.id);
  const page = pageOf(IN_SESSION, rows, window, () =>
    status ? view.loader(`turn count ${status}`, count).load(session.id) : known,
  );
  const endsAtCursor = window.before !== undefined;
  if (!window.fromEnd) return { ...page, hasNextPage: page.hasNextPage || endsAtCursor };
  return {
    ...page,
    items: page.items.toReversed(),
    hasPreviousPage: page.hasNextPage || page.hasPreviousPage,
    hasNextPage: endsAtCursor,
  };
}
