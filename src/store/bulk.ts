// Statements on many rows, which travel as one array for each column.
import { type RawBuilder, sql } from 'kysely';
import { growingChunks } from '../model/collections.ts';
import { binaryArray, type ElementType } from './binary-array.ts';
import type { Condition } from './conditions.ts';
import type { ProjectDb, ProjectTrx, Sql } from './project-db.ts';
import type { TableName } from './tables.ts';

export type SqlType = ElementType | 'numeric';

/** Each column's type, and how to get its value where that is not the row's property of the same name. */
export type Columns<Row> = Record<string, SqlType | readonly [SqlType, (row: Row) => unknown]>;

export const quoted = (names: readonly string[]): string => names.map((name) => `"${name}"`).join(', ');

/** For a `group by`. */
export const firstColumns = (count: number): Sql =>
  sql.raw(Array.from({ length: count }, (_, index) => index + 1).join() || '()');

/** For looking rows up by one column. */
export const by = (name: string, type: SqlType = 'text'): Columns<string> => ({ [name]: [type, (value) => value] });

export const BY_BUNDLE = by('bundleId', 'uuid');
export const BY_SESSION = by('sessionId');

function arrayOf(type: SqlType, values: unknown[]): Buffer {
  const asText = (write: (value: unknown) => string): unknown[] =>
    values.map((value) => (value === null || value === undefined ? null : write(value)));
  if (type === 'numeric') return binaryArray('text', asText(String));
  return binaryArray(type, type === 'json' || type === 'jsonb' ? asText(JSON.stringify) : values);
}

export const textsOf = (texts: readonly string[]): RawBuilder<string[]> => sql`${binaryArray('text', texts)}::text[]`;
export const uuidsOf = (ids: readonly string[]): RawBuilder<string[]> => sql`${binaryArray('uuid', ids)}::uuid[]`;

export const int8sOf = (values: readonly bigint[]): Sql => sql`${binaryArray('int8', values)}::int8[]`;

/** Picks rows by an array of their `ctid`s. The subquery hides its length, which could tempt the planner to scan. */
export const isAt = (addresses: Sql): Condition => sql`ctid = any((select ${addresses}::tid[])::tid[])`;

const FEW_ROWS = 100;

/** How to run a statement on these rows. */
export const sizedFor = (rows: readonly unknown[]): { prepare: boolean } => ({ prepare: rows.length <= FEW_ROWS });

/** The rows as the table `given`. It is one raw fragment, which compiles far quicker than a node for each column. */
export function given<Row>(columns: Columns<Row>, rows: readonly Row[], { prepare } = sizedFor(rows)): Sql {
  // In a subquery the array's length is hidden from the planner, so that one plan serves every length.
  const [open, close] = prepare ? ['(select ', ')'] : ['', ''];
  // In a select list each array is read as it goes. In a `from` clause it is first copied, which is slower.
  const fragments = [`(select unnest(${open}`];
  const arrays = Object.entries(columns).map(([name, column], index, all) => {
    const [type, read] = typeof column === 'string' ? [column, (row: Row) => row[name as keyof Row]] : column;
    const next = index < all.length - 1 ? `), unnest(${open}` : `)) as given(${quoted(Object.keys(columns))})`;
    fragments.push(`${type === 'numeric' ? '::text[]' : ''}::${type}[]${close}${next}`);
    return arrayOf(type, rows.map(read));
  });
  return sql(fragments as unknown as TemplateStringsArray, ...arrays);
}

const PIECE = { first: 300, largest: 5000 };
// An insert's plan is the same for any number of rows.
const PREPARED = { prepare: true };

/** Makes a whole statement of an insert. */
export type Completer = (insert: Sql) => Sql;

export const endingWith =
  (ending: string): Completer =>
  (insert) =>
    sql`${insert} ${sql.raw(ending)}`;

/**
 * Sends the rows in order, in pieces that grow: the database starts on the first while the rest are being encoded. Resolves
 * once all are sent, to what each piece will return.
 */
export async function insertRows<Row, Returned = unknown>(
  trx: ProjectTrx,
  table: TableName,
  columns: Columns<Row>,
  rows: readonly Row[],
  complete: Completer = (insert) => insert,
): Promise<Promise<Returned[]>[]> {
  const answers: Promise<Returned[]>[] = [];
  const into = sql`insert into ${trx.table(table)} (${sql.raw(quoted(Object.keys(columns)))})`;
  for (const piece of growingChunks(rows, PIECE.first, PIECE.largest)) {
    const statement = complete(sql`${into} select * from ${given(columns, piece, PREPARED)}`);
    answers.push((await trx.start(statement as RawBuilder<Returned>, PREPARED)).rows);
  }
  return answers;
}

/** For an insert that overwrites the rows already there. */
export function orReplace<Row>(columns: Columns<Row>, key: readonly string[]): Completer {
  const assignments = Object.keys(columns)
    .filter((name) => !key.includes(name))
    .map((name) => `"${name}" = excluded."${name}"`);
  return endingWith(`on conflict (${quoted(key)}) do update set ${assignments.join(', ')}`);
}

/** `offset 0` keeps the subquery apart, so each key is an index lookup however stale the planner's statistics are. */
export function lookup<Key>(
  db: ProjectDb,
  table: TableName,
  select: string,
  key: Columns<Key>,
  keys: readonly Key[],
  ending = 'offset 0',
): Sql {
  const matches = Object.keys(key).map((name) => `${table}."${name}" = given."${name}"`);
  return sql`select found.* from ${given(key, keys)}, lateral (
    select ${sql.raw(select)} from ${db.rowsOf(table)} where ${sql.raw(`${matches.join(' and ')} ${ending}`)}) found`;
}

export async function findRows<Row, Key>(...args: Parameters<typeof lookup<Key>>): Promise<Row[]> {
  const [db, , , , keys] = args;
  return keys.length === 0 ? [] : db.run(lookup(...args) as RawBuilder<Row>, sizedFor(keys));
}

/** A statement that deletes the rows with these keys. */
export const deletion = <Key>(trx: ProjectTrx, table: TableName, key: Columns<Key>, keys: readonly Key[]): Sql =>
  sql`delete from ${trx.table(table)} where ctid = any(array(${lookup(trx, table, 'ctid', key, keys)}))`;
