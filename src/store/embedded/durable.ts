import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { emptyCluster } from './empty-cluster.ts';
import { hostFiles, syncPath } from './host-files.ts';

const POSTGRES_MAJOR = '19';

export interface Watchers {
  onStderr?(line: string): boolean;
  onDiskFull?(): void;
}

function start(path: string, { onStderr, onDiskFull = () => {} }: Watchers, loadDataDir?: Blob): Promise<PGlite> {
  return PGlite.create({
    dataDir: path,
    loadDataDir,
    onStderr,
    extensions: { hostFiles: hostFiles(onDiskFull) },
    startParams: [
      ...PGlite.defaultStartParams.filter((parameter) => parameter !== '-F'),
      // The default, fdatasync, is a no-op in this build.
      ...['-c', 'wal_sync_method=fsync'],
      // Else every file of the log is written twice, and a commit waits for the first time.
      ...['-c', 'wal_init_zero=off'],
    ],
  });
}

/** The marker stands until the new files are on disk, so a process killed meanwhile leaves nothing that passes for a store. */
async function create(path: string, marker: string, watchers: Watchers): Promise<PGlite> {
  fs.writeFileSync(marker, '');
  syncPath(dirname(path));
  fs.rmSync(path, { recursive: true, force: true });
  // The files come out writable by all, and the folder above may be the user's own.
  fs.mkdirSync(path, { mode: 0o700 });
  const pglite = await start(path, watchers, emptyCluster());
  for (const name of fs.readdirSync(path, { recursive: true, encoding: 'utf8' })) syncPath(join(path, name));
  syncPath(path);
  fs.rmSync(marker);
  syncPath(dirname(path));
  return pglite;
}

export async function openDurably(path: string, mayCreate: boolean, watchers: Watchers = {}): Promise<PGlite> {
  const marker = `${path}.unfinished`;
  if (mayCreate && (!fs.existsSync(path) || fs.existsSync(marker))) return create(path, marker, watchers);
  const major = fs.readFileSync(join(path, 'PG_VERSION'), 'utf8').trim();
  if (major !== POSTGRES_MAJOR) {
    throw new Error(
      `it holds PostgreSQL ${major} files, and this turnledger embeds ${POSTGRES_MAJOR}. Use the version that wrote it`,
    );
  }
  return start(path, watchers);
}
