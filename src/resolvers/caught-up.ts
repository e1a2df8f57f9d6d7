// A read that names a session or a task does not wait for the job: it works out the change set of each pending bundle
// that bears on it, and reads through that. Nothing is written.
import type { Attribute, Attributes } from '../model/attributes.ts';
import { unique } from '../model/collections.ts';
import { LIMITS } from '../model/limits.ts';
import { AttributeSets } from '../store/attribute-sets.ts';
import { overlayOfChanges } from '../store/derived/change-set.ts';
import { findPendingOfSessions, findPendingWithAttributes } from '../store/derived/pending.ts';
import { changesOfAttempts, changesOfTurns } from '../write/changes.ts';
import { changesOfSessions } from '../write/session-changes.ts';
import { addUnsettledBundles, loadBundleStates, loadProjectedBundle, weightOf } from './bundles.ts';
import { type Context, View } from './context.ts';

/** `taskNames` are the attributes that requests are to be found by. With none, the view is for sessions alone. */
async function caughtUpView(context: Context, ids: readonly string[], taskNames: readonly string[]): Promise<View> {
  const weight = weightOf(await loadBundleStates(context, ids));
  // Too much for one request stays a gap, as in a list.
  if (ids.length === 0 || weight >= Math.min(context.rows.ceiling, 2 * LIMITS.bundleWeight)) return context.stored();

  const { db, pendingIds } = await context.unconfined();
  const projected = new Map(
    await Promise.all(ids.map(async (id) => [id, await loadProjectedBundle(context, id)] as const)),
  );
  await addUnsettledBundles(context, projected);
  const changed = [...projected.keys()];
  const sets = new AttributeSets();
  const ofTurns = await changesOfTurns(db, sets, projected, changed);
  const ofAttempts = taskNames.length > 0 && (await changesOfAttempts(db, sets, projected, changed));
  const ofSessions = await changesOfSessions(db.withOverlay(overlayOfChanges({ turns: ofTurns.turns })), ofTurns);
  const changes = { ...ofTurns, ...ofAttempts, ...ofSessions };

  const narrowed = (attributes: Attributes): Attributes =>
    Object.fromEntries(Object.entries(attributes).filter(([name]) => taskNames.includes(name)));
  const newSets = taskNames.length > 0 ? await sets.findUnsaved(db) : [];
  const overlay = overlayOfChanges(
    changes,
    newSets.map(({ id, attributes }) => ({ id, attributes: narrowed(attributes) })),
  );
  return new View(context, { db, pendingIds: pendingIds.filter((id) => !projected.has(id)) }, overlay);
}

export async function viewOfSession(context: Context, sessionId: string): Promise<View> {
  const { db, pendingIds } = await context.unconfined();
  if (pendingIds.length === 0) return context.stored();
  const batch = async (ids: readonly string[]): Promise<View[]> =>
    Array(ids.length).fill(await caughtUpView(context, await findPendingOfSessions(db, pendingIds, ids), []));
  return context.loader('view of session', batch).load(sessionId);
}

export async function viewOfTask(context: Context, attribute: Attribute): Promise<View> {
  const { db, pendingIds } = await context.unconfined();
  if (pendingIds.length === 0) return context.stored();
  const batch = async (pairs: readonly Attribute[]): Promise<View[]> => {
    const ids = await findPendingWithAttributes(db, pendingIds, pairs);
    return Array(pairs.length).fill(await caughtUpView(context, ids, unique(pairs.map(({ name }) => name))));
  };
  return context.loader('view of task', batch, ({ name, value }) => `${name}\0${value}`).load(attribute);
}
