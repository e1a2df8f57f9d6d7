import type { JsonObject } from '../../model/fields.ts';
import { LIMITS } from '../../model/limits.ts';
import { ObjectLines, parseObject } from '../json/object-lines.ts';
import { splitJson } from '../json/split.ts';
import type { TranscriptSource } from '../transcript.ts';
import { TRANSCRIPT_SOURCES } from '../transcripts.ts';
import type { Lookahead } from './lookahead.ts';

export interface TranscriptKind {
  source: TranscriptSource;
  /** An array, or indented as `jq` leaves it. The tools themselves write one object a line. */
  isReformatted: boolean;
  isCompressed?: boolean;
}

/** So many values, or bytes, with nothing of ours among them settle that a file is of another kind. */
export const VALUES_TO_TELL = 10_000;
const BYTES_TO_TELL = LIMITS.bodyBytes * 1.5;

export const transcriptSourceOf = (value: JsonObject | null): TranscriptSource | undefined =>
  value ? TRANSCRIPT_SOURCES.find((source) => source.recognises(value)) : undefined;

// A crash can leave zeros in a text file too.
const isBinary = (head: Buffer): boolean => head.includes(0) && !/(^|\n)\{"/.test(head.toString('latin1'));

/**
 * A damaged first line can pass for the start of an array, which would swallow the lines after it. Of a real array
 * only the last line can be a whole object, so `enough` is 2 where the file does read as one.
 */
async function identifyByLines(bytes: Lookahead, enough: 1 | 2): Promise<TranscriptKind | undefined> {
  const lines = new ObjectLines();
  let found = 0;
  for await (const chunk of bytes.peek(BYTES_TO_TELL)) {
    for (const { value, line } of lines.push(chunk)) {
      const source = transcriptSourceOf(value);
      if (source && ++found === enough) return { source, isReformatted: false };
      if (line >= VALUES_TO_TELL) return undefined;
    }
  }
  return undefined;
}

/** Tells a transcript from a file of records by the first value that is either, and reads no further. */
export async function identify(
  bytes: Lookahead,
  isRecord: (value: JsonObject) => boolean,
): Promise<TranscriptKind | 'records' | undefined> {
  if (isBinary(await bytes.head(1))) return undefined;
  let seen = 0;
  for await (const texts of splitJson(bytes.peek(BYTES_TO_TELL))) {
    for (const { text, item } of texts) {
      const value = text === null ? null : parseObject(text);
      const source = transcriptSourceOf(value);
      if (source && item !== undefined) return (await identifyByLines(bytes, 2)) ?? { source, isReformatted: true };
      if (source) return { source, isReformatted: text?.includes('\n') === true };
      if (value && isRecord(value)) return 'records';
    }
    seen += texts.length;
    if (seen >= VALUES_TO_TELL) break;
  }
  return identifyByLines(bytes, 1);
}
