import { once } from 'node:events';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { Worker } from 'node:worker_threads';
import { openPool } from '../database/pool.js';
import { StoreError } from '../errors.js';
import type { Store } from '../store.js';
import { lockFolder } from './folder-lock.js';
import { WorkerSocket } from './socket.js';
import { startUpkeep } from './upkeep.js';

/** Opens PGlite in `folder`, or in memory without one. */
export async function openEmbedded(folder: string | undefined, onError: (error: unknown) => void): Promise<Store> {
  const unlock = folder === undefined ? undefined : lockFolder(folder);
  const worker = new Worker(createRequire(import.meta.url).resolve('#embedded-worker'), {
    workerData: folder && resolve(folder, 'postgres'),
  });
  const exited = new Promise((done) => worker.once('exit', done));
  try {
    await once(worker, 'message');
  } catch (error) {
    await exited;
    unlock?.();
    throw new StoreError(`Cannot open the store in ${folder ?? 'memory'}: ${(error as Error).message}.`);
  }
  worker.on('error', onError);

  const pool = openPool('embedded', {
    stream: () => new WorkerSocket(worker),
    user: 'postgres',
    database: 'postgres',
    ssl: false,
    max: 1,
    idleTimeoutMillis: 0,
  });
  const upkeep = startUpkeep(pool.db, onError);
  return {
    writer: pool.db,
    reader: pool.db,
    sharesOf: (schema) => ({ writer: pool.dbFor(schema), reader: pool.dbFor(schema) }),
    takesTurns: true,
    // There is only one, and holding it would stop every other request.
    onOneConnection: (work) => work(pool.db),
    wrote: upkeep.wrote,
    // A probe would queue behind a long report, though the store is well.
    isHealthy: async () => worker.threadId >= 0,
    poolUse: () => [pool.use()],
    statementCount: pool.statementCount,
    async close() {
      await upkeep.finished();
      await pool.close();
      worker.postMessage('close');
      await exited;
      unlock?.();
    },
  };
}
