import stringWidth from 'string-width';
import { printable } from '../../display/printable.ts';
import { styled } from './terminal.ts';

export interface Column<Row> {
  title: string;
  cell(row: Row): string;
  alignRight?: boolean;
  /** Left out when all its cells are empty. */
  isOptional?: boolean;
  /** As wide as its longest cell, however long that is. */
  fitsAll?: boolean;
}

const PLAIN = /^[ -~]*$/;
// A longer cell pushes its own row along, and leaves the others as they are.
const WIDEST_COLUMN = 64;

export const widthOf = (text: string): number => (PLAIN.test(text) ? text.length : stringWidth(text));

export function padded(text: string, width: number, alignRight = false): string {
  const padding = ' '.repeat(Math.max(width - widthOf(text), 0));
  return alignRight ? padding + text : text + padding;
}

export const widest = (texts: readonly string[], limit: number): number =>
  texts.reduce((width, text) => Math.min(Math.max(width, widthOf(text)), limit), 0);

/** The lines of a table. `footer` comes last, under a rule. */
export function table<Row>(allColumns: readonly Column<Row>[], rows: readonly Row[], footer?: Row): string[] {
  const body = footer === undefined ? rows : [...rows, footer];
  const columns = allColumns.filter(({ isOptional, cell }) => !isOptional || body.some(cell));
  const cells = columns.map(({ title, cell }) => [title, ...body.map(cell)].map(printable));
  const widths = cells.map((texts, column) =>
    widest(texts, columns[column]?.fitsAll ? Number.POSITIVE_INFINITY : WIDEST_COLUMN),
  );
  const lineAt = (index: number): string =>
    cells
      .map((texts, column) => padded(texts[index] ?? '', widths[column] ?? 0, columns[column]?.alignRight))
      .join('  ')
      .trimEnd();
  const lines = [styled('bold', lineAt(0)), ...rows.map((_, index) => lineAt(index + 1))];
  if (footer !== undefined) lines.push(widths.map((width) => '-'.repeat(width)).join('  '), lineAt(body.length));
  return lines;
}
