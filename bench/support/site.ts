import { execFile, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { type Kysely, sql } from 'kysely';
import pg from 'pg';
import { openStore, type StoreLocation } from '../../src/store/open.ts';
import type { Tables } from '../../src/store/tables.ts';
import { Http } from './http.ts';

export const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));
export const ENV = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('TURNLEDGER_')));
const run = promisify(execFile);

export async function runCommand(...args: string[]): Promise<string> {
  return (await run(process.execPath, [CLI, ...args], { env: ENV, maxBuffer: 2 ** 30 })).stdout;
}

export type Db = Kysely<Tables>;

export interface Server {
  http: Http;
  residentMb(): Promise<number>;
}

async function administer(serverUrl: string, statement: string): Promise<void> {
  const client = new pg.Client(serverUrl);
  await client.connect();
  await client.query(statement).finally(() => client.end());
}

/** A scratch store: a new database on the given PostgreSQL server, or without one an embedded folder. */
export class Site implements AsyncDisposable {
  readonly folder = mkdtempSync(join(tmpdir(), 'turnledger-bench-'));
  readonly args: string[];
  readonly #name = `turnledger_bench_${randomUUID().slice(0, 8)}`;
  readonly #serverUrl: string | undefined;
  readonly #location: StoreLocation;

  private constructor(serverUrl: string | undefined) {
    const url = serverUrl && Object.assign(new URL(serverUrl), { pathname: this.#name }).href;
    const path = join(this.folder, 'data');
    this.#serverUrl = serverUrl;
    this.#location = url ? { kind: 'postgres', url } : { kind: 'folder', path };
    this.args = url ? ['--database-url', url] : ['--data-dir', path];
  }

  static async create(serverUrl: string | undefined): Promise<Site> {
    const site = new Site(serverUrl);
    if (serverUrl) await administer(serverUrl, `create database ${site.#name}`);
    return site;
  }

  /** Runs `work` against the built server, in a process of its own with default settings but `env`. */
  async serving<Result>(work: (server: Server) => Promise<Result>, env = {}): Promise<Result> {
    const child = spawn(process.execPath, [CLI, 'serve', '--port', '0', ...this.args], {
      env: { ...ENV, TURNLEDGER_LOG_LEVEL: 'warn', ...env },
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    const exited = once(child, 'exit');
    const [banner] = await Promise.race([once(child.stdout, 'data'), exited]);
    const url = /http:\/\/\S+/.exec(String(banner))?.[0];
    if (!url) throw new Error('The server did not start.');
    const http = new Http(url);
    const residentMb = async (): Promise<number> =>
      Number(/^process_resident_memory_bytes (\d+)/m.exec(await http.send('/metrics'))?.[1]) / 1e6;
    try {
      return await work({ http, residentMb });
    } finally {
      child.kill();
      await exited;
    }
  }

  /** Runs `work` on the database itself, through the same driver. No server may hold an embedded folder meanwhile. */
  async bare<Result>(work: (db: Db) => Promise<Result>): Promise<Result> {
    const store = await openStore(this.#location, console.error);
    const inSchema = async (connection: Db): Promise<Result> => {
      await sql`set search_path = turnledger`.execute(connection);
      return work(connection);
    };
    return store.onOneConnection(inSchema).finally(() => store.close());
  }

  /** Does now what autovacuum would within a minute. The embedded store is left to its own upkeep. */
  async settle(): Promise<void> {
    if (this.#serverUrl) await this.bare((db) => sql`vacuum analyze`.execute(db));
  }

  /** Of the tables whose names are like this, with their indexes. */
  async storedBytes(like = '%'): Promise<number> {
    const size = sql<{ bytes: number }>`
      select sum(pg_total_relation_size(oid))::float8 as bytes from pg_class
      where relnamespace = 'turnledger'::regnamespace and relkind = 'r' and relname like ${like}`;
    return this.bare(async (db) => (await size.execute(db)).rows[0]?.bytes ?? 0);
  }

  /** The embedded store's whole folder, log included. PostgreSQL's log is shared, so there it is the tables. */
  async diskBytes(): Promise<number> {
    if (this.#serverUrl) return this.storedBytes();
    const names = readdirSync(this.folder, { recursive: true, encoding: 'utf8' });
    return names.reduce((sum, name) => sum + statSync(join(this.folder, name)).size, 0);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    if (this.#serverUrl) await administer(this.#serverUrl, `drop database ${this.#name} with (force)`);
    rmSync(this.folder, { recursive: true, force: true });
  }
}
