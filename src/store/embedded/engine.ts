// Does for PGlite what PostgreSQL's first process does for its others: when one dies, the next recovers from the log.
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { StoreError } from '../errors.ts';
import { describeFullDisk, hasRoom } from './disk.ts';
import type { Notice, WorkerData } from './worker.ts';

const POLL_MS = 250;
const LONGEST_REST_MS = 8000;
const FULL_DISK_TOLD_EVERY_MS = 60_000;

export interface Engine {
  /** The last one that was ready, which may have stopped since. */
  worker(): Worker;
  isWell(): boolean;
  close(): Promise<void>;
}

interface Run {
  worker: Worker;
  /** False if it stopped first. */
  isReady: Promise<boolean>;
  /** Resolves to the cause. */
  stopped: Promise<string>;
}

function launch(workerData: WorkerData, onDiskFull: () => void): Run {
  const worker = new Worker(createRequire(import.meta.url).resolve('#embedded-worker'), { workerData });
  let cause: string | undefined;
  worker.on('error', (error: Error) => {
    cause ??= error.message;
  });
  const stopped = new Promise<string>((done) => worker.once('exit', () => done(cause ?? 'its thread ended')));
  const isReady = new Promise<boolean>((done) => {
    stopped.then(() => done(false));
    worker.on('message', (message: Notice | Uint8Array) => {
      if (message === 'ready') done(true);
      else if (message === 'disk full') onDiskFull();
      else if ('stoppedBy' in message) cause = message.stoppedBy;
    });
  });
  return { worker, isReady, stopped };
}

async function launchFirst(folder: string | undefined, workerData: WorkerData, onDiskFull: () => void): Promise<Run> {
  let isStarting = true;
  let fullDisk: string | undefined;
  const run = launch(workerData, () => {
    if (isStarting) fullDisk ??= describeFullDisk(folder as string);
    else onDiskFull();
  });
  if (!(await run.isReady)) {
    if (fullDisk) throw new StoreError(`Cannot open the store. ${fullDisk} Free some space, and try again.`);
    throw new StoreError(`Cannot open the store in ${folder ?? 'memory'}: ${await run.stopped}.`);
  }
  isStarting = false;
  return run;
}

/** Runs PGlite in `folder`, or in memory without one. `onError` hears of each stop, and of a full disk. */
export async function startEngine(folder: string | undefined, onError: (error: unknown) => void): Promise<Engine> {
  const path = folder && resolve(folder, 'postgres');
  const closing = new AbortController();
  const tell = (message: string): void => onError(new StoreError(message));
  const rest = (ms: number): Promise<void> => setTimeout(ms, undefined, { signal: closing.signal }).catch(() => {});

  let wasFull = false;
  let toldFullAt = Number.NEGATIVE_INFINITY;
  const isFull = (): boolean => {
    wasFull &&= !hasRoom(folder as string);
    return wasFull;
  };
  function onDiskFull(): void {
    if (!wasFull || performance.now() - toldFullAt > FULL_DISK_TOLD_EVERY_MS) {
      tell(`${describeFullDisk(folder as string)} Free some space, and the store goes on by itself.`);
      toldFullAt = performance.now();
    }
    wasFull = true;
  }

  let run = await launchFirst(folder, { path, mayCreate: true }, onDiskFull);
  let ready = run.worker;

  async function reopen(): Promise<void> {
    for (let restMs = POLL_MS; ; restMs = Math.min(2 * restMs, LONGEST_REST_MS)) {
      await rest(restMs);
      while (isFull() && !closing.signal.aborted) await rest(POLL_MS);
      if (closing.signal.aborted) return;
      // If the files have gone, an empty store must not stand in for them.
      run = launch({ path, mayCreate: false }, onDiskFull);
      if (await run.isReady) break;
      if (!closing.signal.aborted) tell(`Cannot open the store in ${folder} again yet: ${await run.stopped}.`);
    }
    ready = run.worker;
  }

  async function supervise(): Promise<void> {
    for (let cause = await run.stopped; !closing.signal.aborted; cause = await run.stopped) {
      if (!path) return tell(`The store in memory has stopped, and its records are gone: ${cause}. Start again.`);
      tell(`The store in ${folder} has stopped, and will be opened again: ${cause}.`);
      await reopen();
    }
  }

  const supervised = supervise();
  return {
    worker: () => ready,
    isWell: () => !isFull() && ready.threadId >= 0,
    async close() {
      closing.abort();
      // A recovery that is cut off starts over the next time.
      if (run.worker === ready) ready.postMessage('close');
      else await run.worker.terminate();
      await supervised;
    },
  };
}
