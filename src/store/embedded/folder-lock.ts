import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { FolderInUse, StoreError } from '../errors.ts';
import { describeFullDisk, hasRoom } from './disk.ts';

const SQLITE_BUSY = 5;

/**
 * Takes the operating system's lock, which ends with its process however that ends. Node has no call for one, so an
 * empty SQLite database holds it. Returns the release.
 */
export function lockFolder(folder: string): () => void {
  let file: DatabaseSync | undefined;
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    // Every command that goes through a server asks first, so it must not wait. Those who need the folder ask again.
    const opened = new DatabaseSync(join(folder, 'lock'), { timeout: 0, defensive: false });
    file = opened;
    opened.exec('pragma journal_mode = off; begin exclusive');
    return () => {
      // A commit would write to a disk that may be full.
      opened.exec('rollback');
      opened.close();
    };
  } catch (error) {
    file?.close();
    if ((error as { errcode?: number }).errcode === SQLITE_BUSY) {
      throw new FolderInUse(`Another turnledger process is using the data folder ${folder}.`);
    }
    const cause = hasRoom(folder)
      ? (error as Error).message
      : `${(error as Error).message}. ${describeFullDisk(folder)}`;
    throw new StoreError(`Cannot use ${folder} as the data folder: ${cause}`);
  }
}
