import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { PGlite, type PGliteOptions } from '@electric-sql/pglite';
import { emptyCluster } from './empty-cluster.js';

const POSTGRES_MAJOR = '19';
const EIO = 29;

interface NodeFs {
  stream_ops: { fsync?: (stream: { nfd?: number; node: unknown }) => number };
  realPath(node: unknown): string;
}

function syncPath(path: string): void {
  const isFolder = fs.statSync(path).isDirectory();
  // Windows cannot sync a folder, and needs write access to sync a file.
  if (isFolder && process.platform === 'win32') return;
  const file = fs.openSync(path, isFolder ? 'r' : 'r+');
  try {
    fs.fsyncSync(file);
  } finally {
    fs.closeSync(file);
  }
}

/** PGlite's file layer has no fsync of its own: without this, a commit is only in the page cache. */
function passFsyncToHost(nodeFs: NodeFs): void {
  nodeFs.stream_ops.fsync = (stream) => {
    try {
      if (stream.nfd === undefined) syncPath(nodeFs.realPath(stream.node));
      else fs.fsyncSync(stream.nfd);
      return 0;
    } catch {
      return EIO;
    }
  };
}

const durability: PGliteOptions['extensions'] = {
  durability: {
    name: 'durability',
    // Installed before PostgreSQL starts, so that crash recovery is synced as well.
    setup: async (_pglite, options) => ({
      emscriptenOpts: {
        ...options,
        preRun: [...options.preRun, (module: { NODEFS: NodeFs }) => passFsyncToHost(module.NODEFS)],
      },
    }),
  },
};

function start(path: string, loadDataDir?: Blob): Promise<PGlite> {
  return PGlite.create({
    dataDir: path,
    loadDataDir,
    extensions: durability,
    startParams: [
      ...PGlite.defaultStartParams.filter((parameter) => parameter !== '-F'),
      // The default, fdatasync, is a no-op in this build.
      ...['-c', 'wal_sync_method=fsync'],
    ],
  });
}

/** The marker stands until the new files are on disk, so a process killed meanwhile leaves nothing that passes for a store. */
async function create(path: string, marker: string): Promise<PGlite> {
  fs.writeFileSync(marker, '');
  syncPath(dirname(path));
  fs.rmSync(path, { recursive: true, force: true });
  // The files come out writable by all, and the folder above may be the user's own.
  fs.mkdirSync(path, { mode: 0o700 });
  const pglite = await start(path, emptyCluster());
  for (const name of fs.readdirSync(path, { recursive: true, encoding: 'utf8' })) syncPath(join(path, name));
  syncPath(path);
  fs.rmSync(marker);
  syncPath(dirname(path));
  return pglite;
}

export async function openDurably(path: string): Promise<PGlite> {
  const marker = `${path}.unfinished`;
  if (!fs.existsSync(path) || fs.existsSync(marker)) return create(path, marker);
  const major = fs.readFileSync(join(path, 'PG_VERSION'), 'utf8').trim();
  if (major !== POSTGRES_MAJOR) {
    throw new Error(
      `it holds PostgreSQL ${major} files, and this turnledger embeds ${POSTGRES_MAJOR}. Use the version that wrote it`,
    );
  }
  return start(path);
}
