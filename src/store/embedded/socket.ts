import { Duplex } from 'node:stream';
import type { Worker } from 'node:worker_threads';

/** What `pg` needs of a socket, leading to the worker. Both stores then share one driver. */
export class WorkerSocket extends Duplex {
  readonly #worker: Worker;
  readonly #receive = (reply: unknown): void => {
    if (reply instanceof Uint8Array) this.push(Buffer.from(reply.buffer, reply.byteOffset, reply.byteLength));
  };
  readonly #lose = (): void => void this.destroy(new Error('the embedded store has stopped'));

  constructor(worker: Worker) {
    super();
    this.#worker = worker.on('message', this.#receive).on('exit', this.#lose);
  }

  setNoDelay(): void {}
  ref(): void {}
  unref(): void {}

  connect(): void {
    process.nextTick(() => (this.#worker.threadId < 0 ? this.#lose() : this.emit('connect')));
  }

  override _read(): void {}

  // `pg` corks the messages of one statement, so PGlite gets them in one piece, as it must.
  override _writev(chunks: { chunk: Buffer }[], done: () => void): void {
    const request = new Uint8Array(chunks.reduce((bytes, { chunk }) => bytes + chunk.length, 0));
    chunks.reduce((offset, { chunk }) => offset + chunk.copy(request, offset), 0);
    this.#worker.postMessage(request, [request.buffer]);
    done();
  }

  override _final(done: () => void): void {
    done();
    this.destroy();
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    this.#worker.off('message', this.#receive).off('exit', this.#lose);
    done(error);
  }
}
