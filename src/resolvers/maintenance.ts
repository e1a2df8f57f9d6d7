import { formatInstant } from '../model/instant.js';
import { formatMoney } from '../model/money.js';
import type { RedoScope } from '../pricing/repricers.js';
import { when } from '../store/conditions.js';
import { countHiddenSpans, type HiddenSpans } from '../store/derived/bundles.js';
import { type Filled, fillPrices, type Redone, redoPrices } from '../write/mend-prices.js';
import { rebuild } from '../write/rebuild.js';
import type { Context } from './context.js';

export async function pricesFill(context: Context): Promise<Filled> {
  const filled = await fillPrices(context.project);
  context.audit('prices filled', filled);
  return filled;
}

export async function pricesRedo(context: Context, scope: RedoScope, dryRun: boolean): Promise<Redone> {
  const redone = await redoPrices(context.project, scope, dryRun);
  const [from, to] = [scope.from, scope.to].map((instant) => when(instant, formatInstant)[0]);
  const [beforeUsd, afterUsd] = [redone.before, redone.after].map((money) => when(money, formatMoney)[0]);
  const facts = { modelId: scope.modelId, from, to, changed: redone.changed, beforeUsd, afterUsd };
  if (!dryRun) context.audit('prices redone', facts);
  return redone;
}

export async function loadHiddenSpans(context: Context): Promise<HiddenSpans> {
  return countHiddenSpans((await context.stored()).db);
}

export async function summariesRebuild(context: Context): Promise<{ sessions: number }> {
  return { sessions: await rebuild(context.project) };
}
