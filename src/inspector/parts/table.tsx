import type { ComponentChildren, VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { Windowed } from './windowed.tsx';

const ROW_HEIGHT = 39;

export interface Column<Row> {
  label: string;
  /** In rem. Columns without one share what is left. */
  width?: number;
  numeric?: boolean;
  cell(row: Row): ComponentChildren;
}

export function Table<Row>({ rows, columns }: { rows: readonly Row[]; columns: Column<Row>[] }): VNode {
  const keys = useMemo(() => new Map(rows.map((row, at) => [row, (row as { id?: string }).id ?? `row ${at}`])), [rows]);
  const keyOf = (row: Row): string | undefined => keys.get(row);
  const classOf = (column: Column<Row>): string | undefined => (column.numeric ? 'numeric' : undefined);
  return (
    <div class="card">
      <table>
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column.label} class={classOf(column)} style={{ width: column.width && `${column.width}rem` }}>
                {column.label}
              </th>
            ))}
          </tr>
        </thead>
        <Windowed items={rows} batch={50} keyOf={keyOf} heightOf={() => ROW_HEIGHT} inTable>
          {(row) => (
            <tr key={keyOf(row)} data-place={keyOf(row)}>
              {columns.map((column) => (
                <td key={column.label} class={classOf(column)} data-label={column.label}>
                  {column.cell(row)}
                </td>
              ))}
            </tr>
          )}
        </Windowed>
      </table>
    </div>
  );
}
