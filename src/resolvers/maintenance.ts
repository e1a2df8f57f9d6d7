import { formatInstant } from '../model/instant.js';
import { formatMoney } from '../model/money.js';
import type { RedoScope } from '../pricing/repricers.js';
import { when } from '../store/conditions.js';
import { countHiddenSpans, type HiddenSpans } from '../store/derived/bundles.js';
import { type Filled, fillPrices, type Redone, redoPrices } from '../write/mend-prices.js';
import { rebuild } from '../write/rebuild.js';
import { audited } from './audit.js';
import type { Context } from './context.js';

export const pricesFill = (context: Context): Promise<Filled> =>
  audited(context, 'prices filled', {}, fillPrices(context.project));

export function pricesRedo(context: Context, scope: RedoScope, dryRun: boolean): Promise<Redone> {
  const redoing = redoPrices(context.project, scope, dryRun);
  if (dryRun) return redoing;
  const [from, to] = [scope.from, scope.to].map((instant) => when(instant, formatInstant)[0]);
  return audited(
    context,
    'prices redone',
    { modelId: scope.modelId, from, to },
    redoing,
    ({ changed, before, after }) => ({
      changed,
      beforeUsd: when(before, formatMoney)[0],
      afterUsd: when(after, formatMoney)[0],
    }),
  );
}

export async function loadHiddenSpans(context: Context): Promise<HiddenSpans> {
  return countHiddenSpans((await context.stored()).db);
}

export async function summariesRebuild(context: Context): Promise<{ sessions: number }> {
  return { sessions: await rebuild(context.project) };
}
