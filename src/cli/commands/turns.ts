import { UsageError } from '../../app/errors.ts';
import type { Flags } from '../../app/setting.ts';
import { groupBy as grouped } from '../../model/collections.ts';
import { PERIODS } from '../../model/periods.ts';
import { withBackend } from '../backend/connect.ts';
import { printReport, type Summary } from '../output/report-forms.ts';
import { FAILURE_SHEET, TURN_SHEET } from '../output/turn-sheet.ts';
import {
  type TurnDimension,
  TurnReportDocument,
  type TurnStatus,
  type TurnUseFragment,
} from './documents.generated.ts';
import { readReport, warnOfUnknownAttributes } from './read-report.ts';
import { type Grouping, groupingOf, type ReportFlags, readReportFlags } from './report-flags.ts';

function loadTurns(
  flags: Flags,
  request: ReportFlags,
  groupBy: Grouping<TurnDimension>[],
  status?: TurnStatus[],
): Promise<Summary<TurnUseFragment>> {
  const { from, to, where: anyAttributes, timeZone } = request;
  return withBackend(flags, async ({ query }) => {
    const found = await readReport<TurnUseFragment, object>((page) =>
      query(TurnReportDocument, { groupBy, filter: { from, to, anyAttributes, status }, timeZone, ...page }),
    );
    await warnOfUnknownAttributes(query, 'turn', request, groupBy, found.groups);
    return { ...found, groups: found.groups.filter(({ sums }) => sums.turns > 0 || sums.cost.certainty !== 'NONE') };
  });
}

export async function turns(flags: Flags): Promise<void> {
  const request = readReportFlags(flags);
  if (request.by.length === 0) request.by = ['status'];
  const groupBy = request.by.map((each) => groupingOf(each, ['STATUS'] as const));
  return printReport(TURN_SHEET, request, await loadTurns(flags, request, groupBy), 'No turns to report on.');
}

const CAUSE = { first: ['FAILURE_CODE', 'CAUSE'], last: ['LAST_FAILURE_CODE', 'LAST_CAUSE'] } as const;

export async function failures(flags: Flags): Promise<void> {
  const request = readReportFlags(flags);
  const [which = 'first', other] = request.by.filter((each) => each === 'first' || each === 'last');
  if (other) throw new UsageError('Give --by first or --by last, not both.');
  const by = request.by.filter((each) => each !== which);
  const groupBy = [
    ...by.map((each) => groupingOf<never>(each, [])),
    ...CAUSE[which].map((dimension) => ({ dimension })),
  ];
  const { total, groups } = await loadTurns(flags, request, groupBy, ['FAILED']);
  // The server sorts each period by cost. Here the most frequent cause comes first.
  const isPeriod = groupBy.map(({ dimension }) => PERIODS.some((period) => period === dimension));
  const byPeriod = grouped(groups, ({ keys }) => keys.filter((_, index) => isPeriod[index]).join());
  const sorted = [...byPeriod.values()].flatMap((each) =>
    each.sort((left, right) => right.sums.turns - left.sums.turns),
  );
  const shown = { ...request, by: [...by, 'code', 'cause'] };
  return printReport(FAILURE_SHEET, shown, { total, groups: sorted }, 'No failed turns to report on.');
}
