import { getSystemErrorMap } from 'node:util';
import type { JsonText } from '../json/split.ts';
import type { TranscriptRecord } from '../transcript.ts';

/** The next records of a file. */
export interface FileChunk {
  texts: JsonText[];
  /** Of a transcript, in place of texts. */
  records?: Iterable<TranscriptRecord>;
  /** The numbers of a transcript's lines that are no JSON object. */
  damagedLines?: number[];
  /** In a database. A piece's `line` is then its rowid. */
  table?: string;
  /** How much of the file is read, where its size is known. */
  fraction?: number | undefined;
  /** A followed file has nothing more for now. */
  caughtUp?: boolean;
}

export interface ReadOptions {
  follow?: boolean;
  /** Reading throws when it aborts, so that no half-read line passes for a last one. */
  signal?: AbortSignal;
}

/** The file as a whole, or the rest of it, cannot be read. */
export class UnreadableFile extends Error {}

/** It is none of our formats, as opposed to a faulty file in one of them. */
export class ForeignFile extends UnreadableFile {}

/** Nothing is at the path, or a link there leads nowhere. */
export function hasVanished(error: unknown): boolean {
  const { code, cause } = error as NodeJS.ErrnoException;
  return cause ? hasVanished(cause) : code === 'ENOENT' || code === 'ENOTDIR' || code === 'ELOOP';
}

export function causeOf(error: unknown): string {
  const { code = '', errno = 0, message } = error as NodeJS.ErrnoException;
  if (/^(Z|ZSTD)_/.test(code)) return `its compressed data is damaged or cut short (${message}).`;
  return `${getSystemErrorMap().get(errno)?.[1] ?? message}.`;
}

export const asUnreadable = (error: unknown): UnreadableFile =>
  error instanceof UnreadableFile ? error : new UnreadableFile(causeOf(error), { cause: error });

export const WHAT_WE_READ =
  "turnledger reads Claude Code's and Codex's transcripts, receipts, runtime events, model call attempts, and OTLP's or Jaeger's traces as JSON Lines or JSON arrays (UTF-8, plain, gzip or zstd), Inferrail's receipts.db and Maka's runtime.sqlite.";

export const POLL_MS = 250;
export const CHUNK_BYTES = 256 * 1024;
