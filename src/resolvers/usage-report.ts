import type { Meter } from '../model/records.ts';
import type { Maybe } from '../store/conditions.ts';
import { REQUESTS_OF, TURN_GAPS } from '../store/derived/columns.ts';
import { BY_COST, BY_KEYS } from '../store/reads/listings.ts';
import type { ReportRequest } from '../store/reads/report-plan.ts';
import type { Summed } from '../store/reads/reports.ts';
import { countTurns } from '../store/reads/turns.ts';
import type { REQUEST_MEASURES, Sums } from '../store/rollups/measures.ts';
import { SUBJECTS } from '../store/rollups/subjects.ts';
import type { Context } from './context.ts';
import { badArgument } from './errors.ts';
import { listingFor, RANGE, Report } from './report.ts';
import { type Dimension, type ReportArgs, requestOf, type SharedFilter } from './report-request.ts';

export type Usage = Summed<Sums<typeof REQUEST_MEASURES>>;

export interface UsageFilter extends SharedFilter {
  providerId?: Maybe<string>;
  modelId?: Maybe<string>;
}

const ONLY_METER: Partial<Record<Dimension, Meter>> = {
  ROUTE: 'RECEIPTS',
  SESSION: 'ATTEMPTS',
  CALL_KIND: 'ATTEMPTS',
  AGENT: 'ATTEMPTS',
  ERROR_CLASS: 'ATTEMPTS',
};

const NEEDS = { cost: RANGE, cacheSavingsUsd: ['withRates', 'cacheSavings'] };

type OfAnyMeter = Omit<ReportRequest, 'subject'>;

const onMeter = (request: OfAnyMeter, meter: Meter): ReportRequest => ({
  ...request,
  subject: SUBJECTS[REQUESTS_OF[meter]],
  gaps: meter,
});

/** A tie goes to the receipts, as for a task, unless neither has a request and only the attempts have gaps. */
async function fullerMeter(context: Context, request: OfAnyMeter): Promise<Meter> {
  const listing = { ...BY_KEYS, measures: ['unboundedParts'] };
  const totalOf = (meter: Meter): Promise<Usage> =>
    new Report<Usage>(context, onMeter(request, meter), listing).total();
  const [receipts, attempts] = await Promise.all([totalOf('RECEIPTS'), totalOf('ATTEMPTS')]);
  const isFuller = attempts.count > receipts.count || (receipts.count === 0 && attempts.gaps > receipts.gaps);
  return isFuller ? 'ATTEMPTS' : 'RECEIPTS';
}

/** `selected` names the fields that the query asks for; no other measure is summed. */
export async function openUsageReport(
  context: Context,
  args: ReportArgs<UsageFilter> & { meter?: Maybe<Meter> },
  selected: ReadonlySet<string>,
): Promise<Report<Usage>> {
  const request = await requestOf(context, args, {
    providerId: args.filter?.providerId,
    modelId: args.filter?.modelId,
  });
  const [needed] = args.groupBy.flatMap(({ dimension }) => ONLY_METER[dimension] ?? []);
  const meter = args.meter ?? needed ?? (await fullerMeter(context, request));
  const alien = args.groupBy.find(({ dimension }) => (ONLY_METER[dimension] ?? meter) !== meter);
  if (alien) throw badArgument('groupBy', `${alien.dimension} exists only on the meter ${ONLY_METER[alien.dimension]}`);
  return new Report(context, onMeter(request, meter), listingFor(BY_COST, selected, NEEDS));
}

export async function countTurnsWithGaps({ context, request }: Report<Usage>): Promise<number | null> {
  if (request.gaps === 'RECEIPTS') return null;
  const { from, to, attributes } = request;
  const anyAttributes = attributes.flatMap(({ name, values }) => values.map((value) => ({ name, value })));
  return countTurns((await context.stored()).db, { from, to, anyAttributes, gaps: TURN_GAPS });
}
