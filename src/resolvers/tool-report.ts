import type { Maybe } from '../store/conditions.ts';
import { countPendingBundles } from '../store/derived/pending.ts';
import { BY_COUNT } from '../store/reads/listings.ts';
import type { Summed } from '../store/reads/reports.ts';
import type { Sums, TOOL_MEASURES } from '../store/rollups/measures.ts';
import { SUBJECTS } from '../store/rollups/subjects.ts';
import type { Context } from './context.ts';
import { listingFor, Report } from './report.ts';
import { type ReportArgs, requestOf, type SharedFilter } from './report-request.ts';

export type ToolUse = Summed<Sums<typeof TOOL_MEASURES>>;

export async function openToolReport(
  context: Context,
  args: ReportArgs<SharedFilter & { toolName?: Maybe<string> }>,
  selected: ReadonlySet<string>,
): Promise<Report<ToolUse>> {
  const request = await requestOf(context, args, { toolName: args.filter?.toolName });
  const listing = listingFor(BY_COUNT, selected, {});
  return new Report(context, { ...request, subject: SUBJECTS.tool_calls }, listing);
}

export const countPendingTurns = async (context: Context): Promise<number> =>
  (await context.unconfined()).pendingIds.length && countPendingBundles((await context.stored()).db);
