import type { Attribute } from '../model/attributes.ts';
import { groupBy, indexBy } from '../model/collections.ts';
import { ATTRIBUTE_TAG, attributesOfTags, attributeTagPrefix } from '../model/tags.ts';
import { isId } from '../model/text.ts';
import type { SessionSummary } from '../projection/summary.ts';
import type { Maybe } from '../store/conditions.ts';
import {
  countSessions,
  findSessions,
  findSessionTags,
  listSessions,
  type SessionFilter,
  type SessionOrder,
  sessionPosition,
} from '../store/reads/sessions.ts';
import { withStoredNames } from './attributes.ts';
import { viewOfSession } from './caught-up.ts';
import type { Context, InView, View } from './context.ts';
import { type Cursors, type Page, type PageArgs, pageOf, windowOf } from './paging.ts';

export type SessionNode = InView<SessionSummary>;

export function loadSessionIn(view: View, id: string): Promise<SessionNode | null> {
  const batch = async (ids: readonly string[]): Promise<(SessionNode | null)[]> => {
    view.context.rows.spend(ids.length);
    const found = indexBy((await findSessions(view.db, ids)).map(view.hold), (session) => session.id);
    return ids.map((each) => found.get(each) ?? null);
  };
  return view.loader('session', batch).load(id);
}

export async function loadSession(context: Context, id: string): Promise<SessionNode | null> {
  return isId(id) ? loadSessionIn(await viewOfSession(context, id), id) : null;
}

export const sessionCursors = (order: SessionOrder): Cursors<SessionNode> => ({
  list: `sessions-${order.toLowerCase()}`,
  parts: [order === 'COST' ? 'numeric' : 'int8', 'text'],
  positionOf: (session) => sessionPosition(order, session),
});

export async function loadSessionPage(
  context: Context,
  given: SessionFilter,
  order: SessionOrder,
  args: PageArgs,
): Promise<Page<SessionNode>> {
  const cursors = sessionCursors(order);
  const window = windowOf(cursors, args);
  const { db, hold } = await context.stored();
  const filter = await withStoredNames(context, given);
  const rows = context.rows.spendOn(await listSessions(db, filter, order, window));
  return pageOf(cursors, rows.map(hold), window, () => countSessions(db, filter));
}

/** Sorted. Without a name, those of every name. */
export function loadSessionAttributes({ view, id }: SessionNode, name: Maybe<string>): Promise<Attribute[]> {
  const tagPrefix = typeof name === 'string' ? attributeTagPrefix(name) : ATTRIBUTE_TAG;
  const batch = async (ids: readonly string[]): Promise<Attribute[][]> => {
    const rows = await findSessionTags(view.db, ids, tagPrefix, view.context.tagCeiling);
    const found = groupBy(view.context.spendOnTags(rows), (row) => row.sessionId);
    return ids.map((each) => attributesOfTags(found.get(each) ?? []));
  };
  return view.loader(`session attributes ${tagPrefix}`, batch).load(id);
}
