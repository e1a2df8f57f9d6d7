// The columns that several reports have.
import { type Cost, costNote, costText, type Summed } from '../../display/cost.ts';
import type { CsvColumns } from '../../display/csv.ts';
import { count, duration, percentage } from '../../display/units.ts';
import type { PercentilesFragment } from '../commands/documents.generated.ts';
import type { Column } from './table.ts';

export const figureColumn = <Sums>(title: string, cell: (sums: Sums) => string): Column<Sums> => ({
  title,
  alignRight: true,
  cell,
});

export const countOrBlank = (value: number): string => (value ? count(value) : '');

export const shareOrBlank = (part: number, whole: number): string => (part ? percentage((100 * part) / whole) : '');

export const costColumns = <Sums extends { cost: Cost }>(summed: (sums: Sums) => Summed): Column<Sums>[] => [
  { title: 'COST (USD)', cell: ({ cost }) => costText(cost) },
  { title: 'COST NOTE', isOptional: true, cell: (sums) => costNote(sums.cost, summed(sums)) },
];

type TimesOf<Sums> = (sums: Sums) => PercentilesFragment | null | undefined;

export const timeColumns = <Sums>(prefix: string, timesOf: TimesOf<Sums>): Column<Sums>[] =>
  (['p50', 'p95'] as const).map((name) => ({
    title: prefix + name.toUpperCase(),
    alignRight: true,
    isOptional: true,
    cell(sums) {
      const times = timesOf(sums);
      return times ? duration(times[name]) : '';
    },
  }));

export const timeCsv = <Sums>(name: string, timesOf: TimesOf<Sums>): CsvColumns<Sums> =>
  Object.fromEntries(
    (['p50', 'p90', 'p95', 'p99'] as const).map((rank) => [
      `${name}_${rank}_ms`,
      (sums: Sums) => timesOf(sums)?.[rank],
    ]),
  );

/** The same figures under the same names as in the CSV. */
export const valuesOf = <Sums>(columns: CsvColumns<Sums>, sums: Sums): object =>
  Object.fromEntries(Object.entries(columns).map(([name, cell]) => [name, cell(sums) ?? null]));
