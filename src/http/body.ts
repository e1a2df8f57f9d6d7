import type { IncomingMessage } from 'node:http';
import { createGunzip } from 'node:zlib';
import { LIMITS } from '../ledger/limits.js';
import type { Admission } from './admission.js';
import { Refusal } from './refusal.js';

const tooLarge = (): Refusal =>
  new Refusal(
    413,
    'TOO_LARGE',
    `The request body is over the limit of ${LIMITS.bodyBytes / 2 ** 20} MiB after decompression.`,
  );

// Small requests stay outside the shared allowance, so that large uploads cannot shut out queries.
const FREE_BYTES = 16 * 1024;

function isGzipped(request: IncomingMessage): boolean {
  const encoding = (request.headers['content-encoding'] ?? 'identity').toLowerCase();
  if (encoding === 'gzip' || encoding === 'identity') return encoding === 'gzip';
  throw new Refusal(415, 'UNSUPPORTED_MEDIA_TYPE', 'The Content-Encoding must be gzip, or absent.');
}

/** Reads a whole body within the limits, and counts it against the shared allowance until `use` is done with it. */
export async function withBody<Result>(
  request: IncomingMessage,
  admission: Admission,
  use: (chunks: Buffer[]) => Promise<Result>,
): Promise<Result> {
  if (Number(request.headers['content-length']) > LIMITS.bodyBytes) throw tooLarge();
  const gunzip = isGzipped(request) ? createGunzip({ chunkSize: 64 * 1024 }) : undefined;
  const source = gunzip ? request.pipe(gunzip) : request;
  const chunks: Buffer[] = [];
  let bytes = 0;
  let held = 0;

  const take = (chunk: Buffer): void => {
    bytes += chunk.length;
    if (Math.max(bytes, gunzip?.bytesWritten ?? 0) > LIMITS.bodyBytes) throw tooLarge();
    if (bytes > FREE_BYTES) {
      admission.holdBytes(bytes - held);
      held = bytes;
    }
    chunks.push(chunk);
  };

  try {
    await new Promise<void>((resolve, reject) => {
      // The request is left open on a refusal, since destroying it would take the answer with it.
      const stop = (error: unknown): void => {
        source.removeAllListeners('data');
        request.unpipe();
        gunzip?.destroy();
        reject(error);
      };
      source.on('end', resolve).on('data', (chunk: Buffer) => {
        try {
          take(chunk);
        } catch (error) {
          stop(error);
        }
      });
      gunzip?.on('error', () => stop(new Refusal(400, 'MALFORMED', 'The body is not valid gzip, or is cut short.')));
      request.on('error', () => stop(new Refusal(400, 'MALFORMED', 'The body is cut short.')));
    });
    return await use(chunks);
  } finally {
    admission.releaseBytes(held);
  }
}
