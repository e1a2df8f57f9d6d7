// A project's background work. Each job takes the locks that any writer does, so several servers may run it at once.
import type { Instant } from '../model/instant.ts';
import { now } from '../model/instant.ts';
import { HOUR_MS } from '../model/periods.ts';
import { projectPending } from '../write/catch-up.ts';
import { dropHiddenTraces, sweep } from '../write/erase.ts';
import type { Project } from '../write/project.ts';
import { rollUp, shrinkDeltas } from '../write/roll-up.ts';
import { type Job, repeat, type Schedule } from './repeat.ts';

const HIDDEN_TRACE_LIFE = BigInt(24 * HOUR_MS) * 1000n;
const LONGEST_MERGE_REST_MS = 4000;

export interface Jobs {
  stop(): Promise<void>;
}

export async function tidy(project: Project, at: Instant = now()): Promise<void> {
  await dropHiddenTraces(project, at - HIDDEN_TRACE_LIFE);
  await sweep(project);
}

/** Also has the project's writers wake them. Each looks by itself too, for what another process has left. */
export function startJobs(project: Project, onError: (job: string, error: unknown) => void, idleMs = () => 0): Jobs {
  const everyMs = (): number => Math.max(4000, idleMs());
  const start = (name: string, run: (stopped: AbortSignal) => Promise<void>, schedule: Schedule): Job =>
    repeat(run, { ...schedule, firstMs: idleMs() }, (error) => onError(name, error));
  // A growing turn is projected whole each time, so this one leaves most of the time to requests.
  const catchingUp = start('catch up', () => projectPending(project), {
    everyMs,
    restMs: (tookMs) => Math.max(1000, 2 * tookMs),
  });
  const merge = async (stopped: AbortSignal): Promise<void> => {
    await rollUp(project, stopped);
    if (!stopped.aborted) await shrinkDeltas(project);
  };
  // Under heavy writing it lets more gather: a merge rewrites a day's and a month's sums however little it adds to them.
  const rollingUp = start('roll up', merge, {
    everyMs,
    restMs: (tookMs) => Math.min(Math.max(1000, 5 * tookMs), LONGEST_MERGE_REST_MS),
  });
  const tidying = start('tidy', () => tidy(project), { everyMs: () => HOUR_MS, restMs: () => 0 });
  project.onPending = catchingUp.wake;
  project.onWritten = rollingUp.wake;
  return {
    stop: async () => void (await Promise.all([catchingUp, rollingUp, tidying].map((job) => job.stop()))),
  };
}
