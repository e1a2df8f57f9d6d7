// The database's own list of schemas is the list of projects.
import { sql } from 'kysely';
import { DEFAULT_PROJECT, isProjectName } from '../model/project-name.ts';
import { sqlStateOf } from './errors.ts';
import { lock, lockEverything, lockMigrations } from './locks.ts';
import { DEFAULT_SCHEMA, type ProjectDb } from './project-db.ts';
import type { Store } from './store.ts';

const PREFIX = `${DEFAULT_SCHEMA}_project_`;

export const schemaOf = (project: string): string => (project === DEFAULT_PROJECT ? DEFAULT_SCHEMA : PREFIX + project);

/** The default project, and then the others by name. */
export async function listProjects({ writer }: Store): Promise<string[]> {
  const { rows } = await sql<{ name: string }>`
    select substr(nspname, ${sql.lit(PREFIX.length + 1)}) as name from pg_namespace
    where starts_with(nspname, ${PREFIX}) order by nspname`.execute(writer);
  const names = rows.map(({ name }) => name).filter((name) => isProjectName(name) && name !== DEFAULT_PROJECT);
  return [DEFAULT_PROJECT, ...names];
}

export async function projectExists(db: ProjectDb): Promise<boolean> {
  return (await db.run(sql`select from pg_namespace where nspname = ${db.schema}`)).length > 0;
}

/** Takes its writers' locks first, and then the table that every snapshot reads first, so as to deadlock with neither. */
export function dropProject(db: ProjectDb): Promise<void> {
  return db.inTransaction(async (trx) => {
    await lockMigrations(trx);
    if (!(await projectExists(trx))) return;
    await lockEverything(trx);
    await lock(trx, 'rollups', 'all');
    await trx.run(sql`drop table if exists ${trx.table('pending')} cascade`);
    await trx.run(sql`drop schema ${sql.id(db.schema)} cascade`);
  });
}

/** What a statement meets in a project that another process has dropped. */
export const isMissingTable = (error: unknown): boolean => ['42P01', '3F000'].includes(sqlStateOf(error));
