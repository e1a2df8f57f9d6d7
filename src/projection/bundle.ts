import type { Attributes } from '../model/attributes.ts';
import { NO_ATTRIBUTES } from '../model/attributes.ts';
import { turnOfUnreadable } from '../model/bundle.ts';
import { groupBy } from '../model/collections.ts';
import { REASON } from '../model/cost.ts';
import { turnMapKey } from '../model/ids.ts';
import type { Instant } from '../model/instant.ts';
import type { Meter, Unreadable } from '../model/records.ts';
import type { MappedBundle } from './map-bundle.ts';
import { projectTurn, type Turn } from './turn.ts';

/** Spend that no request records. Where it lacks an attribute, it has its turn's, or without a turn its session's. */
export interface Gap {
  meter: Meter;
  reason: number;
  at: Instant;
  sessionId: string | null;
  /** Null unless the bundle has that turn. */
  turnId: string | null;
  attributes: Attributes;
}

export interface ProjectedBundle {
  turns: Turn[];
  gaps: Gap[];
}

const gapOfTurn = ({ startedAt, sessionId, turnId }: Turn): Gap => ({
  meter: 'ATTEMPTS',
  reason: REASON.CALLS_NOT_RECORDED,
  at: startedAt,
  sessionId,
  turnId,
  attributes: NO_ATTRIBUTES,
});

const gapOfUnreadable = ({ kind, at, sessionId, turnId, attributes }: Unreadable, hasTurn: boolean): Gap => ({
  meter: kind === 'receipt' ? 'RECEIPTS' : 'ATTEMPTS',
  reason: REASON.UNREADABLE_RECORDS,
  at,
  sessionId: sessionId || null,
  turnId: hasTurn ? turnId : null,
  attributes,
});

function turnKeyOf(unreadable: Unreadable): string {
  const turn = turnOfUnreadable(unreadable);
  return turn ? turnMapKey(turn) : '';
}

/** All that follows from one bundle. Reads and writes both go through here. */
export function projectBundle(bundle: MappedBundle): ProjectedBundle {
  const events = groupBy(bundle.events, turnMapKey);
  const attempts = groupBy(bundle.attempts, turnMapKey);
  const runs = groupBy(bundle.runs, turnMapKey);
  const unreadable = groupBy(bundle.unreadable, turnKeyOf);

  const projected: ProjectedBundle = { turns: [], gaps: [] };
  for (const key of new Set([...events.keys(), ...attempts.keys(), ...unreadable.keys()])) {
    const lost = unreadable.get(key) ?? [];
    const records = { events: events.get(key) ?? [], attempts: attempts.get(key) ?? [], runs: runs.get(key) ?? [] };
    const turn = projectTurn(records, lost.length);
    if (turn) projected.turns.push(turn);
    for (let gap = 0; turn && gap < turn.gaps; gap++) projected.gaps.push(gapOfTurn(turn));
    for (const record of lost) projected.gaps.push(gapOfUnreadable(record, turn !== null));
  }
  return projected;
}
