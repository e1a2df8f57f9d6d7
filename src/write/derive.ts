// Keeps the derived rows in step with the authority. Every write ends here.
import { type Bundle, weightOfBundle } from '../model/bundle.ts';
import { chunksBySize, growingChunks, indexBy, unique } from '../model/collections.ts';
import { now } from '../model/instant.ts';
import type { Repricer } from '../pricing/price.ts';
import type { PriceBook } from '../pricing/price-book.ts';
import { whenNew } from '../pricing/repricers.ts';
import { type ProjectedBundle, projectBundle } from '../projection/bundle.ts';
import { isLoose } from '../projection/loose-tellings.ts';
import { type MappedBundle, mapBundle } from '../projection/map-bundle.ts';
import type { RequestRow } from '../projection/request.ts';
import { findBundles, replaceRecords, type Writer } from '../store/authority/records.ts';
import { findBundleStates, saveBundleStates } from '../store/derived/bundles.ts';
import { writeChanges } from '../store/derived/change-set.ts';
import { clearPending, insertPending, pendingWithNoRecord } from '../store/derived/pending.ts';
import { lock } from '../store/locks.ts';
import type { BundleState } from '../store/tables.ts';
import { changesOfAttempts, changesOfToolCalls, changesOfTurns } from './changes.ts';
import { changesOfCopies, findUnsettled, markCopies } from './copies.ts';
import { changesOfSessions, sessionsOfChanges } from './session-changes.ts';

export type BundleStates = Map<string, BundleState>;

/** What to hold in memory at a time, unless one bundle alone weighs more. */
export const WEIGHT_AT_A_TIME = 20_000;

export async function lockBundles({ db }: Writer, ids: readonly string[]): Promise<BundleStates> {
  if (ids.length > 0) await lock(db, 'bundles', ids);
  return indexBy(await findBundleStates(db, ids), (state) => state.id);
}

function stateOf(bundle: Bundle, { turns, gaps }: ProjectedBundle, before: BundleState | undefined): BundleState {
  return {
    id: bundle.id,
    weight: weightOfBundle(bundle),
    hasSpans: bundle.span.length > 0,
    hasLedger: bundle.event.length + bundle.attempt.length + bundle.unreadable.length > 0,
    hiddenSince: turns.length + gaps.length > 0 ? null : (before?.hiddenSince ?? now()),
  };
}

export interface Derived {
  mapped: MappedBundle[];
  /** Other bundles that are pending because of these, to be derived once this transaction has ended. */
  unsettled: { id: string }[];
}

const sessionsOf = ({ events, attempts, unreadable }: MappedBundle): string[] =>
  unique([...events, ...attempts, ...unreadable].map((record) => record.sessionId));

const mayRepeatAnySession = ({ attempts }: MappedBundle): boolean =>
  attempts.some(({ details }) => details.telling && isLoose(details.telling));

async function freezePrices(writer: Writer, mapped: readonly MappedBundle[]): Promise<void> {
  const records = mapped.flatMap(({ repriced }) => repriced.map(({ record }) => record));
  await replaceRecords(
    writer,
    'span',
    records.filter((record) => record.kind === 'span'),
  );
  await replaceRecords(
    writer,
    'attempt',
    records.filter((record) => record.kind === 'attempt'),
  );
}

const storedAmong = (bundles: readonly { id: string }[], states: BundleStates): string[] =>
  bundles.map(({ id }) => id).filter((id) => states.has(id));

const BUNDLES_FIRST_PROJECTED = 20;

/** The database writes the first bundles' requests while the rest are projected. */
async function projectWritingRequests(
  writer: Writer,
  mapped: readonly MappedBundle[],
  states: BundleStates,
): Promise<{ projected: Map<string, ProjectedBundle>; removedRequests: RequestRow[] }> {
  const [projected, removed] = [[] as [string, ProjectedBundle][], [] as RequestRow[][]];
  for (const some of growingChunks(mapped, BUNDLES_FIRST_PROJECTED)) {
    const own = new Map(some.map((bundle) => [bundle.id, projectBundle(bundle)]));
    const changes = await changesOfAttempts(writer.db, writer.sets, own, storedAmong(some, states));
    await writeChanges(writer, changes);
    projected.push(...own);
    removed.push(changes.attempt_requests.removed);
  }
  return { projected: new Map(projected), removedRequests: removed.flat() };
}

