import { chunksBySize } from '../model/collections.ts';
import type { Repricer } from '../pricing/price.ts';
import type { MappedBundle } from '../projection/map-bundle.ts';
import type { Writer } from '../store/authority/records.ts';
import { findBundleStates } from '../store/derived/bundles.ts';
import { findPendingBundles } from '../store/derived/pending.ts';
import { lockEverything } from '../store/locks.ts';
import { type Derived, derive, loadBundles, lockBundles, unknownState, WEIGHT_AT_A_TIME } from './derive.ts';
import { type Project, writeTo } from './project.ts';
import { rollUp } from './roll-up.ts';

export interface DeriveAgain<Result> {
  reprice?: Repricer;
  /** What to keep of the bundles, which are not all in memory at once. */
  summarize?(mapped: readonly MappedBundle[]): Result;
}

/** Locks stored bundles and derives them from their records alone. */
export async function deriveAgain<Result>(
  writer: Writer,
  { prices }: Project,
  ids: readonly string[],
  { reprice, summarize }: DeriveAgain<Result> = {},
): Promise<Pick<Derived, 'unsettled'> & { summaries: Result[] }> {
  const known = await lockBundles(writer, ids);
  const states = new Map(ids.map((id) => [id, unknownState(id, known.get(id))]));
  const [unsettled, summaries] = [[] as Derived['unsettled'][], [] as Result[]];
  for await (const bundles of loadBundles(writer, states.values())) {
    const derived = await derive(writer, prices, bundles, states, { reprice, areUnchanged: true });
    unsettled.push(derived.unsettled);
    if (summarize) summaries.push(summarize(derived.mapped));
  }
  return { unsettled: unsettled.flat(), summaries };
}

const BUNDLES_PER_TRANSACTION = 200;

/** `rows` stands in for a weight that is not known. */
type Wanted = readonly { id: string; rows?: number }[];

export async function slicesOf(project: Project, bundles: Wanted): Promise<string[][]> {
  const states = await findBundleStates(
    project.writer,
    bundles.map(({ id }) => id),
  );
  const weights = new Map(states.map((state) => [state.id, state.weight]));
  const sizeOf = ({ id, rows = 0 }: Wanted[number]): number =>
    Math.max(weights.get(id) ?? 0, rows, WEIGHT_AT_A_TIME / BUNDLES_PER_TRANSACTION);
  return Array.from(chunksBySize(bundles, sizeOf, WEIGHT_AT_A_TIME), (slice) => slice.map(({ id }) => id));
}

/** The same in many short transactions, between which other writers go on. */
export async function deriveInSlices<Result>(
  project: Project,
  bundles: Wanted,
  options?: DeriveAgain<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (const ids of await slicesOf(project, bundles)) {
    const { unsettled, summaries } = await writeTo(project, WEIGHT_AT_A_TIME, (writer) =>
      deriveAgain(writer, project, ids, options),
    );
    results.push(...summaries);
    await deriveInSlices(project, unsettled);
  }
  return results;
}

/** Projects the bundles that are pending now. Any number of servers may do so at once. */
export async function projectPending(project: Project): Promise<void> {
  await deriveInSlices(
    project,
    (await findPendingBundles(project.writer)).map((id) => ({ id })),
  );
}

/** Does now all that the jobs would, as a command does before it exits. */
export async function catchUp(project: Project): Promise<void> {
  await projectPending(project);
  await rollUp(project);
}

/** Runs one slice of a long job with no other writer and nothing pending. Appends go on between slices. */
export function exclusively<Result>(project: Project, slice: (writer: Writer) => Promise<Result>): Promise<Result> {
  return writeTo(project, WEIGHT_AT_A_TIME, async (writer) => {
    await lockEverything(writer.db);
    await deriveAgain(writer, project, await findPendingBundles(writer.db));
    return slice(writer);
  });
}
