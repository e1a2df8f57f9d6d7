import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { addAbortSignal, pipeline } from 'node:stream';
import { createGunzip, createZstdDecompress } from 'node:zlib';
import { CHUNK_BYTES, ForeignFile, WHAT_WE_READ } from './file-chunk.ts';
import { Lookahead } from './lookahead.ts';

const SIGNATURES = {
  sqlite: ['SQLite format 3\0'],
  gzip: ['\x1f\x8b'],
  zstd: ['\x28\xb5\x2f\xfd'],
  utf16: ['\xff\xfe', '\xfe\xff'],
  archive: ['PK\x03\x04', 'BZh', '\xfd7zXZ'],
};
const HEAD_BYTES = 16;

type Kind = keyof typeof SIGNATURES | 'text';

const COMPRESSED_TWICE = 'it is compressed twice. Unpack it once.';
const REFUSALS: Record<Exclude<Kind, 'text'>, string> = {
  sqlite: 'a SQLite database can be read only as a file of its own, not piped or compressed.',
  gzip: COMPRESSED_TWICE,
  zstd: COMPRESSED_TWICE,
  utf16: 'it is UTF-16 text. Save it as UTF-8.',
  archive: `it is an archive or is compressed, and not with gzip or zstd. Unpack it first. ${WHAT_WE_READ}`,
};

async function kindOf(bytes: Lookahead): Promise<Kind> {
  const start = (await bytes.head(HEAD_BYTES)).toString('latin1', 0, HEAD_BYTES);
  const found = Object.entries(SIGNATURES).find(([, marks]) => marks.some((mark) => start.startsWith(mark)));
  return (found?.[0] ?? 'text') as Kind;
}

async function unpacked(packed: Lookahead): Promise<Lookahead> {
  const kind = await kindOf(packed);
  if (kind !== 'gzip' && kind !== 'zstd') return packed;
  // A failure of the pipeline reaches whoever reads its last stream.
  return new Lookahead(pipeline(packed.read(), kind === 'gzip' ? createGunzip() : createZstdDecompress(), () => {}));
}

/** An open file or pipe. */
export interface Input {
  /** Only `text` can be read on from an offset. */
  form: 'text' | 'compressed' | 'piped' | 'sqlite';
  /** Unpacked. */
  bytes: Lookahead;
  /** How much is read, where the size is known. */
  fraction(): number | undefined;
  close(): Promise<void>;
}

/** Tells the form by the first bytes. `-` is standard input. */
export async function openInput(path: string, signal?: AbortSignal, chunkBytes = CHUNK_BYTES): Promise<Input> {
  const stats = path === '-' ? undefined : await stat(path);
  if (stats?.isDirectory()) throw new ForeignFile('it is a folder. Name a file.');
  const file = stats && createReadStream(path, { highWaterMark: chunkBytes });
  const stream = file ?? process.stdin;
  if (signal) addAbortSignal(signal, stream);
  const size = stats?.isFile() ? stats.size : undefined;
  const close = async (): Promise<void> => {
    // A pipe's descriptor does not close while a read waits on it.
    if (file && size !== undefined) await new Promise((closed) => file.close(closed));
    else stream.destroy();
  };
  try {
    const packed = new Lookahead(stream);
    const bytes = await unpacked(packed);
    const kind = await kindOf(bytes);
    const textForm = size === undefined ? 'piped' : bytes === packed ? 'text' : 'compressed';
    const form = kind === 'sqlite' && textForm === 'text' ? kind : textForm;
    if (kind !== 'text' && form !== 'sqlite') throw new ForeignFile(REFUSALS[kind]);
    return { form, bytes, fraction: () => (file && size ? file.bytesRead / size : undefined), close };
  } catch (error) {
    await close();
    throw error;
  }
}
