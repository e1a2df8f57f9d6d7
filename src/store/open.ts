import { migrate } from './database/migrate.ts';
import { openPostgres } from './database/postgres.ts';
import type { TimeLimits } from './database/time-limits.ts';
import { StoreError, sqlStateOf } from './errors.ts';
import { DEFAULT_SCHEMA, ProjectDb } from './project-db.ts';
import type { Store } from './store.ts';

export type StoreLocation =
  | { kind: 'postgres'; url: string; readUrl?: string | undefined; times?: Partial<TimeLimits> }
  | { kind: 'folder'; path: string }
  | { kind: 'memory' };

/** Opens the store and brings its tables up to date. Throws `FolderInUse` if another process holds the folder. */
export async function openStore(
  location: StoreLocation,
  onUpkeepError: (error: unknown) => void,
  onUpgrade?: () => void,
): Promise<Store> {
  const store =
    location.kind === 'postgres'
      ? openPostgres(location.url, location.readUrl, location.times)
      : await (await import('./embedded/open.ts')).openEmbedded(
          location.kind === 'folder' ? location.path : undefined,
          onUpkeepError,
        );
  try {
    await migrate(new ProjectDb(store.writer, DEFAULT_SCHEMA), onUpgrade);
    return store;
  } catch (error) {
    await store.close();
    if (error instanceof StoreError) throw error;
    throw new StoreError(`Cannot open the database: ${(error as Error).message || sqlStateOf(error)}`, {
      cause: error,
    });
  }
}
