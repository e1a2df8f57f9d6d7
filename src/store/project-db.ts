import { type Compilable, type Kysely, type RawBuilder, type SelectQueryBuilder, sql } from 'kysely';
import type { Attribute } from '../model/attributes.ts';
import type { Sending } from './database/driver.ts';
import { sqlStateOf } from './errors.ts';
import type { TableName, Tables } from './tables.ts';

export const DEFAULT_SCHEMA = 'turnledger';
const DEADLOCK = '40P01';

export type Sql = RawBuilder<unknown>;

type Rewrite = (rows: Sql) => Sql;

/** For each table that is to read differently, a query over its rows as they read so far. `otherwise` is for the rest. */
export type Overlay = { [Name in TableName | 'otherwise']?: Rewrite };

export interface Confinement {
  only: readonly Attribute[];
  /** The same tables without it, for planning a statement. Nothing read through this may reach the caller. */
  whole: ProjectDb;
}

interface Viewing extends Pick<Sending, 'onTurn'> {
  overlays?: readonly Overlay[];
  confinement?: Confinement;
}

export type Select<Name extends TableName, Row = object> = SelectQueryBuilder<Pick<Tables, Name>, Name, Row>;

/** The tables of one project, which is one PostgreSQL schema. Every store function takes one, and can reach no other. */
export class ProjectDb {
  readonly kysely: Kysely<Tables>;
  readonly schema: string;
  readonly #viewing: Viewing;

  constructor(kysely: Kysely<Tables>, schema: string, viewing: Viewing = {}) {
    this.kysely = kysely;
    this.schema = schema;
    this.#viewing = viewing;
  }

  get confinement(): Confinement | undefined {
    return this.#viewing.confinement;
  }

  /** The table itself, to write to. */
  table(name: TableName): Sql {
    if (this.confinement) throw new Error(`A confined read went past its overlay, to ${name}.`);
    return this.#stored(name);
  }

  /** The table's rows through any overlay, under the table's own name, for a `from` clause. */
  rowsOf(name: TableName): Sql {
    return sql`${this.#sourceOf(name)} as ${sql.raw(name)}`;
  }

  selectFrom<Name extends TableName>(name: Name): Select<Name> {
    return this.kysely.selectFrom(this.#sourceOf(name).as(name)) as unknown as Select<Name>;
  }

  withOverlay(overlay: Overlay): ProjectDb {
    const { overlays = [] } = this.#viewing;
    return new ProjectDb(this.kysely, this.schema, { ...this.#viewing, overlays: [...overlays, overlay] });
  }

  confinedBy(overlay: Overlay, only: readonly Attribute[]): ProjectDb {
    const confinement = { only, whole: this };
    return new ProjectDb(this.kysely, this.schema, { ...this.#viewing, confinement }).withOverlay(overlay);
  }

  async run<Row>(statement: RawBuilder<Row> | Compilable<Row>, { prepare, later }: Sending = {}): Promise<Row[]> {
    const { onTurn, confinement } = this.#viewing;
    // The best plan for one customer may be the worst for another.
    const sending: Sending = { prepare: prepare && !confinement, later, onTurn };
    return (await this.kysely.executeQuery<Row>(Object.assign({}, statement.compile(this.kysely), sending))).rows;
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

  #stored(name: TableName): Sql {
    return sql.raw(`"${this.schema}".${name}`);
  }

  #sourceOf(name: TableName): Sql {
    return (this.#viewing.overlays ?? []).reduce(
      (rows, { otherwise, [name]: over = otherwise }) => (over ? sql`(${over(rows)})` : rows),
      this.#stored(name),
    );
  }
}

/** Functions that write or lock demand one of these. */
export class ProjectTrx extends ProjectDb {
  readonly isTransaction = true;
}
