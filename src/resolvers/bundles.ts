import type { Attribute } from '../model/attributes.ts';
import { indexBy, unique } from '../model/collections.ts';
import { whenNew } from '../pricing/repricers.ts';
import { type ProjectedBundle, projectBundle } from '../projection/bundle.ts';
import { type MappedBundle, mapBundle } from '../projection/map-bundle.ts';
import { callsOf, type Turn } from '../projection/turn.ts';
import { AttributeSets } from '../store/attribute-sets.ts';
import { findBundles } from '../store/authority/records.ts';
import { findBundleStates } from '../store/derived/bundles.ts';
import type { BundleSize, ListedTurn } from '../store/reads/turns.ts';
import type { BundleState } from '../store/tables.ts';
import { markCopies, markKnownCopies } from '../write/copies.ts';
import { unknownState } from '../write/derive.ts';
import type { Context, InView } from './context.ts';

function stateLoader(context: Context) {
  return context.loader('bundle state', async (wanted: readonly string[]): Promise<BundleState[]> => {
    const found = indexBy(await findBundleStates((await context.unconfined()).db, wanted), (state) => state.id);
    return wanted.map((id) => found.get(id) ?? unknownState(id, undefined));
  });
}

export function loadBundleStates(context: Context, ids: readonly string[]): Promise<BundleState[]> {
  const loader = stateLoader(context);
  return Promise.all(ids.map((id) => loader.load(id)));
}

export function noteBundleSizes(context: Context, turns: readonly (BundleSize & { bundleId: string })[]): void {
  const loader = stateLoader(context);
  for (const { bundleId: id, weight, hasSpans, hasLedger } of turns) {
    if (weight !== null)
      loader.prime(id, { id, weight, hasSpans: !!hasSpans, hasLedger: !!hasLedger, hiddenSince: null });
  }
}

export const weightOf = (states: readonly BundleState[]): number =>
  states.reduce((sum, state) => sum + state.weight, 0);

async function mapAfresh(context: Context, states: BundleState[]): Promise<MappedBundle[]> {
  const { db } = await context.unconfined();
  const { prices } = context;
  if (states.some((state) => state.hasSpans)) await prices.load();
  const bundles = await findBundles({ db, sets: new AttributeSets() }, states);
  return bundles.map((bundle) => mapBundle(bundle, whenNew(prices.priceOf)));
}

/** Error text can quote anything, so a confined token gets none. */
function projectFor({ grant }: Context, bundle: MappedBundle): ProjectedBundle {
  if (grant.only.length > 0) {
    for (const { details } of bundle.attempts) details.errorMessage = undefined;
    for (const { facts } of bundle.events) {
      if (facts.error) facts.error.message = undefined;
      if (facts.result) facts.result.errorMessage = undefined;
    }
  }
  return projectBundle(bundle);
}

function bundleLoader(context: Context) {
  const batch = async (ids: readonly string[]): Promise<ProjectedBundle[]> => {
    const { db, pendingIds } = await context.unconfined();
    const states = await loadBundleStates(context, ids);
    context.rows.spend(weightOf(states));
    if (!ids.some((id) => pendingIds.includes(id))) {
      const mapped = (await findBundles({ db }, states)).map((bundle) => mapBundle(bundle));
      await markKnownCopies(db, mapped);
      return mapped.map((bundle) => projectFor(context, bundle));
    }

    const mapped = await mapAfresh(context, states);
    await markCopies(db, mapped);
    return mapped.map((bundle) => projectFor(context, bundle));
  };
  return context.loader('bundle', batch);
}

/** Loads the bundle's records and projects them. Only a pending one has attributes, which its derived rows need. */
export const loadProjectedBundle = (context: Context, bundleId: string): Promise<ProjectedBundle> =>
  bundleLoader(context).load(bundleId);

/**
 * The one way from a turn that a view has shown to its steps. Undefined for a pending turn of a list, whose records have
 * since moved to another session, or become another customer's too.
 */
export async function loadProjection({
  view,
  bundleId,
  sessionId,
  turnId,
}: InView<ListedTurn>): Promise<Turn | undefined> {
  const { turns } = await loadProjectedBundle(view.context, bundleId);
  const turn = turns.find((each) => each.turnId === turnId && each.sessionId === sessionId);
  const isShared = ({ name, value }: Attribute): boolean =>
    turn?.attributes.some((own) => own.name === name && own.value !== value) === true;
  return view.context.grant.only.some(isShared) ? undefined : turn;
}

/** Adds the bundles whose requests these pending ones turn into copies, or free from being copies. */
export async function addUnsettledBundles(context: Context, projected: Map<string, ProjectedBundle>): Promise<void> {
  const { db } = await context.unconfined();
  const pending = [...projected].map(([id, { turns }]) => ({
    id,
    attempts: turns.flatMap(callsOf).flatMap((call) => call.attempts),
  }));
  const ids = unique((await markCopies(db, pending)).map(({ bundleId }) => bundleId));
  if (ids.length === 0) return;
  const states = await loadBundleStates(context, ids);
  context.rows.spend(weightOf(states));
  const mapped = await mapAfresh(context, states);
  await markCopies(db, [...pending, ...mapped]);
  for (const bundle of mapped) {
    const settled = projectFor(context, bundle);
    projected.set(bundle.id, settled);
    // Their steps must agree with their sums.
    bundleLoader(context).clear(bundle.id).prime(bundle.id, settled);
  }
}
