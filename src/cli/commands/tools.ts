import type { Flags } from '../../app/setting.ts';
import { counted } from '../../display/units.ts';
import { withBackend } from '../backend/connect.ts';
import { printReport } from '../output/report-forms.ts';
import { warn } from '../output/terminal.ts';
import { TOOL_SHEET } from '../output/tool-sheet.ts';
import { ToolReportDocument, type ToolUseFragment } from './documents.generated.ts';
import { readUntilConsistent } from './pages.ts';
import { readReport, warnOfUnknownAttributes } from './read-report.ts';
import { groupingOf, readReportFlags } from './report-flags.ts';

export async function tools(flags: Flags): Promise<void> {
  const request = readReportFlags(flags);
  if (request.by.length === 0) request.by = ['tool'];
  const { by, from, to, where: attributes, timeZone } = request;
  const groupBy = by.map((each) => groupingOf(each, ['TOOL', 'AGENT', 'ERROR_CLASS'] as const));
  const report = await withBackend(flags, async ({ query }) => {
    const found = await readUntilConsistent(
      () =>
        readReport<ToolUseFragment, { turnsBeingSummed: number }>((page) =>
          query(ToolReportDocument, { groupBy, filter: { from, to, attributes }, timeZone, ...page }),
        ),
      ({ groups, total }) => groups.reduce((calls, { sums }) => calls + sums.calls, 0) === total.calls,
    );
    await warnOfUnknownAttributes(query, 'tool call', request, groupBy, found.groups);
    return found;
  });
  if (report.turnsBeingSummed > 0)
    warn(
      `These counts lack the newest calls of ${counted(report.turnsBeingSummed, 'very large turn')}, still being summed.`,
    );
  return printReport(TOOL_SHEET, request, report, 'No tool calls to report on.');
}
