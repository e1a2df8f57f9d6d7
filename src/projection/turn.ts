import { type Attribute, listAttributes } from '../model/attributes.ts';
import { addRange, openRange, REASON } from '../model/cost.ts';
import { compareInstants, earlier, type Instant, later } from '../model/instant.ts';
import { isReading } from '../model/readings.ts';
import type { AgentRunRecord, Attempt, EventFacts, RuntimeEvent, TurnKey, TurnRecords } from '../model/records.ts';
import {
  type AggregateUsage,
  aggregateUsageOf,
  coverageOfTurn,
  gapOf,
  isUnrecorded,
  type TurnCoverage,
} from './coverage.ts';
import { attributeFailure, type Failure, type TurnStatus } from './failure.ts';
import { runsOfSteps } from './step-runs.ts';
import { endOfEvent, type LogicalCall, projectSteps, type Step } from './steps.ts';
import { type Totals, totalsOfSteps } from './totals.ts';

export interface Turn extends TurnKey {
  status: TurnStatus;
  startedAt: Instant;
  endedAt: Instant;
  steps: Step[];
  /** Each before the runs beneath it. */
  runs: AgentRunRecord[];
  isCopy: boolean;
  parentSessionId: string | null;
  failure: Failure | null;
  totals: Totals;
  aggregateUsage: AggregateUsage | null;
  coverage: TurnCoverage;
  /** How many open parts its coverage gives it. */
  gaps: number;
  attributes: Attribute[];
}

export const callsOf = (turn: Turn): LogicalCall[] => turn.steps.filter((step) => step.kind === 'MODEL_CALL');

const firstToSay = (events: readonly RuntimeEvent[], fact: keyof EventFacts): EventFacts | undefined =>
  events.find((event) => event.facts[fact])?.facts;

function statusOf(events: readonly RuntimeEvent[]): TurnStatus {
  const whole = firstToSay(events, 'wholeTurn');
  if (whole) return whole.status ?? 'OPEN';
  return firstToSay(events, 'status')?.status ?? (events.at(-1)?.facts.error ? 'FAILED' : 'OPEN');
}

/** A turn that a branch repeats. A trace whose requests another trace told of first is still a turn of its own. */
function repeatsTurn(events: readonly RuntimeEvent[], attempts: readonly Attempt[]): boolean {
  const ending = firstToSay(events, 'wholeTurn') ?? firstToSay(events, 'status');
  if (ending) return ending.copy === true;
  if (attempts.length === 0) return firstToSay(events, 'copy') !== undefined;
  return attempts.every(({ details }) => details.copy && !details.telling);
}

/** Projects the records of one turn. Null when there are none. */
export function projectTurn({ events: arrived, attempts, runs = [] }: TurnRecords, unreadableRecords = 0): Turn | null {
  const anyRecord = arrived[0] ?? attempts[0];
  if (!anyRecord) return null;
  const events = arrived.toSorted((left, right) => compareInstants(left.ts, right.ts));

  let startedAt = events[0]?.ts ?? null;
  let endedAt = events.at(-1)?.ts ?? null;
  for (const event of events) if (event.facts.durationMs) endedAt = later(endedAt, endOfEvent(event));
  for (const attempt of attempts) {
    startedAt = earlier(startedAt, attempt.startedAt);
    endedAt = later(endedAt, attempt.completedAt);
  }
  if (startedAt === null || endedAt === null) return null;

  const isNoTurn =
    events.every(({ facts }) => facts.outsideTurn) && attempts.every(({ details }) => details.outsideTurn);
  const isCopy = repeatsTurn(events, attempts);
  const isFromTranscript = events.some(isReading) || attempts.some(isReading);
  const isCounted = !isNoTurn && !isCopy;
  const status = isNoTurn ? 'COMPLETED' : statusOf(events);
  const steps = projectSteps(events, attempts);
  const totals = totalsOfSteps(steps);
  totals[isCounted ? 'turns' : 'uncountedTurns'] = 1;
  totals.failedTurns = Number(isCounted && status === 'FAILED');
  totals.durationMicros = isCounted ? endedAt - startedAt : 0n;
  const aggregateUsage = aggregateUsageOf(events);
  const found = coverageOfTurn({ events, attempts }, steps, aggregateUsage);
  // A transcript names each request that it lacks, and those count once wherever their turn does.
  const named = events.filter((event) => isUnrecorded(event) && isReading(event)).length;
  const gaps = named || Number(isCounted && gapOf(found) !== null);
  const coverage = gaps > 0 || !gapOf(found) ? found : 'IDLE';
  if (gaps > 0) addRange(totals, openRange(REASON.CALLS_NOT_RECORDED, gaps));
  if (unreadableRecords > 0) addRange(totals, openRange(REASON.UNREADABLE_RECORDS, unreadableRecords));
  return {
    sessionId: anyRecord.sessionId,
    runId: anyRecord.runId,
    turnId: anyRecord.turnId,
    status,
    startedAt,
    endedAt,
    steps,
    runs: runs.length === 0 && isFromTranscript ? runsOfSteps(anyRecord, events, steps, status) : runs,
    isCopy,
    parentSessionId: firstToSay(events, 'parentSessionId')?.parentSessionId ?? null,
    failure: attributeFailure(status, steps, firstToSay(events, 'failureClass')?.failureClass),
    totals,
    aggregateUsage,
    coverage,
    gaps,
    attributes: listAttributes([...events, ...attempts].map((record) => record.attributes)),
  };
}
