// Mends the layer through which PGlite reaches the host's files.
import fs from 'node:fs';
import type { Extension } from '@electric-sql/pglite';
import { isDiskFull } from './disk.ts';

// Emscripten's numbers, not the host's.
const EIO = 29;
const ENOENT = 44;
const ENOSPC = 51;

interface NodeFs {
  stream_ops: {
    fsync?(stream: { nfd?: number; node: unknown }): number;
    write(stream: unknown, bytes: Int8Array, offset: number, length: number, position: number): number;
  };
  convertNodeCode(error: unknown): number | undefined;
  realPath(node: unknown): string;
  getMode(path: string): number;
  /** Turns Node's errors into Emscripten's. */
  tryFSOperation<Result>(operation: () => Result): Result;
}

interface Emscripten {
  NODEFS: NodeFs;
  FS: { ErrnoError: new (errno: number) => unknown };
}

export function syncPath(path: string): void {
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

function mend({ NODEFS: nodeFs, FS }: Emscripten, onDiskFull: () => void): void {
  const { convertNodeCode, getMode } = nodeFs;
  const { write } = nodeFs.stream_ops;
  const errnoOf = (error: unknown): number => {
    // An error that it has no number for would pass for a write of no bytes, which PostgreSQL repeats for ever.
    if (!isDiskFull(error)) return convertNodeCode(error) ?? EIO;
    onDiskFull();
    return ENOSPC;
  };
  nodeFs.convertNodeCode = errnoOf;

  // An index looks for its free space map at each split, and Node's error for a missing file takes longer than the split.
  nodeFs.getMode = (path) => {
    const isThere = nodeFs.tryFSOperation(() => fs.lstatSync(path, { throwIfNoEntry: false }));
    if (!isThere) throw new FS.ErrnoError(ENOENT);
    return getMode(path);
  };

  // The write that fills a disk is only cut short. It takes the next one to tell why.
  nodeFs.stream_ops.write = (stream, bytes, offset, length, position) => {
    for (let done = 0; done < length;) done += write(stream, bytes, offset + done, length - done, position + done);
    return length;
  };

  // It has no fsync of its own: without this, a commit is only in the page cache.
  nodeFs.stream_ops.fsync = (stream) => {
    try {
      if (stream.nfd === undefined) syncPath(nodeFs.realPath(stream.node));
      else fs.fsyncSync(stream.nfd);
      return 0;
    } catch (error) {
      return isDiskFull(error) ? errnoOf(error) : EIO;
    }
  };
}

export const hostFiles = (onDiskFull: () => void): Extension => ({
  name: 'host files',
  // Installed before PostgreSQL starts, so that it holds for crash recovery as well.
  setup: async (_pglite, options) => ({
    emscriptenOpts: {
      ...options,
      preRun: [...options.preRun, (module: Emscripten) => mend(module, onDiskFull)],
    },
  }),
});
