import { formatInstant } from '../model/instant.ts';
import { formatMoney } from '../model/money.ts';
import type { RedoScope } from '../pricing/repricers.ts';
import { when } from '../store/conditions.ts';
import { countHiddenSpans, type HiddenSpans } from '../store/derived/bundles.ts';
import { type Filled, fillPrices, type Redone, redoPrices } from '../write/mend-prices.ts';
import { rebuild } from '../write/rebuild.ts';
import { audited } from './audit.ts';
import type { Context } from './context.ts';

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
