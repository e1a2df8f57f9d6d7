import type { IncomingMessage } from 'node:http';
import { setImmediate } from 'node:timers/promises';
import { createGunzip } from 'node:zlib';
import { LIMITS } from '../model/limits.ts';
import { MAX_VALUES, type ReserveValues, TOO_MANY_VALUES } from '../sources/json/size.ts';
import { type JsonText, splitJson } from '../sources/json/split.ts';
import type { Admission } from './admission.ts';
import type { Exchange } from './exchange.ts';
import { Refusal, unavailable } from './refusal.ts';

const CONFINED_BODY_BYTES = 2 ** 20;
/** An upload with no byte for so long gives way to one that needs its room, and is ended anyway. */
export const STALLED_MS = { givesWay: 1000, ends: 30_000 };

const cutShort = (): Refusal => new Refusal(400, 'MALFORMED', 'The body is cut short.');

export interface Body {
  /** Their memory is freed when the request is done with the body. */
  chunks: Buffer[];
  bytes: number;
  /** Takes the most values that the request will hold at one time. */
  reserve: ReserveValues;
}

/** Left to the garbage collector, a few large bodies bring on a full collection. */
function free(chunks: Buffer[]): void {
  for (const { buffer, length } of chunks.splice(0))
    if (buffer.byteLength === length) (buffer as ArrayBuffer).transfer(0);
}

/** The body in one piece, which takes the place of its chunks. */
export function wholeOf({ chunks }: Body): Buffer {
  const whole = Buffer.concat(chunks);
  free(chunks);
  chunks.push(whole);
  return whole;
}

/** The body's JSON values. Other requests get a turn between chunks, even those of nothing but blank lines. */
export async function* jsonTextsOf({ chunks }: Body): AsyncGenerator<JsonText[]> {
  let yielded = 0;
  for await (const texts of splitJson(chunks)) {
    yield texts;
    if (++yielded < chunks.length) await setImmediate();
  }
}

function isGzipped(request: IncomingMessage): boolean {
  const encoding = (request.headers['content-encoding'] ?? 'identity').toLowerCase();
  if (encoding === 'gzip' || encoding === 'identity') return encoding === 'gzip';
  throw new Refusal(415, 'UNSUPPORTED_MEDIA_TYPE', 'The Content-Encoding must be gzip, or absent.');
}

/** Reads a whole body within the limits, and counts it against the shared allowances until `use` is done with it. */
export async function withBody<Result>(
  { request, project, grant }: Exchange,
  admission: Admission,
  use: (body: Body) => Promise<Result>,
): Promise<Result> {
  const maxBytes = grant.only.length > 0 ? CONFINED_BODY_BYTES : LIMITS.bodyBytes;
  const tooLarge = (): Refusal =>
    new Refusal(
      413,
      'TOO_LARGE',
      `The request body is over the limit of ${maxBytes / 2 ** 20} MiB after decompression.`,
    );
  if (Number(request.headers['content-length']) > maxBytes) throw tooLarge();
  if (request.destroyed) throw cutShort();
  const gunzip = isGzipped(request) ? createGunzip({ chunkSize: 64 * 1024 }) : undefined;
  const source = gunzip ? request.pipe(gunzip) : request;
  const chunks: Buffer[] = [];
  let [bytes, lastChunkAt] = [0, 0];
  let stop = (_error: unknown): void => {};
  const stalled = setTimeout(() => {
    stop(new Refusal(408, 'STALLED', `No part of the body came for ${STALLED_MS.ends / 1000} seconds.`));
  }, STALLED_MS.ends);
  const heldValues = admission.parsedValues.share(project.name);
  const heldBytes = admission.bodyBytes.share(project.name, () => {
    if (request.complete || performance.now() - lastChunkAt < STALLED_MS.givesWay) return;
    heldBytes.release();
    stop(unavailable('The body stalled, and another needed its room.'));
  });

  const reserve: ReserveValues = (count) => {
    if (count > MAX_VALUES) throw new Refusal(413, 'TOO_LARGE', `The request body has ${TOO_MANY_VALUES}.`);
    heldValues.growTo(count);
  };

  const take = (chunk: Buffer): void => {
    bytes += chunk.length;
    lastChunkAt = performance.now();
    stalled.refresh();
    if (Math.max(bytes, gunzip?.bytesWritten ?? 0) > maxBytes) throw tooLarge();
    heldBytes.growTo(bytes);
    chunks.push(chunk);
  };

  try {
    await new Promise<void>((resolve, reject) => {
      // The request is left open on a refusal, since destroying it would take the answer with it.
      stop = (error) => {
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
      request.on('error', () => stop(cutShort()));
    }).finally(() => clearTimeout(stalled));
    return await use({ chunks, bytes, reserve });
  } finally {
    free(chunks);
    heldBytes.release();
    heldValues.release();
  }
}

/** As `withBody`, for a request that then takes one of the places for writes. */
export const writeWithBody = <Result>(
  exchange: Exchange,
  admission: Admission,
  write: (body: Body) => Promise<Result>,
): Promise<Result> =>
  withBody(exchange, admission, (body) => admission.write(exchange.project.name, () => write(body)));
