// PGlite computes on the thread that calls it, so it gets one of its own and speaks PostgreSQL's wire protocol to it.
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { PGlite } from '@electric-sql/pglite';
import { openDurably } from './durable.js';
import { emptyCluster } from './empty-cluster.js';

const port = parentPort as MessagePort;
const path = workerData as string | undefined;
const pglite = path === undefined ? await PGlite.create({ loadDataDir: emptyCluster() }) : await openDurably(path);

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
  queue = queue.then(() => take(message));
});
port.postMessage('ready');
