import {
  CompiledQuery,
  type DatabaseConnection,
  type Driver,
  type Kysely,
  type QueryResult,
  type TransactionSettings,
} from 'kysely';
import type pg from 'pg';
import type { Tables } from '../tables.ts';
import { handled, type Link } from './link.ts';

export interface Sending {
  /** For a statement on so few rows that planning it takes longer than running it. */
  prepare?: boolean;
  /** Takes its rows in place of the caller. Its failure is also thrown by the next statement, or by the commit. */
  later?(rows: Promise<unknown[]>): void;
  /** Called when the statements before it on its connection have run. It throws to call this one off. */
  onTurn?(): void;
}

type Statement<Row = unknown> = CompiledQuery<Row> & Sending;

export interface LinkSource {
  acquire(): Promise<Link>;
  release(link: Link): void;
  onStatement(): void;
}

class Connection implements DatabaseConnection {
  readonly link: Link;
  readonly #onStatement: () => void;
  /** The last statement that was not waited for. It fails as the first of them does. */
  #unheard: Promise<unknown> | undefined;

  constructor(link: Link, onStatement: () => void) {
    this.link = link;
    this.#onStatement = onStatement;
  }

  /** Throws the first failure among the statements that were not waited for. */
  async settle(): Promise<void> {
    const unheard = this.#unheard;
    this.#unheard = undefined;
    await unheard;
  }

  send(text: string, values?: unknown[], prepare?: boolean): Promise<pg.QueryResult> {
    this.#onStatement();
    return handled(this.link.send(text, values, prepare));
  }

  async executeQuery<Row>({ sql: text, parameters, prepare, later, onTurn }: Statement): Promise<QueryResult<Row>> {
    onTurn?.();
    const rows = handled(this.send(text, parameters as unknown[], prepare).then((result) => result.rows));
    if (later) {
      const inTurn = handled(this.#unheard?.then(() => rows) ?? rows);
      this.#unheard = inTurn;
      later(inTurn);
      return { rows: [] };
    }
    await this.settle();
    return { rows: await rows };
  }

  streamQuery(): never {
    throw new Error('Streams are not supported. Use a cursor.');
  }
}

/** Kysely's own driver cannot prepare a statement, send one before the last is answered, nor tell a broken connection from a refused statement. */
export class PoolDriver implements Driver {
  readonly #source: LinkSource;

  constructor(source: LinkSource) {
    this.#source = source;
  }

  async init(): Promise<void> {}

  async acquireConnection(): Promise<Connection> {
    return new Connection(await this.#source.acquire(), this.#source.onStatement);
  }

  async beginTransaction(connection: Connection, { isolationLevel }: TransactionSettings): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw(`begin isolation level ${isolationLevel ?? 'read committed'}`));
  }

  async commitTransaction(connection: Connection): Promise<void> {
    await connection.settle();
    const { command } = await connection.send('commit');
    if (command !== 'COMMIT') throw new Error('The transaction was rolled back, after a statement of it failed.');
  }

  /** Kysely would throw a failure here in place of the one that caused it. A lost connection rolls back by itself. */
  async rollbackTransaction(connection: Connection): Promise<void> {
    await connection.settle().catch(() => {});
    if (connection.link.isInTransaction) await connection.send('rollback').catch(() => {});
  }

  async releaseConnection(connection: Connection): Promise<void> {
    this.#source.release(connection.link);
  }

  async destroy(): Promise<void> {}
}

const withConnection = <Result>(
  db: Kysely<Tables>,
  use: (connection: Connection) => Promise<Result>,
): Promise<Result> => db.getExecutor().provideConnection((connection) => use(connection as Connection));

/** For a transaction whose time grows with the store, or depends on a reader. Its statements and pauses have no limit. */
export const allowLongWork = (trx: Kysely<Tables>): Promise<void> =>
  withConnection(trx, async (connection) => {
    await connection.settle();
    await connection.link.allowLongWork();
  });

/** For a connection that only reads. A statement that runs on for a second or two after the signal is broken off. */
export const breakOffAfter = (signal: AbortSignal | undefined, connection: Kysely<Tables>): Promise<void> =>
  withConnection(connection, async ({ link }) => {
    link.unwanted = signal;
  });

/** If so, nothing that a transaction leaves at the database is there for the next. */
export const isBehindPooler = (db: Kysely<Tables>): Promise<boolean> =>
  withConnection(db, async ({ link }) => link.backend.isPooled);

export const isCitusLoaded = (db: Kysely<Tables>): Promise<boolean> =>
  withConnection(db, async ({ link }) => link.backend.workerSettings !== undefined);
