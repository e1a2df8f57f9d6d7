import type { CsvColumns } from '../../display/csv.ts';
import { count } from '../../display/units.ts';
import type { ToolUseFragment as ToolUse } from '../commands/documents.generated.ts';
import type { Sheet } from './report-forms.ts';
import { countOrBlank, figureColumn, shareOrBlank, timeColumns, timeCsv, valuesOf } from './sheet-parts.ts';

const csv: CsvColumns<ToolUse> = {
  calls: (use) => use.calls,
  failed_calls: (use) => use.failedCalls,
  ...timeCsv<ToolUse>('duration', (use) => use.duration),
};

export const TOOL_SHEET: Sheet<ToolUse> = {
  columns: [
    figureColumn('CALLS', (use) => count(use.calls)),
    figureColumn('FAILED', (use) => countOrBlank(use.failedCalls)),
    figureColumn('FAILURE RATE', (use) => shareOrBlank(use.failedCalls, use.calls)),
    ...timeColumns<ToolUse>('', (use) => use.duration),
  ],
  json: (use) => valuesOf(csv, use),
  csv,
};
