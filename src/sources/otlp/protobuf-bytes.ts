// Most of an export is text that is never kept, and the rest is the same few names again and again.

const LONGEST_SHARED = 64;
const SLOTS = 2048;
const shared: string[] = new Array(SLOTS).fill('');

/** Decoding a short text costs more than finding it again, and a string that is reused keeps its hash. */
export function textAt(buffer: Buffer, start: number, end: number): string {
  const length = end - start;
  if (length > LONGEST_SHARED) return buffer.toString('utf8', start, end);
  let hash = length;
  for (let at = end - 1; at >= start; at -= 3) hash = (Math.imul(hash, 31) + (buffer[at] as number)) | 0;
  const slot = hash & (SLOTS - 1);
  const known = shared[slot] as string;
  let same = 0;
  if (known.length === length) while (same < length && known.charCodeAt(same) === buffer[start + same]) same++;
  if (same === length && known.length === length) return known;

  const text = buffer.toString('utf8', start, end);
  // Only in ASCII is each byte a character.
  if (Buffer.byteLength(text) === text.length) shared[slot] = text;
  return text;
}

/** Part of a protobuf body, which is decoded only if it is asked for. */
export class Bytes {
  readonly #buffer: Buffer;
  readonly #start: number;
  readonly length: number;

  constructor(buffer: Buffer, start: number, end: number) {
    this.#buffer = buffer;
    this.#start = start;
    this.length = end - start;
  }

  text(): string {
    return textAt(this.#buffer, this.#start, this.#start + this.length);
  }

  hex(): string {
    return this.#buffer.toString('hex', this.#start, this.#start + this.length);
  }
}
