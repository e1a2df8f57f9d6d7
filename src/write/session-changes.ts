// A session's sums move by the difference, so an append costs the same in a long session as in a short one.
import { indexBy, unique } from '../model/collections.ts';
import { REASON } from '../model/cost.ts';
import { isSessionTag } from '../model/tags.ts';
import { countTurn, countUnreadable, emptySession, listedTurnsOf, type SessionSummary } from '../projection/summary.ts';
import { BY_SESSION, by } from '../store/bulk.ts';
import { type ChangeSet, diffRows, findDerived, type StoredRow } from '../store/derived/change-set.ts';
import { everyTurnOf, findSessionBounds } from '../store/derived/inventory.ts';
import type { ProjectDb } from '../store/project-db.ts';
import type { GapRow, SessionTagRow, TurnRow } from '../store/tables.ts';
import type { BundleChanges } from './changes.ts';

const tagKey = ({ sessionId, tag }: Omit<SessionTagRow, 'turns'>): string => `${sessionId}\0${tag}`;

class SessionSums {
  readonly sessions: Map<string, SessionSummary>;
  readonly tags = new Map<string, SessionTagRow>();

  constructor(start: readonly SessionSummary[]) {
    this.sessions = new Map(start.map((session) => [session.id, { ...session }]));
  }

  sessionOf(id: string): SessionSummary {
    const session = this.sessions.get(id) ?? emptySession(id);
    this.sessions.set(id, session);
    return session;
  }

  addTag({ sessionId, tag, turns }: SessionTagRow): void {
    const key = tagKey({ sessionId, tag });
    this.tags.set(key, { sessionId, tag, turns: turns + (this.tags.get(key)?.turns ?? 0) });
  }

  add(turns: readonly TurnRow[], gaps: readonly GapRow[], sign: 1 | -1): void {
    for (const turn of turns) {
      countTurn(this.sessionOf(turn.sessionId), turn, sign);
      for (const tag of turn.tags) if (isSessionTag(tag)) this.addTag({ sessionId: turn.sessionId, tag, turns: sign });
    }
    for (const { sessionId, reason, turnId } of gaps) {
      if (sessionId !== null && reason === REASON.UNREADABLE_RECORDS)
        countUnreadable(this.sessionOf(sessionId), sign, turnId !== null);
    }
  }

  kept(): SessionSummary[] {
    return [...this.sessions.values()].filter((session) => listedTurnsOf(session) + session.unreadableRecords > 0);
  }

  changesFrom(sessions: readonly StoredRow<'sessions'>[], tags: readonly StoredRow<'session_tags'>[]): ChangeSet {
    const keptTags = [...this.tags.values()].filter((tag) => tag.turns > 0);
    return {
      sessions: diffRows('sessions', sessions, this.kept(), (session) => session.id),
      session_tags: diffRows('session_tags', tags, keptTags, tagKey),
    };
  }
}

export const sessionsOfChanges = ({ turns, gaps }: BundleChanges): string[] =>
  unique(
    [turns.removed, turns.added, gaps.removed, gaps.added].flatMap((rows) =>
      rows.flatMap((row) => row.sessionId ?? []),
    ),
  );

/** The sessions in which a turn set a bound and no longer reaches it. Only the other turns can tell the new one. */
function lostBounds({ removed, added }: BundleChanges['turns'], sums: SessionSums): string[] {
  const bounds = ['startedAt', 'endedAt'] as const;
  const settingBound = (turns: readonly TurnRow[], bound: (typeof bounds)[number]): string[] =>
    turns.filter((turn) => turn[bound] === sums.sessionOf(turn.sessionId)[bound]).map((turn) => turn.sessionId);
  return unique(
    bounds.flatMap((bound) => {
      const reached = new Set(settingBound(added, bound));
      return settingBound(removed, bound).filter((id) => !reached.has(id));
    }),
  );
}

/** `db` must read the turns as they are after `changes`. */
export async function changesOfSessions(
  db: ProjectDb,
  changes: BundleChanges,
  sessionIds = sessionsOfChanges(changes),
): Promise<ChangeSet> {
  const { turns, gaps } = changes;
  const stored = await findDerived(db, 'sessions', by('id'), sessionIds);
  const sums = new SessionSums(stored);
  sums.add(turns.removed, gaps.removed, -1);
  sums.add(turns.added, gaps.added, 1);

  const unsure = lostBounds(turns, sums).filter((id) => listedTurnsOf(sums.sessionOf(id)) > 0);
  for (const bounds of await findSessionBounds(db, unsure)) Object.assign(sums.sessionOf(bounds.id), bounds);
  for (const session of sums.sessions.values())
    if (listedTurnsOf(session) === 0) session.startedAt = session.endedAt = null;

  const known = indexBy(stored, (session) => session.id);
  const moved = [...sums.tags.values()].filter((tag) => tag.turns !== 0 && known.has(tag.sessionId));
  const storedTags = await findDerived(db, 'session_tags', { sessionId: 'text', tag: 'text' }, moved);
  for (const tag of storedTags) sums.addTag(tag);
  // A session's row is replaced even if its sums are the same: that is how subscribers learn of new steps.
  return { ...sums.changesFrom([], storedTags), sessions: { removed: stored, added: sums.kept() } };
}

/** Sums the sessions from their turns and gaps, whatever their rows say now. */
export async function changesOfRecount(db: ProjectDb, sessionIds: readonly string[]): Promise<ChangeSet> {
  const sums = new SessionSums([]);
  for await (const turns of everyTurnOf(db, sessionIds)) sums.add(turns, [], 1);
  sums.add([], await findDerived(db, 'gaps', BY_SESSION, sessionIds), 1);
  return sums.changesFrom(
    await findDerived(db, 'sessions', by('id'), sessionIds),
    await findDerived(db, 'session_tags', BY_SESSION, sessionIds),
  );
}
