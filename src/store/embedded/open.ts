import { poolOfOne } from '../database/pool.ts';
import type { Store } from '../store.ts';
import { startEngine } from './engine.ts';
import { lockFolder } from './folder-lock.ts';
import { WorkerSocket } from './socket.ts';
import { startUpkeep } from './upkeep.ts';

/** Opens PGlite in `folder`, or in memory without one. */
export async function openEmbedded(folder: string | undefined, onError: (error: unknown) => void): Promise<Store> {
  const unlock = folder === undefined ? undefined : lockFolder(folder);
  const engine = await startEngine(folder, onError).catch((error) => {
    unlock?.();
    throw error;
  });
  const pool = poolOfOne('embedded', {
    stream: () => new WorkerSocket(engine.worker()),
    user: 'postgres',
    database: 'postgres',
    ssl: false,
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
    isHealthy: async () => engine.isWell(),
    poolUse: () => [pool.use()],
    statementCount: pool.statementCount,
    async close() {
      await upkeep.finished();
      await pool.close();
      await engine.close();
      unlock?.();
    },
  };
}
