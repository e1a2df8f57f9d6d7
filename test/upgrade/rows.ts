import { sql } from 'kysely';
import type { TestServer } from '../support/server.ts';

const rowsOf = async ({ project }: TestServer, query: string) =>
  (await sql.raw(query).execute(project.store.writer)).rows;

/** Every row of every table that holds data, as sorted text. */
export async function everyRow(server: TestServer): Promise<Record<string, string[]>> {
  const names = "select tablename from pg_tables where schemaname = 'turnledger' and tablename not like 'migrations%'";
  const tables = {};
  for (const { tablename } of await rowsOf(server, names)) {
    const rows = await rowsOf(server, `select each::text as row from turnledger.${tablename} each`);
    tables[tablename] = rows.map(({ row }) => row).sort();
  }
  return tables;
}

export const storedSets = (server: TestServer) =>
  rowsOf(server, "select replace(id::text, '-', '') as id, attributes from turnledger.attribute_sets");
