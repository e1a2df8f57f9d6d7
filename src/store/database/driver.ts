import {
  CompiledQuery,
  type DatabaseConnection,
  type Driver,
  type QueryResult,
  type TransactionSettings,
} from 'kysely';
import pg from 'pg';
import { digestOfParts } from '../../model/digest.js';
import { sqlStateOf, Unavailable } from '../errors.js';

export interface Sending {
  /** For a statement on so few rows that planning it takes longer than running it. */
  prepare?: boolean;
  /** Takes its rows in place of the caller. Its failure is also thrown by the next statement, or by the commit. */
  later?(rows: Promise<unknown[]>): void;
  /** Called when the statements before it on its connection have run. It throws to call this one off. */
  onTurn?(): void;
}

type Statement<Row = unknown> = CompiledQuery<Row> & Sending;

const MAX_WAITING = 1000;
// A plan made while a table was tiny scans it whole, and PostgreSQL keeps that plan until the next analyze.
const PLAN_LIFE_MS = 1000;

const plannedAt = new WeakMap<pg.PoolClient, number>();
// The shapes of reports are countless, and the database holds each prepared one for as long as the connection lives.
const MAX_PREPARED = 300;
const preparedOn = new WeakMap<pg.PoolClient, Map<string, string>>();

function nameOn(client: pg.PoolClient, text: string): string | undefined {
  const names = preparedOn.get(client) ?? new Map<string, string>();
  preparedOn.set(client, names);
  if (!names.has(text) && names.size < MAX_PREPARED) names.set(text, digestOfParts([text]));
  return names.get(text);
}

/** What neither the server nor a bug of ours raised is the connection's fault. */
function throwClassified(error: Error): never {
  if (error instanceof pg.DatabaseError || error instanceof TypeError || error instanceof RangeError) throw error;
  throw new Unavailable(error.message || sqlStateOf(error), { cause: error });
}

/** Whoever awaits it later hears of its failure. */
function handled<Value>(promise: Promise<Value>): Promise<Value> {
  promise.catch(() => {});
  return promise;
}

class Connection implements DatabaseConnection {
  readonly client: pg.PoolClient;
  readonly #onStatement: () => void;
  readonly #unheard: Promise<unknown>[] = [];

  constructor(client: pg.PoolClient, onStatement: () => void) {
    this.client = client;
    this.#onStatement = onStatement;
  }

  #submit(query: pg.QueryConfig): Promise<pg.QueryResult> {
    // Several statements sent as one text give a result each. The last is the answer.
    return handled(
      this.client.query(query).then((result) => (Array.isArray(result) ? result.at(-1) : result), throwClassified),
    );
  }

  /** Throws the first failure among the statements that were not waited for. */
  async settle(): Promise<void> {
    for (const answer of this.#unheard.splice(0)) await answer;
  }

  async send(query: pg.QueryConfig): Promise<pg.QueryResult> {
    const answer = this.#submit(query);
    await this.settle();
    return answer;
  }

  async executeQuery<Row>({ sql: text, parameters, prepare, later, onTurn }: Statement): Promise<QueryResult<Row>> {
    onTurn?.();
    this.#onStatement();
    if (prepare && performance.now() - (plannedAt.get(this.client) ?? Number.NEGATIVE_INFINITY) > PLAN_LIFE_MS) {
      this.#unheard.push(this.#submit({ text: 'discard plans' }));
      plannedAt.set(this.client, performance.now());
    }
    const query = { name: prepare ? nameOn(this.client, text) : undefined, text, values: parameters as unknown[] };
    if (!later) return { rows: (await this.send(query)).rows };
    const rows = this.#submit(query).then((result) => result.rows);
    this.#unheard.push(handled(rows));
    later(rows);
    return { rows: [] };
  }

  streamQuery(): never {
    throw new Error('Streams are not supported. Use a cursor.');
  }
}

/** Kysely's own driver cannot prepare a statement, send one before the last is answered, nor tell a broken connection from a refused statement. */
export class PoolDriver implements Driver {
  statementCount = 0;
  readonly #pool: pg.Pool;

  constructor(pool: pg.Pool) {
    this.#pool = pool;
  }

  async init(): Promise<void> {}

  async acquireConnection(): Promise<Connection> {
    if (this.#pool.waitingCount >= MAX_WAITING) throw new Unavailable('too many requests are waiting');
    return new Connection(await this.#pool.connect().catch(throwClassified), () => this.statementCount++);
  }

  async beginTransaction(connection: Connection, { isolationLevel }: TransactionSettings): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw(`begin isolation level ${isolationLevel ?? 'read committed'}`));
  }

  async commitTransaction(connection: Connection): Promise<void> {
    this.statementCount++;
    await connection.settle();
    const { command } = await connection.send({ text: 'commit' });
    if (command !== 'COMMIT') throw new Error('The transaction was rolled back, after a statement of it failed.');
  }

  async rollbackTransaction(connection: Connection): Promise<void> {
    await connection.settle().catch(() => {});
    await connection.executeQuery(CompiledQuery.raw('rollback'));
  }

  async releaseConnection(connection: Connection): Promise<void> {
    connection.client.release();
  }

  destroy(): Promise<void> {
    return this.#pool.end();
  }
}
