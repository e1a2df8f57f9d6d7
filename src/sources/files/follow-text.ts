import { type FileHandle, open } from 'node:fs/promises';
import { setTimeout } from 'node:timers/promises';
import { PAUSE, splitJson } from '../json/split.ts';
import { CHUNK_BYTES, type FileChunk, POLL_MS, type ReadOptions } from './file-chunk.ts';
import { isReplaced } from './replaced.ts';

// Each read takes so much of the last one again. A file that was emptied and has grown past its old size differs there.
const OVERLAP_BYTES = 16 * 1024;

type State = Pick<FileChunk, 'fraction' | 'caughtUp'>;

/** The bytes of one file, until it is rotated or truncated. */
async function* tail(path: string, file: FileHandle, state: State, signal?: AbortSignal): AsyncGenerator<Uint8Array> {
  const opened = await file.stat({ bigint: true });
  const buffer = Buffer.alloc(OVERLAP_BYTES + CHUNK_BYTES);
  let overlap = Buffer.alloc(0);
  let position = 0;
  for (;;) {
    // Asked before reading, so that the old file's last lines are not missed.
    const isLastRound = isReplaced(path, opened);
    const { bytesRead } = await file.read(buffer, 0, buffer.length, position - overlap.length);
    const read = buffer.subarray(0, bytesRead);
    if (!read.subarray(0, overlap.length).equals(overlap)) return;
    const fresh = read.subarray(overlap.length);
    if (fresh.length > 0) {
      position += fresh.length;
      overlap = Buffer.from(read.subarray(-OVERLAP_BYTES));
      Object.assign(state, { caughtUp: false, fraction: position / Math.max(Number(opened.size), position) });
      yield fresh;
    } else if (isLastRound) return;
    else if (state.caughtUp) await setTimeout(POLL_MS, undefined, { signal });
    else {
      state.caughtUp = true;
      yield PAUSE;
    }
  }
}

/** Reads a text file from its start and as it grows, and then each file that takes its place. */
export async function* followText(path: string, { signal }: ReadOptions): AsyncGenerator<FileChunk> {
  for (;;) {
    const file = await open(path);
    const state: State = {};
    try {
      for await (const texts of splitJson(tail(path, file, state, signal))) yield { texts, ...state };
      yield { texts: [], caughtUp: true };
    } finally {
      await file.close();
    }
  }
}
