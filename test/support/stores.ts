import { randomUUID } from 'node:crypto';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { inject } from 'vitest';

/** With this set, the suite runs on PostgreSQL. Its user must be allowed to create databases. */
export const POSTGRES_URL = process.env.TEST_DATABASE_URL;

/** A new folder, removed when the run ends. */
export const scratchFolder = () => mkdtempSync(join(inject('scratch'), 'case-'));

export async function runSql(url, text) {
  const client = new pg.Client(url);
  await client.connect();
  return client.query(text).finally(() => client.end());
}

export function emptyFolderStore() {
  const path = join(scratchFolder(), 'data');
  cpSync(join(inject('scratch'), 'empty'), path, { recursive: true });
  return {
    location: { kind: 'folder' as const, path },
    args: ['--data-dir', path],
    drop: async () => rmSync(path, { recursive: true, force: true }),
  };
}

export async function emptyDatabase(serverUrl = POSTGRES_URL) {
  const name = `test_${randomUUID().replaceAll('-', '')}`;
  await runSql(serverUrl, `create database ${name}`);
  const url = Object.assign(new URL(serverUrl), { pathname: name }).href;
  return {
    location: { kind: 'postgres' as const, url },
    args: ['--database-url', url],
    drop: () => runSql(serverUrl, `drop database if exists ${name} with (force)`),
  };
}

/** An empty store of the kind that this run tests. `args` names it on the command line. */
export const emptyStore = async () => (POSTGRES_URL ? emptyDatabase() : emptyFolderStore());
