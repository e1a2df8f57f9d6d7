import { createHash } from 'node:crypto';
import { type Attributes, attributeOf } from '../model/attributes.ts';
import { groupBy } from '../model/collections.ts';
import { type CostRange, sumOfRanges } from '../model/cost.ts';
import { callGlobalId } from '../model/ids.ts';
import { compareInstants, type Instant, later } from '../model/instant.ts';
import type { Money } from '../model/money.ts';
import { hasUnknownCost, outcomeOf } from '../model/outcome.ts';
import type { Attempt, EconomicStatus, Meter, Receipt } from '../model/records.ts';
import { withoutRepeats } from '../model/resend.ts';
import { compareCodePoints } from '../model/text.ts';
import { rangeOfAttempt, rangeOfReceipt } from '../pricing/range.ts';
import { isCounted, projectCall } from './steps.ts';

export interface TaskKey {
  taskId: string;
  attributeName: string;
}

export interface EconomicEvent extends CostRange {
  eventId: string;
  /** Its first request's. */
  modelId: string;
  startedAt: Instant;
  status: EconomicStatus;
}

/** The sums over one meter's events of a task. The store adds them up in SQL, since a task has no size limit. */
export interface TaskTally {
  eventCount: number;
  successCount: number;
  errorCount: number;
  /** Null when no event is priced. */
  cost: Money | null;
  unknownCostEventCount: number;
  startedAt: Instant;
  endedAt: Instant;
}

export interface TaskTotals extends TaskKey, TaskTally {
  meter: Meter;
  status: EconomicStatus;
  knownTotalCost: Money;
}

export interface TaskTransaction extends TaskTotals, CostRange {
  transactionId: string;
  events: EconomicEvent[];
}

export function totalsOfTask({ taskId, attributeName }: TaskKey, meter: Meter, tally: TaskTally): TaskTotals {
  let status: EconomicStatus = 'PARTIAL';
  if (tally.successCount === tally.eventCount) status = 'SUCCESS';
  if (tally.errorCount === tally.eventCount) status = 'ERROR';
  return { ...tally, taskId, attributeName, meter, status, knownTotalCost: tally.cost ?? 0n };
}

/** The meter that saw more events; receipts on a tie. */
export function fullerMeter<Task extends TaskTally>(receipts: Task | null, attempts: Task | null): Task | null {
  return (attempts?.eventCount ?? 0) > (receipts?.eventCount ?? 0) ? attempts : receipts;
}

export function transactionIdOf(taskId: string, eventIds: readonly string[]): string {
  const hash = createHash('sha256').update(taskId);
  for (const eventId of eventIds.toSorted(compareCodePoints)) hash.update(`\n${eventId}`);
  return `tx_${hash.digest('hex').slice(0, 20)}`;
}

interface MeteredEvent extends EconomicEvent {
  endedAt: Instant;
  unknownCosts: number;
}

function receiptEvents(receipts: readonly Receipt[]): MeteredEvent[] {
  return receipts.map((receipt) => ({
    ...rangeOfReceipt(receipt),
    modelId: receipt.modelId,
    eventId: receipt.id,
    startedAt: receipt.ts,
    endedAt: receipt.ts,
    status: receipt.status,
    unknownCosts: Number(hasUnknownCost(receipt.status, rangeOfReceipt(receipt).cost)),
  }));
}

function callEvents(attempts: readonly Attempt[]): MeteredEvent[] {
  return Array.from(groupBy(attempts.filter(isCounted), callGlobalId), ([eventId, group]) => {
    const { startedAt, endedAt, status, modelId } = projectCall(group);
    const unknownCosts = group.filter((attempt) => hasUnknownCost(outcomeOf(attempt.status), attempt.cost)).length;
    return {
      ...sumOfRanges(group.map(rangeOfAttempt)),
      eventId,
      modelId,
      startedAt,
      endedAt,
      status: outcomeOf(status),
      unknownCosts,
    };
  });
}

function transactionOf(key: TaskKey, meter: Meter, events: MeteredEvent[]): TaskTransaction | null {
  const [first] = events.sort(
    (left, right) => compareInstants(left.startedAt, right.startedAt) || compareCodePoints(left.eventId, right.eventId),
  );
  if (!first) return null;
  const range = sumOfRanges(events);
  const totals = totalsOfTask(key, meter, {
    eventCount: events.length,
    successCount: events.filter((event) => event.status === 'SUCCESS').length,
    errorCount: events.filter((event) => event.status === 'ERROR').length,
    cost: range.cost,
    unknownCostEventCount: events.reduce((sum, event) => sum + event.unknownCosts, 0),
    startedAt: first.startedAt,
    endedAt: events.reduce((end, event) => later(end, event.endedAt), first.endedAt),
  });
  return {
    ...totals,
    ...range,
    transactionId: transactionIdOf(
      key.taskId,
      events.map((event) => event.eventId),
    ),
    events: events.map(({ endedAt, unknownCosts, ...event }) => event),
  };
}

export interface TaskLedger {
  taskId: string;
  /** Defaults to `task_id`. */
  attributeName?: string;
  /** Defaults to the meter that saw more events. */
  meter?: Meter;
  /** Repeats, and records of other tasks, are left out for you. */
  receipts?: readonly Receipt[];
  attempts?: readonly Attempt[];
}

/** Null when no record carries the attribute: a typo is not a task that cost nothing. */
export function buildTaskTransaction(ledger: TaskLedger): TaskTransaction | null {
  const { taskId, attributeName = 'task_id', meter, receipts = [], attempts = [] } = ledger;
  const key = { taskId, attributeName };
  const isOfTask = (record: { attributes: Attributes }): boolean =>
    attributeOf(record.attributes, attributeName) === taskId;
  const byMeter = {
    RECEIPTS: transactionOf(key, 'RECEIPTS', receiptEvents(withoutRepeats('receipt', receipts).filter(isOfTask))),
    ATTEMPTS: transactionOf(key, 'ATTEMPTS', callEvents(withoutRepeats('attempt', attempts).filter(isOfTask))),
  };
  return meter ? byMeter[meter] : fullerMeter(byMeter.RECEIPTS, byMeter.ATTEMPTS);
}
