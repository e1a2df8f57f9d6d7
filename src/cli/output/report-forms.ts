import { stringify } from 'csv-stringify/sync';
import type { UsageFragment } from '../commands/documents.generated.js';
import { count, counted, dollars, knownSum } from './format.js';
import { type Column, table } from './table.js';
import { printable, styled } from './terminal.js';

interface Group {
  key: string | null;
  usage: UsageFragment;
}

export interface MeterReport {
  meter: 'RECEIPTS' | 'ATTEMPTS';
  groups: Group[];
  total: UsageFragment;
  turnsWithGaps: number | null;
}

const TITLES = { RECEIPTS: 'Receipts (metered by a gateway)', ATTEMPTS: 'Attempts (recorded by agents)' };

/** Null stands for unknown. */
function measures(usage: UsageFragment) {
  const tokens = (sum: number): number | null => (sum === 0 && usage.usageMissingRequests > 0 ? null : sum);
  return {
    requests: usage.requests,
    successful_requests: usage.requests - usage.failedRequests,
    failed_requests: usage.failedRequests,
    input_tokens: tokens(usage.inputTokens),
    output_tokens: tokens(usage.outputTokens),
    known_cost_usd: knownSum(usage.knownCostUsd, usage.unknownCostRequests > 0),
    unknown_cost_requests: usage.unknownCostRequests,
    usage_missing_requests: usage.usageMissingRequests,
  };
}

type Measures = ReturnType<typeof measures>;
type Row = Measures & { key: string | null };

const rowOf = ({ key, usage }: Group): Row => ({ key, ...measures(usage) });
const known = (number: number | null): string => (number === null ? 'unknown' : count(number));
const ifAny = (number: number): string => (number > 0 ? count(number) : '');

const MEASURE_COLUMNS: Column<Row>[] = [
  { title: 'REQUESTS', alignRight: true, cell: (row) => count(row.requests) },
  { title: 'FAILED', alignRight: true, cell: (row) => ifAny(row.failed_requests) },
  { title: 'INPUT TOKENS', alignRight: true, cell: (row) => known(row.input_tokens) },
  { title: 'OUTPUT TOKENS', alignRight: true, cell: (row) => known(row.output_tokens) },
  { title: 'COST (USD)', cell: (row) => dollars(row.known_cost_usd) },
  { title: 'UNKNOWN COST', alignRight: true, cell: (row) => ifAny(row.unknown_cost_requests) },
];

export const gapNotes = ({ turnsWithGaps }: MeterReport): string[] =>
  turnsWithGaps
    ? [`${counted(turnsWithGaps, 'turn')} had model calls that were not recorded. These sums lack them.`]
    : [];

export function reportLines(reports: readonly MeterReport[], by: string | undefined): string[] {
  if (reports.length === 0) return ['No requests to report on.'];
  const columns = [
    { title: by?.toUpperCase() ?? '', cell: (row: Row) => row.key ?? '(unattributed)' },
    ...MEASURE_COLUMNS,
  ];
  const tables = reports.flatMap((report) => {
    const total = rowOf({ key: 'TOTAL', usage: report.total });
    const lines = by === undefined ? table(columns, [total]) : table(columns, report.groups.map(rowOf), total);
    return ['', styled('bold', TITLES[report.meter]), ...(total.requests > 0 ? lines : []), ...gapNotes(report)];
  });
  if (reports.length > 1) tables.push('', 'Both meters may have seen the same request, so do not add their totals.');
  return tables.slice(1);
}

export const reportJson = (reports: readonly MeterReport[]): object[] =>
  reports.map(({ meter, groups, total, turnsWithGaps }) => ({
    meter: meter.toLowerCase(),
    groups: groups.map(rowOf),
    total: measures(total),
    turns_with_gaps: turnsWithGaps,
  }));

const CSV_MEASURES: (keyof Measures)[] = [
  'requests',
  'failed_requests',
  'input_tokens',
  'output_tokens',
  'known_cost_usd',
  'unknown_cost_requests',
  'usage_missing_requests',
];

// Some spreadsheets trim a cell before they read it, or split it at a semicolon.
const csvText = (text: string): string => printable(text).replace(/(^|;)(?=[\s"]*[=+\-@])/g, "$1'");

/** It has no row of totals, which a spreadsheet's own sum would count again. */
export function reportCsv(reports: readonly MeterReport[], by: string | undefined): string {
  const keyCell = (key: string | null): string[] => (by === undefined ? [] : [csvText(key ?? '(unattributed)')]);
  const rows = reports.flatMap(({ meter, groups }) =>
    groups
      .map(rowOf)
      .map((row) => [meter.toLowerCase(), ...keyCell(row.key), ...CSV_MEASURES.map((name) => row[name] ?? 'unknown')]),
  );
  return stringify([['meter', ...keyCell(by ?? null), ...CSV_MEASURES], ...rows], { escape_formulas: true });
}
