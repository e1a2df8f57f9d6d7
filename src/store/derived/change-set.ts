import { sql } from 'kysely';
import { pushTo } from '../../model/collections.ts';
import { SET_COLUMNS } from '../attribute-sets.ts';
import type { Writer } from '../authority/records.ts';
import { type Columns, findRows, given, insertRows, isAt, quoted, sizedFor, textsOf } from '../bulk.ts';
import type { Overlay, ProjectDb, ProjectTrx, Sql } from '../project-db.ts';
import { deltaColumnsOf, deltasOf, subjectOf } from '../rollups/subjects.ts';
import type { DerivedTables, Tables } from '../tables.ts';
import { DERIVED, type DerivedName } from './columns.ts';

/** `ctid` is the row's address. It holds while the row's bundle or session is locked, and within a snapshot. */
export type StoredRow<Name extends DerivedName> = DerivedTables[Name] & { ctid: string };

export interface Changes<Name extends DerivedName> {
  removed: StoredRow<Name>[];
  added: DerivedTables[Name][];
}

/** The derived rows before and after one write. Rows that are the same in both are left out. */
export type ChangeSet = { [Name in DerivedName]?: Changes<Name> };

export function findDerived<Name extends DerivedName, Key>(
  db: ProjectDb,
  name: Name,
  key: Columns<Key>,
  keys: readonly Key[],
): Promise<StoredRow<Name>[]> {
  return findRows(db, name, 'ctid, *', key, keys);
}

const isSameValue = (left: unknown, right: unknown): boolean =>
  left === right ||
  (typeof left === 'object' && typeof right === 'object' && JSON.stringify(left) === JSON.stringify(right));

/** `hintOf` need not be unique. Only rows with the same hint are compared. */
export function diffRows<Name extends DerivedName>(
  name: Name,
  before: readonly StoredRow<Name>[],
  after: DerivedTables[Name][],
  hintOf: (row: DerivedTables[Name]) => string,
): Changes<Name> {
  if (before.length === 0) return { removed: [], added: after };
  const columns = Object.keys(DERIVED[name]) as (keyof DerivedTables[Name])[];
  const unmatched = new Map<string, StoredRow<Name>[]>();
  for (const row of before) pushTo(unmatched, hintOf(row), row);
  const added = after.filter((row) => {
    const alike = unmatched.get(hintOf(row)) ?? [];
    const index = alike.findLastIndex((old) => columns.every((column) => isSameValue(old[column], row[column])));
    if (index >= 0) alike.splice(index, 1);
    return index < 0;
  });
  return { removed: [...unmatched.values()].flat(), added };
}

const tablesOf = (changes: ChangeSet): [DerivedName, { removed: { ctid: string }[]; added: object[] }][] =>
  Object.entries(changes).filter(([, { removed, added }]) => removed.length + added.length > 0) as never;

const addressesOf = (rows: readonly { ctid: string }[]): Sql => textsOf(rows.map((row) => row.ctid));

/** Adds to an insert or a delete the deltas that the roll-ups need, where the table has any. */
function withDeltas(trx: ProjectTrx, name: DerivedName, weight: 1 | -1, statement: Sql): Sql {
  const subject = subjectOf(name);
  if (!subject) return statement;
  const columns = sql.raw(quoted(deltaColumnsOf(subject)));
  return sql`
    with changed as (${statement} returning ${columns})
    insert into ${trx.table(deltasOf(subject))} (weight, ${columns}) select ${sql.lit(weight)}, * from changed`;
}

export async function writeChanges({ db, sets }: Writer, changes: ChangeSet): Promise<void> {
  for (const [name, { removed, added }] of tablesOf(changes)) {
    for (const row of removed) if ('attributeSet' in row) sets.release(row.attributeSet as string | null);
    if (removed.length > 0) {
      const deletion = sql`delete from ${db.table(name)} where ${isAt(addressesOf(removed))}`;
      await db.start(withDeltas(db, name, -1, deletion), sizedFor(removed));
    }
    await insertRows(db, name, DERIVED[name], added, (insert) => withDeltas(db, name, 1, insert));
  }
}

function withRows(columns: Columns<object>, rows: Sql, isKept: Sql, added: readonly object[]): Sql {
  const select = Object.entries(columns).map(([name, type]) => `"${name}"${type === 'text' ? ' collate "C"' : ''}`);
  return sql`
    select ${sql.raw(quoted(Object.keys(columns)))} from ${rows} as stored where ${isKept}
    union all select ${sql.raw(select.join(', '))} from ${given(columns, added)}`;
}

/** Makes the tables read as they would after `writeChanges`, with nothing written. It must be the first overlay. */
export function overlayOfChanges(changes: ChangeSet, newSets: readonly Tables['attribute_sets'][] = []): Overlay {
  const overlay: Overlay = {};
  for (const [name, { removed, added }] of tablesOf(changes))
    overlay[name] = (rows) =>
      withRows(DERIVED[name], rows, sql`ctid not in (select unnest(${addressesOf(removed)}::tid[]))`, added);
  if (newSets.length > 0) overlay.attribute_sets = (rows) => withRows(SET_COLUMNS, rows, sql`true`, newSets);
  return overlay;
}
