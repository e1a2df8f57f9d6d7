import fs from 'node:fs';
import { constants } from 'node:os';

const MIB = 2 ** 20;
// PostgreSQL's log grows by files of this size.
const ROOM_MIB = 16;

/** Not every version of Node has a name for a spent quota. */
export function isDiskFull(error: unknown): boolean {
  const { code, errno } = error as NodeJS.ErrnoException;
  return code === 'ENOSPC' || errno === -constants.errno.EDQUOT;
}

/** Undefined where the file system does not tell. */
function freeMib(folder: string): number | undefined {
  try {
    const { blocks, bavail, bsize, files, ffree } = fs.statfsSync(folder);
    // Space is of no use without inodes.
    if (files > 0 && ffree === 0) return 0;
    return blocks > 0 ? (bavail * bsize) / MIB : undefined;
  } catch {
    return undefined;
  }
}

export const hasRoom = (folder: string): boolean => (freeMib(folder) ?? ROOM_MIB) >= ROOM_MIB;

export function describeFullDisk(folder: string): string {
  const free = freeMib(folder);
  const left = free === undefined ? '' : ` (${Math.floor(free * 10) / 10} MiB free now)`;
  return `The disk that holds the data folder ${folder} is full${left}.`;
}
