import { DatabaseSync, type SQLInputValue } from 'node:sqlite';
import { setTimeout } from 'node:timers/promises';
import { SOURCES } from '../decode.ts';
import type { JsonText } from '../json/split.ts';
import type { FindRows, SqliteRow, SqliteTable } from '../source.ts';
import {
  CHUNK_BYTES,
  type FileChunk,
  ForeignFile,
  POLL_MS,
  type ReadOptions,
  UnreadableFile,
  WHAT_WE_READ,
} from './file-chunk.ts';
import { isReplaced, statsAt } from './replaced.ts';

const BUSY_TIMEOUT_MS = 10_000;
const SQLITE_CORRUPT = 11;

/** By table. */
type NewestRows = Map<string, JsonText>;

const all = (db: DatabaseSync, sql: string, ...values: SQLInputValue[]): SqliteRow[] => db.prepare(sql).all(...values);

const columnsOf = (db: DatabaseSync, table: string): Set<unknown> =>
  new Set(all(db, 'select name from pragma_table_info(?)', table).map((column) => column.name));

/** Our tables that the file has, each in the first of its layouts that fits and with the columns that it has. */
function tablesOf(db: DatabaseSync): SqliteTable[] {
  const tables = new Map<string, SqliteTable>();
  for (const table of SOURCES.flatMap((source) => source.tables ?? [])) {
    const present = columnsOf(db, table.name);
    if (tables.has(table.name) || !table.required.every((column) => present.has(column))) continue;
    tables.set(table.name, { ...table, columns: table.columns.filter((column) => present.has(column)) });
  }
  return [...tables.values()];
}

function plain(cell: unknown): unknown {
  if (cell instanceof Uint8Array) return Buffer.from(cell).toString();
  return typeof cell === 'bigint' ? Number(cell) : cell;
}

function* rowsOf(
  db: DatabaseSync,
  names: readonly string[],
  from: string,
  ...values: SQLInputValue[]
): Generator<SqliteRow> {
  const statement = db.prepare(`select ${names.join(', ')} from ${from}`);
  // One integer past 2^53 would otherwise end the reading, where it should cost only its own row.
  statement.setReadBigInts(true);
  for (const cells of statement.iterate(...values)) {
    const row: SqliteRow = {};
    for (const name of names) row[name] = plain(cells[name]);
    yield row;
  }
}

/** A damaged page ends its table, and the other tables are still read. */
function* untilDamage(texts: Iterable<JsonText>): Generator<JsonText> {
  try {
    yield* texts;
  } catch (error) {
    if ((error as { errcode?: number }).errcode !== SQLITE_CORRUPT) throw error;
  }
}

function finderIn(db: DatabaseSync): FindRows {
  const known = new Map<string, Set<unknown>>();
  return (table, wanted, [column, value]) => {
    const present = known.get(table) ?? columnsOf(db, table);
    known.set(table, present);
    const names = wanted.filter((name) => present.has(name));
    return names.length > 0 && present.has(column) ? rowsOf(db, names, `${table} where ${column} = ?`, value) : [];
  };
}

function* textsOf(db: DatabaseSync, table: SqliteTable, clauses: string): Generator<JsonText> {
  const textOf = table.open(finderIn(db));
  // Only rowids are sorted, since a sort holds all that it sorts in memory. The limit keeps the subquery's order.
  const sorted = `(select rowid as sorted_rowid from ${table.name} ${clauses} limit -1)`;
  const from = `${sorted} cross join ${table.name} on ${table.name}.rowid = sorted_rowid`;
  for (const { sorted_rowid, ...row } of rowsOf(db, ['sorted_rowid', ...table.columns], from))
    yield { line: sorted_rowid as number, text: textOf(row) };
}

/** Leaves out the rows up to `last`. SQLite reuses the rowids of deleted rows, so that holds only while its row stays. */
function newRowsOf(db: DatabaseSync, table: SqliteTable, last: JsonText | undefined): string {
  const [stored] = last ? [...textsOf(db, table, `where rowid = ${last.line}`)] : [];
  return last && stored?.text === last.text ? `not indexed where rowid > ${last.line}` : '';
}

/** What is new, as of one moment. */
function* readNewRows(db: DatabaseSync, newestRows: NewestRows): Generator<FileChunk> {
  db.exec('begin');
  const work = tablesOf(db).map((table) => ({ table, rows: newRowsOf(db, table, newestRows.get(table.name)) }));
  const total = work.reduce(
    (sum, { table, rows }) => sum + Number(all(db, `select count(*) as count from ${table.name} ${rows}`)[0]?.count),
    0,
  );
  let done = 0;
  for (const { table, rows } of work) {
    let texts: JsonText[] = [];
    let length = 0;
    let newest: JsonText | undefined;
    for (const found of untilDamage(textsOf(db, table, `${rows} order by ${table.order}`))) {
      if (!newest || found.line > newest.line) newest = found;
      texts.push(found);
      done++;
      length += found.text?.length ?? 0;
      if (length < CHUNK_BYTES) continue;
      yield { table: table.name, texts, fraction: done / total };
      [texts, length] = [[], 0];
    }
    if (newest) newestRows.set(table.name, newest);
    if (texts.length > 0) yield { table: table.name, texts, fraction: done / total };
  }
  db.exec('commit');
  if (done < total) throw new UnreadableFile(`the database is damaged: ${total - done} of its rows cannot be read.`);
}

/** Reads Inferrail's or Maka's database, with the rows still in its WAL, and never writes to it. */
export async function* readSqlite(path: string, { follow, signal }: ReadOptions): AsyncGenerator<FileChunk> {
  for (let isFirst = true; isFirst || follow; isFirst = false) {
    const opened = statsAt(path);
    const db = new DatabaseSync(path, { readOnly: true, timeout: BUSY_TIMEOUT_MS });
    try {
      if (isFirst && tablesOf(db).length === 0)
        throw new ForeignFile(`it is a SQLite database of another program. ${WHAT_WE_READ}`);
      const newestRows: NewestRows = new Map();
      const version = db.prepare('pragma data_version');
      let readAt: string | undefined;
      for (let isLastRound = false; !isLastRound;) {
        isLastRound = !follow || isReplaced(path, opened);
        const now = String(version.get()?.data_version);
        if (now !== readAt) {
          readAt = now;
          yield* readNewRows(db, newestRows);
          yield { texts: [], fraction: 1, caughtUp: follow };
        }
        if (!isLastRound) await setTimeout(POLL_MS, undefined, { signal });
      }
    } finally {
      db.close();
    }
  }
}
