// One process at a time holds a data folder. If it serves, it leaves its address there for the others.
import { readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { lockFolder } from '../store/embedded/folder-lock.ts';
import { FolderInUse } from '../store/errors.ts';
import { CommandFailure } from './errors.ts';

export interface Announcement {
  url: string;
  /** Random, and new at each start. Tells the server from one that takes its port later. */
  serverId: string;
  /** Only from an `import --follow`, which hands the folder to a `serve` that asks for it. */
  token?: string;
}

export const POLL_MS = 200;
const SERVE_WAITING_LASTS_MS = 5000;

const announcementIn = (folder: string): string => join(folder, 'server.json');
const serveWaitingIn = (folder: string): string => join(folder, 'serve-waiting');
const remove = (path: string): void => rmSync(path, { force: true });

/** For the folder's holder alone. Returns the withdrawal. */
export function announce(folder: string, announcement: Announcement): () => void {
  const path = announcementIn(folder);
  writeFileSync(`${path}.new`, JSON.stringify({ ...announcement, host: hostname() }), { mode: 0o600 });
  renameSync(`${path}.new`, path);
  return () => remove(path);
}

function readAnnouncement(folder: string): Announcement | undefined {
  let announced: Announcement & { host: string };
  try {
    announced = JSON.parse(readFileSync(announcementIn(folder), 'utf8'));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw new CommandFailure(`Cannot tell which server holds the data folder ${folder}: ${(error as Error).message}`);
  }
  if (announced.host === hostname()) return announced;
  // Its address may name some other server here.
  throw new FolderInUse(`A server on ${announced.host} is using the data folder ${folder}. Reach it with --url.`);
}

/** Whether a `serve` is waiting for the folder. The file of one that was killed lapses. */
export const isServeWaiting = (folder: string): boolean =>
  Math.abs(Date.now() - (statSync(serveWaitingIn(folder), { throwIfNoEntry: false })?.mtimeMs ?? 0)) <
  SERVE_WAITING_LASTS_MS;

export interface FolderUse<Result> {
  /** Opens the folder's store. Undefined leaves it for now. */
  open(): Promise<Result | undefined>;
  /** Called while another process holds the folder. Undefined goes on waiting. */
  onHeld(server: Announcement | undefined): Result | undefined;
  onWait(message: string): void;
  signal?: AbortSignal | undefined;
}

export async function waitForFolder<Result>(
  folder: string,
  { open, onHeld, onWait, signal }: FolderUse<Result>,
): Promise<Result> {
  for (let round = 0; !signal?.aborted; round++) {
    let result: Result | undefined;
    try {
      // Whatever is announced in a folder that nobody held was left by a killed server.
      const unlock = lockFolder(folder);
      try {
        remove(announcementIn(folder));
      } finally {
        unlock();
      }
      result = await open();
    } catch (error) {
      if (!(error instanceof FolderInUse)) throw error;
      result = onHeld(readAnnouncement(folder));
    }
    if (result !== undefined) return result;
    if (round === 0) onWait(`Waiting for another turnledger process to finish with the data folder ${folder}.`);
    await setTimeout(POLL_MS);
  }
  throw new CommandFailure(`Stopped while waiting for the data folder ${folder}.`);
}

/** Waits for a command to finish, and asks a following import to hand over. Another server would never do either. */
export async function takeFolderToServe<Opened>(
  folder: string,
  open: () => Promise<Opened>,
  { onWait, signal }: Pick<FolderUse<Opened>, 'onWait' | 'signal'>,
): Promise<Opened> {
  const onHeld = (server: Announcement | undefined): undefined => {
    if (server && !server.token) {
      throw new FolderInUse(
        `Another turnledger process is using the data folder ${folder}: the server at ${server.url}.`,
      );
    }
    writeFileSync(serveWaitingIn(folder), '');
  };
  const opened = await waitForFolder(folder, { open, onHeld, onWait, signal });
  remove(serveWaitingIn(folder));
  return opened;
}
