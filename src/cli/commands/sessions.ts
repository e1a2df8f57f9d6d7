import { type Flags, isOn, setting, wholeNumber } from '../../app/setting.ts';
import { costNote, costText, requests } from '../../display/cost.ts';
import { COVERAGE } from '../../display/coverage.ts';
import { count, duration } from '../../display/units.ts';
import { withBackend } from '../backend/connect.ts';
import { moment } from '../output/moment.ts';
import { type Column, table } from '../output/table.ts';
import { printJson, printLines } from '../output/terminal.ts';
import { type SessionSummaryFragment, SessionsDocument } from './documents.generated.ts';
import { readPages } from './pages.ts';

const COLUMNS: Column<SessionSummaryFragment>[] = [
  { title: 'SESSION', cell: ({ id }) => id },
  { title: 'LAST ACTIVE (UTC)', cell: ({ endedAt }) => (endedAt ? moment(endedAt) : 'unknown') },
  { title: 'TURNS', alignRight: true, cell: ({ totals }) => count(totals.turns) },
  { title: 'FAILED', alignRight: true, cell: ({ totals }) => (totals.failedTurns ? count(totals.failedTurns) : '') },
  { title: 'TIME', alignRight: true, cell: ({ totals }) => duration(totals.durationMs) },
  { title: 'COST', cell: ({ totals }) => costText(totals.cost) },
  { title: 'COVERAGE', cell: ({ coverage }) => COVERAGE[coverage.modelCalls] },
  { title: 'COST NOTE', isOptional: true, cell: ({ totals }) => costNote(totals.cost, requests(totals.attempts)) },
];

export async function sessions(flags: Flags): Promise<void> {
  const asJson = isOn(flags, 'json');
  const filter = isOn(flags, 'failed') ? { hasFailedTurn: true } : null;
  const limit = setting(flags, 'limit', wholeNumber(1, 1e9).optional());
  const { nodes } = await withBackend(flags, ({ query }) =>
    readPages(async (page) => (await query(SessionsDocument, { filter, ...page })).sessions, { limit }),
  );
  if (asJson) return printJson(nodes);
  return printLines(
    nodes.length > 0 ? table(COLUMNS, nodes) : [filter ? 'No session has a failed turn.' : 'No sessions.'],
  );
}
