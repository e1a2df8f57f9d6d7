import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';

/** The folder of `initdb` and `pg_ctl`. Without it, the tests that need a PostgreSQL of their own are skipped. */
export const POSTGRES_BIN = process.env.TEST_POSTGRES_BIN;

// PostgreSQL refuses to run as root.
const AS_OWNER = process.getuid?.() === 0 ? ['runuser', '-u', 'postgres', '--'] : [];
const exec = promisify(execFile);

function run(program, ...args) {
  const [command, ...rest] = [...AS_OWNER, join(POSTGRES_BIN, program), ...args];
  return exec(command, rest, { cwd: tmpdir() });
}

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

async function launch(fill, files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'turnledger-cluster-'));
  const handOver = async () => AS_OWNER.length > 0 && (await exec('chown', ['-R', 'postgres', folder]));
  await handOver();
  await fill(folder);
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text, { mode: 0o600 });
  await handOver();
  const port = await freePort();
  const options = `-p ${port} -c listen_addresses=127.0.0.1 -c unix_socket_directories='' -c fsync=off`;
  const cluster = {
    url: `postgres://postgres@127.0.0.1:${port}/postgres`,
    start: () => run('pg_ctl', '-D', folder, '-l', join(folder, 'log'), '-o', options, '-w', 'start'),
    /** `immediate` is a crash: nothing is flushed, and the next start recovers from the log. */
    stop: (mode: 'fast' | 'immediate') => run('pg_ctl', '-D', folder, '-m', mode, '-w', 'stop'),
    async remove() {
      // It may be stopped already.
      await cluster.stop('immediate').catch(() => {});
      rmSync(folder, { recursive: true, force: true });
    },
  };
  await cluster.start();
  return cluster;
}

/** A PostgreSQL that a test may stop and start. `files` are put into its folder first, by name. */
export const startCluster = (files = {}) =>
  launch(
    (folder) => run('initdb', '-D', folder, '-U', 'postgres', '-A', 'trust', '-E', 'UTF8', '--locale=C', '-N'),
    files,
  );

/** A streaming replica of `primary`. */
export const startReplica = (primary) =>
  launch((folder) => run('pg_basebackup', '-D', folder, '-d', primary.url, '-R', '-c', 'fast', '-N'));
