// Whoever looks ahead usually needs one line, and should not pay for decoding a whole chunk.
export const PEEK_BYTES = 16 * 1024;

/** Bytes whose start can be looked at any number of times before they are read, also from a pipe. */
export class Lookahead {
  readonly #source: AsyncIterator<Buffer>;
  readonly #held: Buffer[] = [];

  constructor(bytes: AsyncIterable<Buffer>) {
    this.#source = bytes[Symbol.asyncIterator]();
  }

  /** From the start, until at least `limit` bytes are given. */
  async *peek(limit: number): AsyncGenerator<Buffer> {
    for (let [index, given] = [0, 0]; index < this.#held.length || (await this.#holdMore()); index++) {
      const chunk = this.#held[index] as Buffer;
      for (let at = 0; at < chunk.length; at += PEEK_BYTES) {
        const piece = chunk.subarray(at, at + PEEK_BYTES);
        yield piece;
        given += piece.length;
        if (given >= limit) return;
      }
    }
  }

  /** At least `length` bytes, where there are so many. */
  async head(length: number): Promise<Buffer> {
    const pieces: Buffer[] = [];
    for await (const piece of this.peek(length)) pieces.push(piece);
    return Buffer.concat(pieces);
  }

  /** All of them, once. */
  async *read(): AsyncGenerator<Buffer> {
    while (this.#held.length > 0 || (await this.#holdMore())) yield this.#held.shift() as Buffer;
  }

  async #holdMore(): Promise<boolean> {
    const { done, value } = await this.#source.next();
    if (!done) this.#held.push(value);
    return !done;
  }
}
