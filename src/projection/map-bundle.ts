// A bundle's records in the one shape that turns are projected from, whatever their source.
import type { Bundle } from '../model/bundle.ts';
import { indexBy } from '../model/collections.ts';
import { type Money, parseMoney } from '../model/money.ts';
import type { Attempt, TurnRecords, Unreadable } from '../model/records.ts';
import type { Span } from '../model/span.ts';
import { repriceAttempt } from '../pricing/attempt-price.ts';
import type { Repricer } from '../pricing/price.ts';
import { type Output, outputOfLedger, outputOfSpans, withTelling } from './agent-tellings.ts';
import { turnsOfLogs } from './log-turns.ts';
import { type ToldTurn, toldTurns } from './tellings.ts';
import { mapTrace } from './trace/map-trace.ts';

/** A request that got a price, and the stored record that must keep it. */
export interface Repriced {
  attempt: Attempt;
  costBefore: Money | null;
  record: { kind: 'attempt'; before: Attempt; after: Attempt } | { kind: 'span'; before: Span; after: Span };
}

export interface MappedBundle extends Required<TurnRecords> {
  id: string;
  unreadable: Unreadable[];
  repriced: Repriced[];
  /** Which of a coding agent's outputs it is from, if any. */
  output: Output | undefined;
  /** Its turns, where it has an `output`. */
  toldTurns: ToldTurn[];
}

type Mapped = Omit<MappedBundle, 'toldTurns'>;

function mapLedger(bundle: Bundle, reprice: Repricer | undefined): Mapped {
  const { id, event: events, unreadable } = bundle;
  const priced = reprice ? bundle.attempt.map((attempt) => repriceAttempt(attempt, reprice)) : bundle.attempt;
  const output = outputOfLedger(events, priced);
  const stored = { events, attempts: priced, unreadable };
  const records = output === 'logs' ? turnsOfLogs(stored) : stored;
  const attempts = output ? records.attempts.map((attempt) => withTelling(attempt, output)) : priced;

  const changed = bundle.attempt.flatMap((before, index) =>
    priced[index] === before ? [] : { kind: 'attempt' as const, before, after: priced[index] as Attempt },
  );
  const byId = indexBy(changed.length > 0 ? attempts : [], (attempt) => attempt.attemptId);
  const repriced = changed.map((record) => ({
    attempt: byId.get(record.after.attemptId) as Attempt,
    costBefore: record.before.cost,
    record,
  }));
  return { id, events: records.events, attempts, runs: [], unreadable: records.unreadable, repriced, output };
}

function withTrace(ledger: Mapped, { id, span }: Bundle, reprice: Repricer | undefined): Mapped {
  const trace = mapTrace(id, span, reprice);
  const { repriced } = ledger;
  const output = ledger.output ?? outputOfSpans(span);
  const attempts = output === 'traces' ? trace.attempts.map((attempt) => withTelling(attempt, output)) : trace.attempts;
  const byId = indexBy(trace.newPrices.length > 0 ? attempts : [], (attempt) => attempt.attemptId);
  for (const { span: before, price, attemptId, costBefore } of trace.newPrices) {
    repriced.push({
      attempt: byId.get(attemptId) as Attempt,
      costBefore: costBefore === undefined ? null : parseMoney(costBefore),
      record: { kind: 'span', before, after: { ...before, facts: { ...before.facts, price } } },
    });
  }
  return {
    id,
    events: ledger.events.concat(trace.events),
    attempts: ledger.attempts.concat(attempts),
    runs: trace.runs,
    unreadable: ledger.unreadable.concat(trace.unreadable),
    repriced,
    output,
  };
}

export function mapBundle(bundle: Bundle, reprice?: Repricer): MappedBundle {
  const ledger = mapLedger(bundle, reprice);
  const mapped = bundle.span.length > 0 ? withTrace(ledger, bundle, reprice) : ledger;
  return Object.assign(mapped, { toldTurns: toldTurns(bundle.id, mapped, mapped.output) });
}
