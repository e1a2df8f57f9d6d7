import type { CostRange } from '../model/cost.ts';
import type { Maybe } from '../store/conditions.ts';
import { BY_COST, BY_TURNS } from '../store/reads/listings.ts';
import type { Group, Summed } from '../store/reads/reports.ts';
import { turnsToSum } from '../store/reads/turn-sums.ts';
import type { TurnFilter } from '../store/reads/turns.ts';
import type { Sums, TURN_MEASURES } from '../store/rollups/measures.ts';
import { withStoredNames } from './attributes.ts';
import type { Context } from './context.ts';
import { listingFor, RANGE, Report, rangeOfSums } from './report.ts';
import { groupKeysOf, type ReportArgs } from './report-request.ts';

export type TurnUse = Summed<Sums<typeof TURN_MEASURES>>;
export type FailureCause = Group<TurnUse>;

const NEEDS = { cost: [...RANGE, 'attempts'], costPerTurn: [...RANGE, 'attempts', 'turns'], costUsd: BY_COST.measures };

export function perTurn(use: TurnUse): CostRange {
  const [range, turns] = [rangeOfSums(use), BigInt(use.turns)];
  return {
    ...range,
    cost: range.cost && range.cost / turns,
    atLeast: range.atLeast / turns,
    atMost: range.atMost / turns,
  };
}

export async function openTurnReport(
  context: Context,
  { filter, groupBy, timeZone }: ReportArgs<TurnFilter>,
  selected: ReadonlySet<string>,
): Promise<Report<TurnUse>> {
  const turns = turnsToSum((await context.stored()).db, await withStoredNames(context, filter ?? {}));
  const request = { ...turns, groupBy: await groupKeysOf(context, groupBy), timeZone };
  return new Report(context, request, listingFor(BY_COST, selected, NEEDS));
}

const CAUSE_KEYS = { FIRST: ['failureCode', 'causeName'], LAST: ['lastFailureCode', 'lastCauseName'] };
export type WhichFailure = keyof typeof CAUSE_KEYS;

export async function loadFailureCauses(
  context: Context,
  { filter, first, by }: { filter?: Maybe<TurnFilter>; first: number; by: WhichFailure },
  selected: ReadonlySet<string>,
): Promise<FailureCause[]> {
  const status = (filter?.status ?? ['FAILED' as const]).filter((each) => each === 'FAILED');
  const turns = turnsToSum((await context.stored()).db, await withStoredNames(context, { ...filter, status }));
  const request = { ...turns, groupBy: CAUSE_KEYS[by].map((key) => ({ key })), timeZone: 'UTC' };
  return (await new Report<TurnUse>(context, request, listingFor(BY_TURNS, selected, NEEDS)).groups({ first })).items;
}
