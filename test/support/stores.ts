import { randomUUID } from 'node:crypto';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { inject } from 'vitest';

/** With this set, the suite runs on PostgreSQL. Its user must be allowed to create databases. */
export const POSTGRES_URL = process.env.TEST_DATABASE_URL;

/** With this set too, that server is a Citus coordinator, and these are the URLs of its workers, separated by commas. */
export const CITUS_WORKERS = process.env.TEST_CITUS_WORKERS?.split(',') ?? [];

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

/** Citus needs the extension in the database on each node, and to be told of them all. */
async function addCitus(url, workerUrls) {
  await Promise.all([url, ...workerUrls].map((node) => runSql(node, 'create extension citus')));
  const addressOf = (node) => `'${new URL(node).hostname}', ${new URL(node).port || 5432}`;
  await runSql(url, `select citus_set_coordinator_host(${addressOf(url)})`);
  for (const worker of workerUrls) await runSql(url, `select citus_add_node(${addressOf(worker)})`);
}

export async function emptyDatabase(serverUrl = POSTGRES_URL, { citusLater = false, template = 'template1' } = {}) {
  const name = `test_${randomUUID().replaceAll('-', '')}`;
  const nodes = [serverUrl, ...(serverUrl === POSTGRES_URL ? CITUS_WORKERS : [])];
  const onEveryNode = async (text) => void (await Promise.all(nodes.map((node) => runSql(node, text))));
  await Promise.all(
    nodes.map((node) =>
      runSql(node, `create database ${name} template ${node === serverUrl ? template : 'template1'}`),
    ),
  );
  const [url, ...workerUrls] = nodes.map((node) => Object.assign(new URL(node), { pathname: name }).href);
  if (workerUrls.length > 0 && !citusLater) await addCitus(url, workerUrls);
  return {
    workerUrls,
    addCitus: () => addCitus(url, workerUrls),
    location: { kind: 'postgres' as const, url },
    args: ['--database-url', url],
    drop: () => onEveryNode(`drop database if exists ${name} with (force)`),
  };
}

/** An empty store of the kind that this run tests. `args` names it on the command line. */
export const emptyStore = async () => (POSTGRES_URL ? emptyDatabase() : emptyFolderStore());
