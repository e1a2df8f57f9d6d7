import { Decompress } from 'fzstd';
import { UnreadableFile } from './file-chunk.js';

// All that one push unpacks is held at once.
const PUSH_BYTES = 4096;

/** Node's own zlib reads zstd only from version 22.15. */
export async function* unpackZstd(bytes: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  const blocks: Buffer[] = [];
  const stream = new Decompress((block) => blocks.push(Buffer.from(block.buffer, block.byteOffset, block.length)));
  function* push(piece: Uint8Array, isLast: boolean): Generator<Buffer> {
    try {
      stream.push(piece, isLast);
    } catch (error) {
      throw new UnreadableFile(`its zstd data is damaged or cut short (${(error as Error).message}).`);
    } finally {
      yield* blocks.splice(0);
    }
  }
  for await (const chunk of bytes)
    for (let at = 0; at < chunk.length; at += PUSH_BYTES) yield* push(chunk.subarray(at, at + PUSH_BYTES), false);
  yield* push(new Uint8Array(), true);
}
