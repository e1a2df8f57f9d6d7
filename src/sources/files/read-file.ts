import { mayBeRecord } from '../decode.ts';
import { splitJson } from '../json/split.ts';
import { asUnreadable, type FileChunk, type ReadOptions } from './file-chunk.ts';
import { followText } from './follow-text.ts';
import { identify, type TranscriptKind } from './identify.ts';
import { type Input, openInput } from './input.ts';
import { feedReader } from './transcript-lines.ts';

/** A transcript by itself, as from a pipe. Later lines change its records, so they wait for the end where one comes. */
async function* readTranscript(input: Input, kind: TranscriptKind, isEndless: boolean): AsyncGenerator<FileChunk> {
  const reader = kind.source.open();
  for await (const damagedLines of feedReader(reader, { path: '-', kind }, input.bytes.read())) {
    const records = isEndless ? reader.drain() : [];
    yield { texts: [], records, damagedLines, fraction: input.fraction(), caughtUp: isEndless };
  }
  yield { texts: [], records: reader.drain() };
}

async function* readAny(path: string, options: ReadOptions): AsyncGenerator<FileChunk> {
  const input = await openInput(path, options.signal);
  try {
    if (input.form === 'sqlite' || (input.form === 'text' && options.follow)) {
      // Closing any descriptor of a file drops this process's locks on it, so this one goes before SQLite takes any.
      await input.close();
      return yield* input.form === 'text'
        ? followText(path, options)
        : (await import('./sqlite.ts')).readSqlite(path, options);
    }
    // Nothing says when a pipe will give more.
    const isEndless = options.follow === true && input.form === 'piped';
    const kind = await identify(input.bytes, mayBeRecord);
    if (typeof kind === 'object') return yield* readTranscript(input, kind, isEndless);
    for await (const texts of splitJson(input.bytes.read()))
      yield { texts, fraction: input.fraction(), caughtUp: isEndless };
  } finally {
    await input.close();
  }
}

/** Streams the records of any file that we read, told by its content. `-` is standard input. A stop ends it. */
export async function* readFile(path: string, options: ReadOptions = {}): AsyncGenerator<FileChunk> {
  try {
    yield* readAny(path, options);
  } catch (error) {
    if (!options.signal?.aborted) throw asUnreadable(error);
  }
}
