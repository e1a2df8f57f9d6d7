import { type Compilable, type Kysely, type RawBuilder, type SelectQueryBuilder, sql } from 'kysely';
import type { Sending } from './database/driver.js';
import { sqlStateOf, Unavailable } from './errors.js';
import type { TableName, Tables } from './tables.js';

export const DEFAULT_SCHEMA = 'turnledger';
const DEADLOCK = '40P01';

export type Sql = RawBuilder<unknown>;

/** For each table that is to read differently, a query over its rows as they read so far. */
export type Overlay = { [Name in TableName]?: (rows: Sql) => Sql };

export type Select<Name extends TableName, Row = object> = SelectQueryBuilder<Pick<Tables, Name>, Name, Row>;

/** The tables of one project, which is one PostgreSQL schema. Every store function takes one, and can reach no other. */
export class ProjectDb {
  readonly kysely: Kysely<Tables>;
  readonly schema: string;
  readonly #overlays: readonly Overlay[];
  readonly #isOpen: () => boolean;

  constructor(kysely: Kysely<Tables>, schema: string, isOpen = () => true, overlays: readonly Overlay[] = []) {
    this.kysely = kysely;
    this.schema = schema;
    this.#isOpen = isOpen;
    this.#overlays = overlays;
  }

  /** The table itself, to write to. */
  table(name: TableName): Sql {
    return sql.raw(`"${this.schema}".${name}`);
  }

  /** The table's rows through any overlay, under the table's own name, for a `from` clause. */
  rowsOf(name: TableName): Sql {
    return sql`${this.#sourceOf(name)} as ${sql.raw(name)}`;
  }

  selectFrom<Name extends TableName>(name: Name): Select<Name> {
    return this.kysely.selectFrom(this.#sourceOf(name).as(name)) as unknown as Select<Name>;
  }

  withOverlay(overlay: Overlay): ProjectDb {
    return new ProjectDb(this.kysely, this.schema, this.#isOpen, [...this.#overlays, overlay]);
  }

  async run<Row>(statement: RawBuilder<Row> | Compilable<Row>, sending: Sending = {}): Promise<Row[]> {
    // A resolver can outlive its request, by which time the connection is another's.
    if (!this.#isOpen()) throw new Unavailable('the request has ended');
    const compiled = statement.compile(this.kysely);
    return (await this.kysely.executeQuery<Row>(Object.assign({}, compiled, sending))).rows;
  }

  /** Resolves once the statement is sent. The database works on it while the next is being made. */
  async start<Row>(statement: RawBuilder<Row>, { prepare }: Sending = {}): Promise<{ rows: Promise<Row[]> }> {
    const sent = { rows: Promise.resolve([] as Row[]) };
    await this.run(statement, { prepare, later: (rows) => Object.assign(sent, { rows }) });
    return sent;
  }

  /** Returns once `work` is committed. `work` may run more than once. */
  async inTransaction<Result>(work: (trx: ProjectTrx) => Promise<Result>): Promise<Result> {
    for (let retries = 2; ; retries--) {
      try {
        return await this.kysely.transaction().execute((trx) => work(new ProjectTrx(trx, this.schema)));
      } catch (error) {
        if (retries === 0 || sqlStateOf(error) !== DEADLOCK) throw error;
      }
    }
  }

  #sourceOf(name: TableName): Sql {
    return this.#overlays.reduce((rows, { [name]: over }) => (over ? sql`(${over(rows)})` : rows), this.table(name));
  }
}

/** Functions that write or lock demand one of these. */
export class ProjectTrx extends ProjectDb {
  readonly isTransaction = true;
}
