import { setTimeout } from 'node:timers/promises';

export interface Job {
  /** Asks for a run soon. */
  wake(): void;
  /** Resolves when a run in progress has ended. */
  stop(): Promise<void>;
}

export interface Schedule {
  /** Until the first run, unless it is woken. */
  firstMs?: number;
  /** From the end of one run to the next, unless it is woken. */
  everyMs(): number;
  /** The rest before a run, given how long the last one took. */
  restMs(tookMs: number): number;
}

export function repeat(
  run: (stopped: AbortSignal) => Promise<void>,
  { firstMs = 0, everyMs, restMs }: Schedule,
  onError: (error: unknown) => void,
): Job {
  const stopped = new AbortController();
  let woken = new AbortController();
  const wait = (millis: number, { signal }: AbortController): Promise<void> =>
    setTimeout(millis, undefined, { signal, ref: false }).catch(() => {});

  async function loop(): Promise<void> {
    await wait(firstMs, woken);
    for (let tookMs = 0; ;) {
      await wait(restMs(tookMs), stopped);
      if (stopped.signal.aborted) return;
      woken = new AbortController();
      const startedAt = performance.now();
      await run(stopped.signal).catch(onError);
      tookMs = performance.now() - startedAt;
      await wait(everyMs(), woken);
    }
  }

  const ended = loop();
  return {
    wake: () => woken.abort(),
    stop() {
      stopped.abort();
      woken.abort();
      return ended;
    },
  };
}
