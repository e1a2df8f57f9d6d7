import { LIMITS } from '../ledger/limits.js';
import { unavailable } from './refusal.js';

const MAX_WRITES = 64;
const MAX_BODY_BYTES_HELD = 2 * LIMITS.bodyBytes;

/** Bounds what all requests together may hold, so that a slow database gets 503s and not a growing queue. */
export class Admission {
  #writes = 0;
  #bodyBytes = 0;

  async write<Result>(work: () => Promise<Result>): Promise<Result> {
    if (this.#writes >= MAX_WRITES) throw unavailable(`${MAX_WRITES} writes are already waiting for the database.`);
    this.#writes++;
    try {
      return await work();
    } finally {
      this.#writes--;
    }
  }

  holdBytes(bytes: number): void {
    if (this.#bodyBytes + bytes > MAX_BODY_BYTES_HELD) throw unavailable('Too many large requests are in progress.');
    this.#bodyBytes += bytes;
  }

  releaseBytes(bytes: number): void {
    this.#bodyBytes -= bytes;
  }
}
