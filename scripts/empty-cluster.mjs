import { mkdtempDisposableSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { openStore } from '../src/store/open.ts';

/** The files of an empty embedded store, as a gzipped tar. The embedded store's worker must be built first. */
export async function packEmptyCluster() {
  using folder = mkdtempDisposableSync(join(tmpdir(), 'turnledger-build-'));
  const path = join(folder.path, 'postgres');
  await (await PGlite.create(path)).close();
  await (await openStore({ kind: 'folder', path: folder.path }, console.error)).close();

  const cluster = await PGlite.create(path);
  // Nothing makes a second database, and the templates are most of the files that a new store must write and sync.
  for (const name of ['template0', 'template1']) {
    await cluster.exec(`alter database ${name} is_template false`);
    await cluster.exec(`drop database ${name}`);
  }
  // Packed once it has shut down. Else each new store would begin with a crash recovery.
  const { promise: packed, resolve } = Promise.withResolvers();
  cluster.fs.closeFs = async () => resolve(await cluster.fs.dumpTar('postgres', 'gzip'));
  await cluster.close();
  return await (await packed).bytes();
}
