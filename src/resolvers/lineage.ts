import { groupBy } from '../model/collections.ts';
import { PARENT_TAG } from '../model/tags.ts';
import { compareCodePoints } from '../model/text.ts';
import { addTotals, emptyTotals, type Totals } from '../projection/totals.ts';
import { countChildren, findFamilies, listChildren } from '../store/reads/lineage.ts';
import { findSessionTags } from '../store/reads/sessions.ts';
import { type Page, type PageArgs, pageOf, windowOf } from './paging.ts';
import { loadSession, type SessionNode, sessionCursors } from './sessions.ts';

export async function loadParent({ view, id }: SessionNode): Promise<SessionNode | null> {
  const { context, db } = view;
  const batch = async (ids: readonly string[]): Promise<(string | undefined)[]> => {
    const rows = context.spendOnTags(await findSessionTags(db, ids, PARENT_TAG, context.tagCeiling));
    const found = groupBy(rows, (row) => row.sessionId);
    return ids.map(
      (each) =>
        found
          .get(each)
          ?.map(({ tag }) => tag)
          .sort(compareCodePoints)[0],
    );
  };
  const tag = await view.loader('parent tag', batch).load(id);
  return tag === undefined ? null : loadSession(context, tag.slice(PARENT_TAG.length));
}

export async function loadChildren({ view, id }: SessionNode, args: PageArgs): Promise<Page<SessionNode>> {
  const { context, db } = view;
  const cursors = sessionCursors('LAST_ACTIVITY');
  const window = windowOf(cursors, args);
  const list = async (ids: readonly string[]): Promise<SessionNode[][]> => {
    const rows = context.rows.spendOn(await listChildren(db, ids, window, context.rows.ceiling));
    const found = groupBy(rows.map(view.hold), (row) => row.ancestorId);
    return ids.map((each) => found.get(each) ?? []);
  };
  const rows = await view.loader(`children ${JSON.stringify(args)}`, list).load(id);
  const count = (ids: readonly string[]): Promise<number[]> => countChildren(db, ids);
  return pageOf(cursors, rows, window, () => view.loader('child count', count).load(id));
}

function sumOf(parts: readonly Totals[]): Totals {
  const sum = emptyTotals();
  for (const part of parts) {
    addTotals(sum, part, 1);
    sum.reasons |= part.reasons;
  }
  return sum;
}

export function loadTotalsWithChildren({ view, id }: SessionNode): Promise<Totals> {
  const { context, db } = view;
  const batch = async (ids: readonly string[]): Promise<Totals[]> => {
    const rows = context.rows.spendOn(await findFamilies(db, ids, context.rows.ceiling));
    const found = groupBy(rows, (row) => row.ancestorId);
    return ids.map((each) => sumOf(found.get(each) ?? []));
  };
  return view.loader('totals with children', batch).load(id);
}
