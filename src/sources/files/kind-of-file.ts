import type { JsonObject } from '../../model/fields.ts';
import { asUnreadable, ForeignFile } from './file-chunk.ts';
import { identify, type TranscriptKind } from './identify.ts';
import { openInput } from './input.ts';
import { PEEK_BYTES } from './lookahead.ts';

/** Undefined for a file that is none of ours. A database may still be another program's. */
export type FileKind = TranscriptKind | 'records' | 'database' | undefined;

/** Of a regular file. Throws `UnreadableFile`. */
export async function kindOfFile(
  path: string,
  isRecord: (value: JsonObject) => boolean,
  signal: AbortSignal,
): Promise<FileKind> {
  try {
    const input = await openInput(path, signal, PEEK_BYTES);
    try {
      if (input.form === 'sqlite') return 'database';
      const kind = await identify(input.bytes, isRecord);
      return typeof kind === 'object' ? { ...kind, isCompressed: input.form === 'compressed' } : kind;
    } finally {
      await input.close();
    }
  } catch (error) {
    if (error instanceof ForeignFile) return undefined;
    throw signal.aborted ? error : asUnreadable(error);
  }
}
