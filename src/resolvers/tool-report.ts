import type { Maybe } from '../store/conditions.js';
import { countPendingBundles } from '../store/derived/pending.js';
import { BY_COUNT } from '../store/reads/listings.js';
import type { Summed } from '../store/reads/reports.js';
import type { Sums, TOOL_MEASURES } from '../store/rollups/measures.js';
import { SUBJECTS } from '../store/rollups/subjects.js';
import type { Context } from './context.js';
import { listingFor, Report } from './report.js';
import { type ReportArgs, requestOf, type SharedFilter } from './report-request.js';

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
