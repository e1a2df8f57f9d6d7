import { createReadStream } from 'node:fs';
import { open } from 'node:fs/promises';
import { ObjectLines } from '../json/object-lines.js';
import type { TranscriptReader, TranscriptSource } from '../transcript.js';
import { CHUNK_BYTES } from './file-chunk.js';
import type { TranscriptKind } from './identify.js';
import { openInput } from './input.js';
import { transcriptLines } from './transcript-lines.js';
import { type FoundFile, isSameState } from './walk.js';

const ENDING_BYTES = 1024;

export type TranscriptFile = FoundFile & { kind: TranscriptKind };

/** How far a file is read. */
interface Bookmark {
  file: TranscriptFile;
  /** Absent for a file that can be read only whole. One that was written anew differs in the bytes before the place. */
  place?: { lines: ObjectLines; ending: Buffer };
}

async function bytesBefore(path: string, offset: number): Promise<Buffer> {
  const length = Math.min(offset, ENDING_BYTES);
  const file = await open(path);
  const { buffer, bytesRead } = await file
    .read(Buffer.alloc(length), 0, length, offset - length)
    .finally(() => file.close());
  return buffer.subarray(0, bytesRead);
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
    return bytesBefore(file.path, place.lines.offset).then(
      (ending) => ending.equals(place.ending),
      () => false,
    );
  }

  /** `onProgress` is told how much of the file is read. After a failure the group cannot go on. */
  async read(file: TranscriptFile, signal: AbortSignal, onProgress: (fraction: number) => void): Promise<void> {
    const { path, kind } = file;
    const earlier = this.#bookmarks.get(path);
    if (isSameState(earlier?.file, file)) return;
    const lines = earlier?.place?.lines ?? new ObjectLines();
    const input = earlier ? undefined : await openInput(path, signal);
    const bytes =
      input?.bytes.read() ?? createReadStream(path, { start: lines.offset, highWaterMark: CHUNK_BYTES, signal });
    try {
      for await (const found of transcriptLines(bytes, kind, lines)) {
        for (const { value, line } of found) this.reader.take(value, { file: path, line });
        onProgress(input?.fraction() ?? 0);
      }
    } finally {
      await input?.close();
    }
    const canGrow = (!input || input.form === 'text') && !kind.isReformatted;
    this.#bookmarks.set(
      path,
      canGrow ? { file, place: { lines, ending: await bytesBefore(path, lines.offset) } } : { file },
    );
  }
}
