import type { Kysely } from 'kysely';
import { ProjectDb } from './project-db.ts';
import type { Tables } from './tables.ts';

export interface PoolUse {
  pool: string;
  open: number;
  idle: number;
  waiting: number;
}

/** The connections to a database, which all its projects share. */
export interface Store {
  readonly writer: Kysely<Tables>;
  /** The replica where there is one. */
  readonly reader: Kysely<Tables>;
  /** The same connections, taken in one project's name, so that it cannot keep them all from the others. */
  sharesOf(schema: string): Pick<Store, 'writer' | 'reader'>;
  /** It has one connection, so a read holds up every write. */
  readonly takesTurns: boolean;
  /** Runs long work whose statements need one connection, but no transaction between them. It counts as `writer`'s. */
  onOneConnection<Result>(
    work: (connection: Kysely<Tables>) => Promise<Result>,
    writer?: Kysely<Tables>,
  ): Promise<Result>;
  /** Tells the store that about so many of a project's rows have changed, so that it can keep itself in shape. */
  wrote(schema: string, rows: number): void;
  isHealthy(): Promise<boolean>;
  poolUse(): PoolUse[];
  statementCount(): number;
  close(): Promise<void>;
}

export interface ProjectHandles {
  writer: ProjectDb;
  reader: ProjectDb;
}

export function bindProject(store: Store, schema: string): ProjectHandles {
  const { writer, reader } = store.sharesOf(schema);
  return { writer: new ProjectDb(writer, schema), reader: new ProjectDb(reader, schema) };
}
