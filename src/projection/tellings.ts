// What a bundle tells of that another may too, and how its records read once that is known to be so.
import { groupBy } from '../model/collections.ts';
import { turnMapKey } from '../model/ids.ts';
import { earlier, type Instant, later } from '../model/instant.ts';
import { type EventOrAttempt, standingOf } from '../model/readings.ts';
import type { Attempt, Telling, TurnRecords } from '../model/records.ts';
import {
  type Output,
  requestKeyOf,
  requestTelling,
  responseOf,
  saysNothing,
  subjectOf,
  turnTelling,
} from './agent-tellings.ts';
import { endOfEvent } from './steps.ts';
import type { Told } from './told.ts';

export interface ToldTurn extends Told {
  isCopy: boolean;
  /** The turn and its tools then count nowhere. Each of its requests is judged apart, and may still hold a cost. */
  markAsCopy(): void;
}

export interface ToldRequest extends Told {
  attempt: Attempt;
  telling: Telling;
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

function tellingsOf(attempt: Attempt): Telling[] {
  const { telling, toldBy, copy } = attempt.details;
  if (telling) return telling.further ? [telling, ...telling.further] : [telling];
  return toldBy === 'transcript' && copy ? [Object.assign(requestTelling(attempt, toldBy), { isCopy: true })] : [];
}

export const toldRequests = (bundleId: string, attempts: readonly Attempt[]): ToldRequest[] =>
  attempts.flatMap((attempt) =>
    tellingsOf(attempt).map((telling) => {
      const mayBeGateways = subjectOf(telling) === 'response' && attempt.modelId.includes('claude');
      const alsoTold = mayBeGateways ? requestKeyOf(attempt) : responseOf(telling);
      return Object.assign(toldOf(bundleId, attempt.sessionId, telling), { attempt, telling, alsoTold });
    }),
  );

const startOf = (record: EventOrAttempt): Instant => ('facts' in record ? record.ts : record.startedAt);
const endOf = (record: EventOrAttempt): Instant => ('facts' in record ? endOfEvent(record) : record.completedAt);

export function toldTurns(bundleId: string, records: TurnRecords, output: Output | undefined): ToldTurn[] {
  if (!output) return [];
  const inTurns = [...records.events, ...records.attempts].filter((record) => !standingOf(record).outsideTurn);
  return Array.from(groupBy(inTurns, turnMapKey).values(), (own) => {
    const startedAt = own.reduce((first, record) => earlier(first, startOf(record)), startOf(own[0]));
    const endedAt = own.reduce((last, record) => later(last, endOf(record)), startedAt);
    const { sessionId, runId, turnId, attributes } = own[0];

    const markAsCopy = (): void => {
      for (const record of own) if ('details' in record && saysNothing(record)) record.details.copy = true;
      const events = own.filter((record) => 'facts' in record);
      for (const { facts } of events) facts.copy = true;
      if (events.some(({ facts }) => facts.status)) return;
      // A turn is known for a copy by its ending, which this one lacks.
      const facts = { wholeTurn: true, copy: true } as const;
      records.events.push({ sessionId, runId, turnId, id: `${turnId}:open`, ts: startedAt, facts, attributes });
    };
    const telling = turnTelling(sessionId, output, startedAt, endedAt);
    return Object.assign(toldOf(bundleId, sessionId, telling), { isCopy: false, markAsCopy });
  });
}

export function markAsCopy(telling: OwnTelling): void {
  if ('attempt' in telling) {
    telling.telling.isCopy = true;
    telling.attempt.details.copy = true;
  } else if (!telling.isCopy) {
    telling.isCopy = true;
    telling.markAsCopy();
  }
}
