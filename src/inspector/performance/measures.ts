import { count, duration, percentage } from '../../display/units.ts';
import type { ToolRowsFragment } from './documents.generated.ts';

/** The documents give a model's requests the names of a tool's calls, so that one table serves both. */
export type Report = ToolRowsFragment;
export type Use = Report['groups']['nodes'][number]['use'];

export interface Measure {
  label: string;
  tone: string;
  /** Whether two periods hold enough for a rise to be called worse, and a fall better. */
  canJudge(now: Use, before: Use): boolean;
  /** Undefined where nothing was measured. */
  of(use: Use): number | undefined;
  text(value: number): string;
}

const bothHave = (calls: number) => (now: Use, before: Use) => Math.min(now.calls, before.calls) >= calls;

export const CALLS: Measure = {
  label: 'Calls',
  tone: 'series-2',
  canJudge: () => false,
  of: (use) => use.calls,
  text: count,
};

export const FAILURE_RATE: Measure = {
  label: 'Failure rate',
  tone: 'series-failed',
  canJudge: (now, before) => bothHave(20)(now, before) && Math.max(now.failedCalls, before.failedCalls) >= 5,
  of: ({ calls, failedCalls }) => (calls > 0 ? (100 * failedCalls) / calls : undefined),
  text: percentage,
};

export const MEDIAN: Measure = {
  label: 'Median time',
  tone: 'series-1',
  canJudge: bothHave(20),
  of: (use) => use.duration?.p50,
  text: duration,
};

export const SLOW: Measure = {
  ...MEDIAN,
  label: '95th percentile',
  tone: 'series-pale',
  canJudge: bothHave(100),
  of: (use) => use.duration?.p95,
};

export function readingOf(measure: Measure, use: Use): string {
  const value = measure.of(use);
  return value === undefined ? 'not measured' : measure.text(value);
}

const NOTABLE_FACTOR = 1.25;

/** Only a clear change is marked. */
export function changeOf(measure: Measure, now: Use, before: Use): 'worse' | 'better' | undefined {
  const [value, was] = [measure.of(now), measure.of(before)];
  if (!measure.canJudge(now, before) || value === undefined || was === undefined) return undefined;
  if (value > was * NOTABLE_FACTOR) return 'worse';
  return was > value * NOTABLE_FACTOR ? 'better' : undefined;
}
