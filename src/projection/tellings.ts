// What a bundle tells of that another may too, and how its records read once that is known to be so.
import { groupBy } from '../model/collections.js';
import { turnMapKey } from '../model/ids.js';
import { earlier, later } from '../model/instant.js';
import type { Attempt, RuntimeEvent, Telling, TurnRecords } from '../model/records.js';
import { type Output, requestKeyOf, requestTelling, responseOf, subjectOf, turnTelling } from './agent-tellings.js';
import type { Told } from './told.js';

export interface ToldTurn extends Told, TurnRecords {
  isCopy: boolean;
}

export interface ToldRequest extends Told {
  attempt: Attempt;
  /** The other key that the same request may be told under. */
  alsoTold: string | undefined;
}

export type OwnTelling = ToldTurn | ToldRequest;

const toldOf = (bundleId: string, sessionId: string, { request: told, teller, receivedAt }: Telling): Told => ({
  bundleId,
  sessionId,
  told,
  teller,
  receivedAt,
});

export function toldRequests(bundleId: string, attempts: readonly Attempt[]): ToldRequest[] {
  return attempts.flatMap((attempt) => {
    const { toldBy, copy } = attempt.details;
    const telling = attempt.details.telling ?? (toldBy === 'transcript' && copy && requestTelling(attempt, toldBy));
    if (!telling) return [];
    const mayBeGateways = subjectOf(telling) === 'response' && attempt.modelId.includes('claude');
    const alsoTold = mayBeGateways ? requestKeyOf(attempt) : responseOf(telling);
    return Object.assign(toldOf(bundleId, attempt.sessionId, telling), { attempt, alsoTold });
  });
}

export function toldTurns(bundleId: string, records: TurnRecords, output: Output | undefined): ToldTurn[] {
  if (!output) return [];
  const inTurns = (record: RuntimeEvent | Attempt): boolean =>
    !('facts' in record ? record.facts : record.details).outsideTurn;
  const eventsOf = groupBy(records.events.filter(inTurns), turnMapKey);
  const attemptsOf = groupBy(records.attempts.filter(inTurns), turnMapKey);
  return [...new Set([...eventsOf.keys(), ...attemptsOf.keys()])].map((key) => {
    const events: RuntimeEvent[] = eventsOf.get(key) ?? [];
    const attempts: Attempt[] = attemptsOf.get(key) ?? [];
    const times = events.map(({ ts }) => ts).concat(attempts.flatMap((each) => [each.startedAt, each.completedAt]));
    const { sessionId } = (events[0] ?? attempts[0]) as RuntimeEvent | Attempt;
    const telling = turnTelling(sessionId, output, times.reduce(earlier), times.reduce(later));
    return Object.assign(toldOf(bundleId, sessionId, telling), { events, attempts, isCopy: false });
  });
}

/** A repeated turn and its tools count nowhere. Each of its requests is judged apart, and may still hold a cost. */
export function markAsCopy(telling: OwnTelling): void {
  if ('attempt' in telling) {
    telling.attempt.details.copy = true;
    return;
  }
  const { events, attempts } = telling;
  telling.isCopy = true;
  for (const { facts } of events) facts.copy = true;
  if (events.some(({ facts }) => facts.status)) return;
  // A turn is known for a copy by its ending, which this one lacks.
  for (const { facts } of events) facts.outsideTurn = true;
  for (const { details } of attempts) details.outsideTurn = true;
}
