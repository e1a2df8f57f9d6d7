import { addKnown, type Money } from '../model/money.ts';
import type { Attempt } from '../model/records.ts';
import { type RedoScope, whenChanged, whenUnpriced } from '../pricing/repricers.ts';
import { type MappedBundle, mapBundle, type Repriced } from '../projection/map-bundle.ts';
import { isCounted } from '../projection/steps.ts';
import { findBundles } from '../store/authority/records.ts';
import { findBundlesLackingPrices, findBundlesUsingModel } from '../store/derived/bundles.ts';
import { deriveInSlices, projectPending, slicesOf } from './catch-up.ts';
import { markKnownCopies } from './copies.ts';
import { unknownState } from './derive.ts';
import type { Project } from './project.ts';
import { rollUp } from './roll-up.ts';

export interface Filled {
  priced: number;
  stillUnpriced: number;
}

const changedCosts = (mapped: readonly MappedBundle[]): Repriced[] =>
  mapped
    .flatMap(({ repriced }) => repriced)
    .filter(({ attempt, costBefore }) => isCounted(attempt) && attempt.cost !== costBefore);

const lacksPrice = (attempt: Attempt): boolean =>
  attempt.cost === null && attempt.usageBasis !== 'MISSING' && isCounted(attempt);

/** Prices the attempts that have usage and no cost. A cost that is there stays. */
export async function fillPrices(project: Project): Promise<Filled> {
  await projectPending(project);
  const parts = await deriveInSlices(project, await findBundlesLackingPrices(project.writer), {
    reprice: whenUnpriced(project.prices.priceOf),
    summarize: (mapped): Filled => ({
      priced: changedCosts(mapped).length,
      stillUnpriced: mapped.flatMap(({ attempts }) => attempts.filter(lacksPrice)).length,
    }),
  });
  await rollUp(project);
  const sum = (name: keyof Filled): number => parts.reduce((total, part) => total + part[name], 0);
  return { priced: sum('priced'), stillUnpriced: sum('stillUnpriced') };
}

/** The sums are over the requests whose cost changes. */
export interface Redone {
  changed: number;
  before: Money | null;
  after: Money | null;
}

const sumOfRedone = (parts: readonly Redone[]): Redone =>
  parts.reduce(
    (sum, part) => ({
      changed: sum.changed + part.changed,
      before: addKnown(sum.before, part.before),
      after: addKnown(sum.after, part.after),
    }),
    { changed: 0, before: null, after: null },
  );

const summarize = (mapped: readonly MappedBundle[]): Redone =>
  sumOfRedone(
    changedCosts(mapped).map(({ attempt, costBefore }) => ({ changed: 1, before: costBefore, after: attempt.cost })),
  );

/** Prices again, at the prices now in force, the requests to one model that this server priced. */
export async function redoPrices(project: Project, scope: RedoScope, dryRun: boolean): Promise<Redone> {
  const { writer: db, prices } = project;
  await projectPending(project);
  await prices.load();
  const reprice = whenChanged(prices.priceOf, scope);
  const bundles = await findBundlesUsingModel(db, scope.modelId, scope);
  if (!dryRun) {
    const redone = await deriveInSlices(project, bundles, { reprice, summarize });
    await rollUp(project);
    return sumOfRedone(redone);
  }

  const parts: Redone[] = [];
  for (const ids of await slicesOf(project, bundles)) {
    const found = await findBundles(
      { db },
      ids.map((id) => unknownState(id, undefined)),
    );
    const mapped = found.map((bundle) => mapBundle(bundle, reprice));
    await markKnownCopies(db, mapped);
    parts.push(summarize(mapped));
  }
  return sumOfRedone(parts);
}
