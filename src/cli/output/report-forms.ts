// A report as a table, as JSON and as CSV.
import { stringify } from 'csv-stringify/sync';
import { type CsvColumns, csvRows, NO_KEY } from '../../display/csv.ts';
import type { ReportFlags } from '../commands/report-flags.ts';
import { type Column, table } from './table.ts';
import { printJson, printLines, write } from './terminal.ts';

export interface Group<Sums> {
  keys: (string | null)[];
  sums: Sums;
}

export interface Summary<Sums> {
  total: Sums;
  groups: Group<Sums>[];
}

/** How one kind of report reads. */
export interface Sheet<Sums> {
  columns: Column<Sums>[];
  /** Programs rely on each key's meaning. Null stands for unknown. */
  json(sums: Sums): object;
  /** Programs read these by position, so new ones go last. */
  csv: CsvColumns<Sums>;
}

export function linesOf<Sums>(sheet: Sheet<Sums>, by: readonly string[], { groups, total }: Summary<Sums>): string[] {
  const titles = by.length > 0 ? by : [''];
  const columns: Column<Group<Sums>>[] = [
    ...titles.map((title, index) => ({
      title: title.toUpperCase(),
      cell: ({ keys }: Group<Sums>) => keys[index] ?? NO_KEY,
    })),
    ...sheet.columns.map((column) => ({ ...column, cell: ({ sums }: Group<Sums>) => column.cell(sums) })),
  ];
  const footer = { keys: titles.map((_, index) => (index === 0 ? 'TOTAL' : '')), sums: total };
  return by.length > 0 ? table(columns, groups, footer) : table(columns, [footer]);
}

export const describeRequest = ({ by, from, to, where, timeZone }: ReportFlags): object => ({
  by: by.length > 1 ? by : (by[0] ?? null),
  from: from ?? null,
  to: to ?? null,
  where,
  time_zone: timeZone,
});

export const jsonOf = <Sums>({ json }: Sheet<Sums>, { groups, total }: Summary<Sums>): object => ({
  groups: groups.map(({ keys, sums }) => ({ key: keys[0] ?? null, keys, ...json(sums) })),
  total: json(total),
});

export const csvOf = <Sums>({ csv }: Sheet<Sums>, titles: readonly string[], groups: readonly Group<Sums>[]): string =>
  stringify(csvRows(csv, titles, groups));

export function printReport<Sums>(
  sheet: Sheet<Sums>,
  request: ReportFlags,
  summary: Summary<Sums>,
  whenEmpty: string,
): Promise<void> {
  if (request.form === 'json') return printJson({ ...describeRequest(request), ...jsonOf(sheet, summary) });
  if (request.form === 'csv') return write(csvOf(sheet, request.by, summary.groups));
  return printLines(summary.groups.length > 0 ? linesOf(sheet, request.by, summary) : [whenEmpty]);
}
