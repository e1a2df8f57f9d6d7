import type { JsonObject } from '../../model/fields.ts';
import { MAX_VALUES, measureJson } from './size.ts';

/** Null stands for a line that is no JSON object, or is too large to parse. */
export interface ObjectLine {
  line: number;
  value: JsonObject | null;
}

// An image of 30 MB may be in its line twice.
const MAX_LINE_BYTES = 128 * 2 ** 20;
const MAX_JOINED = 16;
const NEWLINE = 10;

/** Of trimmed text. There is no limit on depth, since a transcript's readers look only at its top levels. */
export function parseObject(text: string): JsonObject | null {
  if (!text.startsWith('{') || !text.endsWith('}')) return null;
  if (text.length > MAX_VALUES && measureJson(text).values > MAX_VALUES) return null;
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

// Inside a string the quote would be escaped.
const BETWEEN_OBJECTS = /(?<=\})(?=\{"\w)/;

/** A writer that appends to a file with no last newline leaves two whole objects in one line. */
function parseLine(text: string): (JsonObject | null)[] {
  const value = parseObject(text);
  if (value) return [value];
  const joined = text.split(BETWEEN_OBJECTS, MAX_JOINED + 1);
  const values = joined.length > 1 && joined.length <= MAX_JOINED ? joined.map(parseObject) : [null];
  return values.includes(null) ? [null] : values;
}

/** Parses JSON Lines and nothing else, so that a damaged line costs no other. It can stop at a line and go on later. */
export class ObjectLines {
  /** Where the first line that is not yet given starts. */
  offset = 0;
  #line = 1;
  #pieces: Buffer[] = [];
  #length = 0;

  /** Once its lines are taken, the chunk may be written over. */
  *push(chunk: Buffer): Generator<ObjectLine> {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      this.#gather(chunk.subarray(start, end));
      start = end + 1;
      this.offset += this.#length + 1;
      const line = this.#line++;
      for (const value of this.#parse()) yield { line, value };
    }
    if (start < chunk.length) this.#gather(Buffer.from(chunk.subarray(start)));
  }

  /** There are no more bytes for now. A whole object needs no newline; anything else is to be pushed again. */
  *pause(): Generator<ObjectLine> {
    const length = this.#length;
    const values = this.#parse();
    if (!values[0]) return;
    this.offset += length;
    for (const value of values) yield { line: this.#line, value };
  }

  #gather(piece: Buffer): void {
    this.#length += piece.length;
    if (this.#length > MAX_LINE_BYTES) this.#pieces = [];
    else this.#pieces.push(piece);
  }

  #parse(): (JsonObject | null)[] {
    const isTooLong = this.#length > MAX_LINE_BYTES;
    // Trimming also drops the carriage return of CRLF, and a byte-order mark.
    const text = (this.#pieces.length === 1 ? (this.#pieces[0] as Buffer) : Buffer.concat(this.#pieces))
      .toString()
      .trim();
    this.#pieces = [];
    this.#length = 0;
    if (isTooLong) return [null];
    return text === '' ? [] : parseLine(text);
  }
}