export interface Deriving {
  reprice?: Repricer | undefined;
  /** Their records are as they were, so their sessions' subscribers need hear only of rows that differ. */
  areUnchanged?: boolean;
}

/** Projects locked bundles, and writes the rows that differ. A bundle with no state in `states` has no rows yet. */
export async function derive(
  writer: Writer,
  prices: PriceBook,
  bundles: readonly Bundle[],
  states: BundleStates,
  { reprice, areUnchanged }: Deriving = {},
): Promise<Derived> {
  const { db, sets } = writer;
  if (reprice || bundles.some((bundle) => bundle.span.length > 0)) await prices.load();
  const repricer = reprice ?? whenNew(prices.priceOf);
  const mapped = bundles.map((bundle) => mapBundle(bundle, repricer));
  await freezePrices(writer, mapped);

  // Sessions are locked as late as can be, which is now if their other bundles bear on these.
  const mayRepeat = mapped.some(
    ({ attempts, toldTurns }) => toldTurns.length > 0 || attempts.some(({ details }) => details.telling),
  );
  const lockedEarly = new Set(mayRepeat ? mapped.flatMap(sessionsOf) : []);
  if (mayRepeat) await lock(db, 'sessions', mapped.some(mayRepeatAnySession) ? 'all' : [...lockedEarly]);
  const displaced = await markCopies(db, mapped);
  const { projected, removedRequests } = await projectWritingRequests(writer, mapped, states);
  const ofCopies = await changesOfCopies(db, mapped, states);
  await writeChanges(writer, ofCopies);

  const storedIds = storedAmong(bundles, states);
  await writeChanges(writer, await changesOfToolCalls(db, sets, projected, storedIds));
  const changes = await changesOfTurns(db, sets, projected, storedIds);
  const ofTurns = areUnchanged
    ? []
    : [...projected.values()].flatMap(({ turns }) => turns.map((turn) => turn.sessionId));
  const sessionIds = unique(ofTurns.concat(sessionsOfChanges(changes)));
  const unlocked = sessionIds.filter((id) => !lockedEarly.has(id));
  if (unlocked.length > 0) await lock(db, 'sessions', unlocked);
  await writeChanges(writer, changes);
  await clearPending(writer, storedIds);
  await saveBundleStates(
    db,
    bundles.map((bundle) => stateOf(bundle, projected.get(bundle.id) as ProjectedBundle, states.get(bundle.id))),
  );
  // Last, since its lookups wait for all that was sent.
  await writeChanges(writer, await changesOfSessions(db, changes, sessionIds));
  const unsettled = await findUnsettled(db, mapped, displaced, {
    requests: removedRequests,
    copies: ofCopies.copies.removed,
  });
  await insertPending(
    db,
    unsettled.map((id) => pendingWithNoRecord(id)),
  );
  return { mapped, unsettled: unsettled.map((id) => ({ id })) };
}

/** Takes nothing on trust from the bundle's state: it looks for every kind of record, and for rows of its own. */
export const unknownState = (id: string, known: BundleState | undefined): BundleState => ({
  weight: 0,
  hiddenSince: null,
  ...known,
  id,
  hasSpans: true,
  hasLedger: true,
});

/** Loads locked bundles, no more at a time than memory holds with ease. */
export async function* loadBundles(writer: Writer, states: Iterable<BundleState>): AsyncGenerator<Bundle[]> {
  for (const chunk of chunksBySize(states, (state) => state.weight, WEIGHT_AT_A_TIME)) yield findBundles(writer, chunk);
}
