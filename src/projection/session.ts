import { type Attribute, listAttributes } from '../model/attributes.ts';
import { groupBy, type NonEmpty } from '../model/collections.ts';
import { turnMapKey } from '../model/ids.ts';
import { compareInstants, type Instant } from '../model/instant.ts';
import type { Attempt, RuntimeEvent } from '../model/records.ts';
import { withoutRepeats } from '../model/resend.ts';
import { compareCodePoints } from '../model/text.ts';
import type { CoverageState, TurnGap } from './coverage.ts';
import { countTurn, countUnreadable, emptySession, summarizeTurn } from './summary.ts';
import { addTotals, emptyTotals, type Totals } from './totals.ts';
import { projectTurn, type Turn } from './turn.ts';

export interface SessionLedger {
  sessionId: string;
  /** In arrival order. Repeats, and records of other sessions, are left out for you. */
  events: readonly RuntimeEvent[];
  attempts: readonly Attempt[];
  unreadableRecords?: number;
}

export interface SessionTrace {
  id: string;
  startedAt: Instant | null;
  endedAt: Instant | null;
  attributes: Attribute[];
  turns: Turn[];
  totals: Totals;
  coverage: {
    modelCalls: CoverageState;
    turnsMissingModelCalls: Turn[];
    turnsWithFewerModelCallsThanSteps: Turn[];
    turnsWithUnexplainedUsage: Turn[];
    unreadableRecords: number;
  };
}

function compareTurns(left: Turn, right: Turn): number {
  return (
    compareInstants(left.startedAt, right.startedAt) ||
    compareCodePoints(left.runId, right.runId) ||
    compareCodePoints(left.turnId, right.turnId)
  );
}

/** Projects a whole session, as the server does turn by turn. */
export function projectSessionTrace(ledger: SessionLedger): SessionTrace {
  const { sessionId, unreadableRecords = 0 } = ledger;
  const events = withoutRepeats(
    'event',
    ledger.events.filter((event) => event.sessionId === sessionId),
  );
  const attempts = withoutRepeats(
    'attempt',
    ledger.attempts.filter((attempt) => attempt.sessionId === sessionId),
  );
  const eventsByTurn: Map<string, NonEmpty<RuntimeEvent>> = groupBy(events, turnMapKey);
  const attemptsByTurn: Map<string, NonEmpty<Attempt>> = groupBy(attempts, turnMapKey);
  const turns = [...new Set([...eventsByTurn.keys(), ...attemptsByTurn.keys()])]
    .flatMap(
      (key) => projectTurn({ events: eventsByTurn.get(key) ?? [], attempts: attemptsByTurn.get(key) ?? [] }) ?? [],
    )
    .sort(compareTurns);

  const summary = emptySession(sessionId);
  for (const turn of turns) countTurn(summary, summarizeTurn(turn), 1);
  countUnreadable(summary, unreadableRecords, false);
  const totals = { ...emptyTotals(), reasons: summary.reasons };
  addTotals(totals, summary, 1);
  const withGap = (gap: TurnGap): Turn[] => turns.filter((turn) => turn.coverage === gap);
  return {
    id: sessionId,
    startedAt: summary.startedAt,
    endedAt: summary.endedAt,
    attributes: listAttributes([...events, ...attempts].map((record) => record.attributes)),
    turns,
    totals,
    coverage: {
      modelCalls: summary.coverage,
      turnsMissingModelCalls: withGap('MISSING'),
      turnsWithFewerModelCallsThanSteps: withGap('SHORT'),
      turnsWithUnexplainedUsage: withGap('UNEXPLAINED'),
      unreadableRecords,
    },
  };
}
