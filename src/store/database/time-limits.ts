export interface TimeLimits {
  /** To wait for a connection of a pool, and again to open one. */
  connectMs: number;
  /** The same for the health connection, and again for its answer. */
  healthMs: number;
  lockMs: number;
  /** Unless the database has a limit of its own for our role. */
  statementMs: number;
  /** Must outlast the longest that a server computes inside a transaction. */
  idleTransactionMs: number;
  /** To wait for an answer that the database is not working on. */
  silenceMs: number;
}

export const TIME_LIMITS: TimeLimits = {
  connectMs: 15_000,
  healthMs: 2000,
  lockMs: 30_000,
  statementMs: 300_000,
  idleTransactionMs: 60_000,
  silenceMs: 10_000,
};

const STEPS = 20;

/**
 * Returns what calls it off. After the event loop was blocked, a plain timer would fire before the answer that came
 * meanwhile is read. Here a block counts as one step, however long it was.
 */
export function afterListeningFor(millis: number, action: () => void): () => void {
  let steps = 0;
  const timer = setInterval(() => {
    if (++steps < STEPS) return;
    clearInterval(timer);
    action();
  }, millis / STEPS);
  return () => clearInterval(timer);
}
