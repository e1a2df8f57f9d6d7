import { COST_REASONS, type CostReason, REASON } from '../model/cost.ts';
import { earlier, type Instant, later } from '../model/instant.ts';
import type { TurnKey } from '../model/records.ts';
import { attributeTag, modelTag, parentTag, toolTag } from '../model/tags.ts';
import {
  type AggregateUsage,
  COVERAGE_COUNT,
  type CoverageCounts,
  type CoverageState,
  coverageState,
  type TurnCoverage,
} from './coverage.ts';
import type { FailureCode, TurnStatus } from './failure.ts';
import { addTotals, emptyTotals, type Totals } from './totals.ts';
import type { Turn } from './turn.ts';

/** What lists and filters need of a turn, without its steps. */
export interface TurnSummary extends TurnKey, Totals {
  status: TurnStatus;
  startedAt: Instant;
  endedAt: Instant;
  failureCode: FailureCode | null;
  causeName: string | null;
  lastFailureCode: FailureCode | null;
  lastCauseName: string | null;
  coverage: TurnCoverage;
  aggregateUsage: AggregateUsage | null;
  tags: string[];
}

export interface SessionSummary extends Totals, CoverageCounts {
  id: string;
  startedAt: Instant | null;
  endedAt: Instant | null;
  coverage: CoverageState;
  /** How many turns and loose gaps have each reason, so that one can be taken out again. */
  reasonCounts: Partial<Record<CostReason, number>>;
}

function tagsOf(turn: Turn): string[] {
  const tags = new Set(turn.attributes.map(attributeTag));
  const { parentSessionId, sessionId, isCopy } = turn;
  if (parentSessionId !== null && parentSessionId !== sessionId && !isCopy) tags.add(parentTag(parentSessionId));
  for (const step of turn.steps) {
    if (step.kind === 'TOOL') tags.add(toolTag(step.toolName));
    if (step.kind === 'MODEL_CALL') for (const attempt of step.attempts) tags.add(modelTag(attempt.modelId));
  }
  return [...tags];
}

export function summarizeTurn(turn: Turn): TurnSummary {
  const own = {
    sessionId: turn.sessionId,
    runId: turn.runId,
    turnId: turn.turnId,
    status: turn.status,
    startedAt: turn.startedAt,
    endedAt: turn.endedAt,
    failureCode: turn.failure?.code ?? null,
    causeName: turn.failure?.causeName ?? null,
    lastFailureCode: turn.failure?.lastCode ?? null,
    lastCauseName: turn.failure?.lastCauseName ?? null,
    coverage: turn.coverage,
    aggregateUsage: turn.aggregateUsage,
    tags: tagsOf(turn),
  };
  return Object.assign(own, turn.totals);
}

/** How many it lists, which is more than it counts where some are copies. */
export const listedTurnsOf = (session: SessionSummary): number => session.turns + session.uncountedTurns;

export function emptySession(id: string): SessionSummary {
  return {
    ...emptyTotals(),
    id,
    startedAt: null,
    endedAt: null,
    coverage: 'NONE',
    meteredTurns: 0,
    missingTurns: 0,
    shortTurns: 0,
    unexplainedTurns: 0,
    unreadableRecords: 0,
    reasonCounts: {},
  };
}

function countReasons(session: SessionSummary, reasons: number, change: number): void {
  if (reasons === 0) return;
  const counts = COST_REASONS.map(
    (name) => [name, (session.reasonCounts[name] ?? 0) + (reasons & REASON[name] ? change : 0)] as const,
  ).filter(([, count]) => count !== 0);
  session.reasonCounts = Object.fromEntries(counts);
  session.reasons = counts.reduce((bits, [name]) => bits | REASON[name], 0);
}

/** Adds a turn to its session in place, or with a sign of -1 takes it out. Taking out leaves the bounds as they were. */
export function countTurn(session: SessionSummary, turn: TurnSummary, sign: 1 | -1): void {
  addTotals(session, turn, sign);
  countReasons(session, turn.reasons, sign);
  if (turn.coverage !== 'IDLE') session[COVERAGE_COUNT[turn.coverage]] += sign;
  session.coverage = coverageState(session);
  if (sign < 0) return;
  session.startedAt = earlier(session.startedAt, turn.startedAt);
  session.endedAt = later(session.endedAt, turn.endedAt);
}

/** Those of a turn are in that turn's range already. */
export function countUnreadable(session: SessionSummary, change: number, areOfTurn: boolean): void {
  session.unreadableRecords += change;
  session.coverage = coverageState(session);
  if (areOfTurn) return;
  session.unboundedParts += change;
  countReasons(session, REASON.UNREADABLE_RECORDS, change);
}
