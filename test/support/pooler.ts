import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { freePort } from './cluster.ts';
import { PATIENTLY } from './load.ts';
import { runSql } from './stores.ts';

/** Without it, the tests that need a pooler are skipped. */
export const PGBOUNCER = process.env.TEST_PGBOUNCER ?? ['/usr/sbin/pgbouncer'].find((path) => existsSync(path));

/** PgBouncer in transaction mode with `size` connections to a database, until the test ends. Returns its URL. */
export async function startPooler(databaseUrl, size) {
  const url = new URL(databaseUrl);
  const port = await freePort();
  const folder = mkdtempSync(join(tmpdir(), 'turnledger-pooler-'));
  chmodSync(folder, 0o755);
  const settings = `
[databases]
* = host=${url.hostname} port=${url.port} user=${url.username}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = ${port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = ${size}
server_round_robin = 1
`;
  writeFileSync(join(folder, 'pgbouncer.ini'), settings);
  // It refuses to run as root.
  const user = process.getuid?.() === 0 ? ['-u', 'postgres'] : [];
  const child = spawn(PGBOUNCER, [...user, join(folder, 'pgbouncer.ini')], { stdio: 'ignore' });
  const exited = once(child, 'exit');
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await exited;
    rmSync(folder, { recursive: true });
  });
  url.port = String(port);
  await expect.poll(() => runSql(url.href, 'select'), PATIENTLY).toBeDefined();
  return url.href;
}
