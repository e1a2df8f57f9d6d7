// PGlite computes on the thread that calls it, so it gets one of its own and speaks PostgreSQL's wire protocol to it.
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { PGlite } from '@electric-sql/pglite';
import { isDiskFull } from './disk.ts';
import { openDurably } from './durable.ts';
import { emptyCluster } from './empty-cluster.ts';

export interface WorkerData {
  /** Undefined is in memory. */
  path: string | undefined;
  mayCreate: boolean;
}

/** What the worker sends beside the bytes of its replies. */
export type Notice = 'ready' | 'disk full' | { stoppedBy: string };

const port = parentPort as MessagePort;
const { path, mayCreate } = workerData as WorkerData;
const notify = (notice: Notice): void => port.postMessage(notice);

let lastWords: string | undefined;
function onStderr(line: string): boolean {
  lastWords ??= /^[^\t]*?\] ((?:PANIC|FATAL): .*)/.exec(line)?.[1]?.replace(/ +/, ' ');
  return true;
}

function stop(error: unknown): never {
  if (isDiskFull(error)) notify('disk full');
  notify({
    stoppedBy: lastWords ?? (error as Error).message ?? `file error ${(error as NodeJS.ErrnoException).errno}`,
  });
  // This ends the thread alone, and nothing can catch it.
  process.exit(1);
}

const pglite = await (path === undefined
  ? PGlite.create({ loadDataDir: emptyCluster(), onStderr })
  : openDurably(path, mayCreate, { onStderr, onDiskFull: () => notify('disk full') })
).catch(stop);

// PGlite swallows whatever PostgreSQL throws, and carries on after a PANIC with its memory in any state.
const STATEMENT_FAILED = 100;
const step = pglite.Module._PostgresMainLoopOnce;
pglite.Module._PostgresMainLoopOnce = () => {
  try {
    step();
  } catch (error) {
    if ((error as { status?: number }).status !== STATEMENT_FAILED) stop(error);
    throw error;
  }
};

const FLUSH_BYTES = 256 * 1024;

async function answer(request: Uint8Array): Promise<void> {
  let pieces: Uint8Array[] = [];
  let bytes = 0;
  const flush = (): void => {
    const reply = new Uint8Array(bytes);
    pieces.reduce((offset, piece) => {
      reply.set(piece, offset);
      return offset + piece.length;
    }, 0);
    if (bytes > 0) port.postMessage(reply, [reply.buffer]);
    pieces = [];
    bytes = 0;
  };
  const onRawData = (data: Uint8Array): void => {
    pieces.push(data.slice());
    bytes += data.length;
    if (bytes > FLUSH_BYTES) flush();
  };
  await pglite.execProtocolRawStream(request, { syncToFs: false, onRawData });
  flush();
}

async function take(message: Uint8Array | 'close'): Promise<void> {
  if (message !== 'close') return answer(message);
  await pglite.close();
  port.close();
}

// A statement may arrive before the last is answered.
let queue = Promise.resolve();
port.on('message', (message) => {
  queue = queue.then(() => take(message)).catch(stop);
});
notify('ready');
