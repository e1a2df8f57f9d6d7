import type { RuntimeEvent, TurnRecords } from '../model/records.ts';
import type { Step } from './steps.ts';

export type CoverageState = 'NO_KNOWN_GAP' | 'PARTIAL' | 'ABSENT' | 'NONE';
export type TurnGap = 'MISSING' | 'SHORT' | 'UNEXPLAINED';
/** `IDLE` is a turn with no model activity. */
export type TurnCoverage = TurnGap | 'IDLE' | 'METERED';

export const gapOf = (coverage: TurnCoverage): TurnGap | null =>
  coverage === 'IDLE' || coverage === 'METERED' ? null : coverage;

export interface AggregateUsage {
  inputTokens: number | null;
  outputTokens: number | null;
  runtimeSteps: number | null;
}

const addReported = (sum: number | null, part: number | undefined): number | null =>
  part === undefined ? sum : (sum ?? 0) + part;

export function aggregateUsageOf(events: readonly RuntimeEvent[]): AggregateUsage | null {
  let sum: AggregateUsage | null = null;
  for (const { facts } of events) {
    if (!facts.usage || facts.usage.lacksCalls) continue;
    sum ??= { inputTokens: null, outputTokens: null, runtimeSteps: null };
    sum.inputTokens = addReported(sum.inputTokens, facts.usage.input);
    sum.outputTokens = addReported(sum.outputTokens, facts.usage.output);
    sum.runtimeSteps = addReported(sum.runtimeSteps, facts.usage.runtimeSteps);
  }
  return sum;
}

/** It says that a model was called, and no attempt records it. */
export const isUnrecorded = ({ facts }: RuntimeEvent): boolean => facts.usage?.lacksCalls === true && !facts.copy;

/** A copy explains usage as well as any attempt does. */
export function coverageOfTurn(
  { events, attempts }: TurnRecords,
  steps: readonly Step[],
  claimed: AggregateUsage | null,
): TurnCoverage {
  const lacksCalls = events.some(isUnrecorded);
  if (attempts.length === 0) return claimed || lacksCalls ? 'MISSING' : 'IDLE';
  if (lacksCalls) return 'SHORT';
  if (!claimed) return 'METERED';
  const mainCalls = steps.filter((step) => step.kind === 'MODEL_CALL' && step.callKind === 'main').length;
  const isSummed = steps.some((step) => step.kind === 'MODEL_CALL' && step.attempts[0].details.sumsTurn);
  if (!isSummed && mainCalls < (claimed.runtimeSteps ?? 0)) return 'SHORT';
  const sumsCalls = events.some((event) => event.facts.usage?.sumsCalls);
  const outputTokens = attempts.reduce((sum, attempt) => sum + (attempt.outputTokens ?? 0), 0);
  return sumsCalls && (claimed.outputTokens ?? 0) > outputTokens ? 'UNEXPLAINED' : 'METERED';
}

export interface CoverageCounts {
  meteredTurns: number;
  missingTurns: number;
  shortTurns: number;
  unexplainedTurns: number;
  unreadableRecords: number;
}

export const COVERAGE_COUNT = {
  METERED: 'meteredTurns',
  MISSING: 'missingTurns',
  SHORT: 'shortTurns',
  UNEXPLAINED: 'unexplainedTurns',
} as const satisfies Record<TurnGap | 'METERED', keyof CoverageCounts>;

export function coverageState(counts: CoverageCounts): CoverageState {
  if (counts.unreadableRecords + counts.shortTurns + counts.unexplainedTurns > 0) return 'PARTIAL';
  if (counts.missingTurns > 0) return counts.meteredTurns > 0 ? 'PARTIAL' : 'ABSENT';
  return counts.meteredTurns > 0 ? 'NO_KNOWN_GAP' : 'NONE';
}
