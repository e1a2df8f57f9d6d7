import { readSync } from 'node:fs';
import { type FileHandle, open } from 'node:fs/promises';
import { setImmediate } from 'node:timers/promises';
import { ObjectLines } from '../json/object-lines.ts';
import type { TranscriptReader, TranscriptSource } from '../transcript.ts';
import { CHUNK_BYTES } from './file-chunk.ts';
import type { TranscriptKind } from './identify.ts';
import { openInput } from './input.ts';
import { feedReader } from './transcript-lines.ts';
import { type FoundFile, isSameState } from './walk.ts';

const ENDING_BYTES = 1024;

export type TranscriptFile = FoundFile & { kind: TranscriptKind };

/** `fraction` is how much of the file is read. */
export type ChunkListener = (fraction: number, damagedLines: number[]) => void;

/** How far a file is read. */
interface Bookmark {
  file: TranscriptFile;
  /** Absent for a file that can be read only whole. One that was written anew differs in the bytes before the place. */
  place?: { lines: ObjectLines; ending: Buffer };
}

async function withFile<Result>(path: string, use: (file: FileHandle) => Promise<Result>): Promise<Result> {
  const file = await open(path);
  return use(file).finally(() => file.close());
}

async function bytesBefore(file: FileHandle, offset: number): Promise<Buffer> {
  const length = Math.min(offset, ENDING_BYTES);
  const { buffer, bytesRead } = await file.read(Buffer.alloc(length), 0, length, offset - length);
  return buffer.subarray(0, bytesRead);
}

/** Each is written over by the next: a buffer for each makes V8 collect its whole heap again and again. */
async function* chunksFrom(file: FileHandle, offset: number, signal: AbortSignal): AsyncGenerator<Buffer> {
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  for (let position = offset; ;) {
    // Handing so short a read to another thread takes longer than the read. The pause lets the database's answers in.
    await setImmediate();
    signal.throwIfAborted();
    const bytesRead = readSync(file.fd, buffer, 0, buffer.length, position);
    if (bytesRead === 0) return;
    position += bytesRead;
    yield buffer.subarray(0, bytesRead);
  }
}

/** The files of one session and their reader. Each file is read from where it was left. */
export class TranscriptGroup {
  readonly reader: TranscriptReader;
  readonly #bookmarks = new Map<string, Bookmark>();

  constructor(source: TranscriptSource) {
    this.reader = source.open();
  }

  get paths(): string[] {
    return [...this.#bookmarks.keys()];
  }

  kindOf(path: string): TranscriptKind | undefined {
    return this.#bookmarks.get(path)?.file.kind;
  }

  /** False when the file has changed other than by growing, so that the group must be read afresh. */
  async canGoOnWith(file: FoundFile): Promise<boolean> {
    const bookmark = this.#bookmarks.get(file.path);
    if (!bookmark || isSameState(bookmark.file, file)) return true;
    const { place } = bookmark;
    if (!place || file.size <= bookmark.file.size) return false;
    return withFile(file.path, (handle) => bytesBefore(handle, place.lines.offset)).then(
      (ending) => ending.equals(place.ending),
      () => false,
    );
  }

  /** After a failure the group cannot go on. */
  async read(file: TranscriptFile, signal: AbortSignal, onChunk: ChunkListener): Promise<void> {
    const { path, kind } = file;
    const earlier = this.#bookmarks.get(path);
    if (isSameState(earlier?.file, file)) return;
    if (kind.isCompressed || kind.isReformatted) {
      const input = await openInput(path, signal);
      try {
        for await (const damaged of feedReader(this.reader, file, input.bytes.read()))
          onChunk(input.fraction() ?? 0, damaged);
      } finally {
        await input.close();
      }
      this.#bookmarks.set(path, { file });
      return;
    }
    const lines = earlier?.place?.lines ?? new ObjectLines();
    await withFile(path, async (handle) => {
      for await (const damaged of feedReader(this.reader, file, chunksFrom(handle, lines.offset, signal), lines))
        onChunk(lines.offset / file.size, damaged);
      this.#bookmarks.set(path, { file, place: { lines, ending: await bytesBefore(handle, lines.offset) } });
    });
  }
}
