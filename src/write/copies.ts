// Which of a bundle's requests and turns another bundle tells of better, or told of first. That is derived.
import { unique } from '../model/collections.ts';
import { responseOf, subjectOf } from '../projection/agent-tellings.ts';
import { copiesAmong } from '../projection/copies.ts';
import { speakerOf } from '../projection/loose-tellings.ts';
import type { MappedBundle } from '../projection/map-bundle.ts';
import type { RequestRow } from '../projection/request.ts';
import { markAsCopy, type OwnTelling, toldRequests } from '../projection/tellings.ts';
import { namesNoSession, type Told } from '../projection/told.ts';
import { BY_BUNDLE, by, findRows } from '../store/bulk.ts';
import { type Changes, diffRows, findDerived } from '../store/derived/change-set.ts';
import type { ProjectDb } from '../store/project-db.ts';
import type { BundleState, CopyRow } from '../store/tables.ts';

const BY_TOLD = by('told', 'uuid');
const rowKey = (row: Told, teller = row.teller): string =>
  `${row.bundleId}${row.told}${teller} ${row.receivedAt} ${row.sessionId}`;

/** Without `toldTurns`, its turns are taken to be as they are stored. */
type Teller = Pick<MappedBundle, 'id' | 'attempts'> & Partial<Pick<MappedBundle, 'toldTurns'>>;

const tellingsOf = (bundles: readonly Teller[]): OwnTelling[] =>
  bundles.flatMap(({ id, attempts, toldTurns = [] }) => [...toldRequests(id, attempts), ...toldTurns]);

/** Marks the copies in place. Returns the tellings of other bundles that have become copies, or ceased to be. */
export async function markCopies(db: ProjectDb, bundles: readonly Teller[]): Promise<Told[]> {
  const own = tellingsOf(bundles);
  if (own.length === 0) return [];
  const ids = new Set(bundles.map(({ id }) => id));
  const idsWithTurns = new Set(bundles.flatMap(({ id, toldTurns }) => (toldTurns ? id : [])));
  const keys = unique(own.map(({ told }) => told));
  const judged = new Set(keys);
  // An agent's span displaces a gateway's, but not the other way round.
  for (const telling of own) {
    if (!('attempt' in telling) || !telling.alsoTold) continue;
    keys.push(telling.alsoTold);
    if (responseOf(telling)) judged.add(telling.alsoTold);
  }
  const ofOthers = <Row extends Told>(rows: Row[]): Row[] =>
    rows.filter((row) => !(subjectOf(row) === 'turn' ? idsWithTurns : ids).has(row.bundleId));
  const select = '"bundleId", "sessionId", attempt_requests.told, teller, "receivedAt"';
  const holders = ofOthers(await findRows<Told, string>(db, 'attempt_requests', select, BY_TOLD, unique(keys)));
  const listed = ofOthers(await findDerived(db, 'copies', BY_TOLD, unique(keys)));
  const copies = copiesAmong<Told>([...own, ...holders, ...listed]);
  for (const telling of own) if (copies.has(telling)) markAsCopy(telling);
  return [
    ...holders.filter((telling) => copies.has(telling)),
    ...listed.filter((telling) => copies.has(telling) !== telling.isCopy),
  ].filter(({ told }) => judged.has(told));
}

/** The same for bundles whose derived rows are up to date, and so know already. */
export async function markKnownCopies(db: ProjectDb, bundles: readonly MappedBundle[]): Promise<void> {
  const own = tellingsOf(bundles);
  const stored = await findDerived(db, 'copies', BY_BUNDLE, unique(own.map(({ bundleId }) => bundleId)));
  // A read loads no attributes, which a rank is made from.
  const keyOf = (telling: Told): string => rowKey(telling, speakerOf(telling));
  const known = new Set(stored.filter((row) => row.isCopy).map(keyOf));
  for (const telling of own) if (known.has(keyOf(telling))) markAsCopy(telling);
}

/** A request that counts is found by its request row. A turn and a further telling have none, so they are always listed. */
function rowOf(telling: OwnTelling): CopyRow | [] {
  const { bundleId, sessionId, told, teller, receivedAt } = telling;
  if (!('attempt' in telling)) return { bundleId, sessionId, told, teller, receivedAt, isCopy: telling.isCopy };
  const { details } = telling.attempt;
  if (!details.copy && details.telling === telling.telling) return [];
  return { bundleId, sessionId, told, teller, receivedAt, isCopy: telling.telling.isCopy === true };
}

/** Of the stored bundles, a trace may have rows. So may an agent's bundle, and one that has lost its records. */
export async function changesOfCopies(
  db: ProjectDb,
  bundles: readonly MappedBundle[],
  states: ReadonlyMap<string, BundleState>,
): Promise<{ copies: Changes<'copies'> }> {
  const mayHaveRows = ({ id, output, events, attempts }: MappedBundle): boolean =>
    states.has(id) && Boolean(states.get(id)?.hasSpans || output || events.length + attempts.length === 0);
  const ids = bundles.filter(mayHaveRows).map(({ id }) => id);
  const before = await findDerived(db, 'copies', BY_BUNDLE, ids);
  return { copies: diffRows('copies', before, tellingsOf(bundles).flatMap(rowOf), (row) => rowKey(row)) };
}

/** The other bundles that must be derived again: they have a copy now, or what they repeated has moved. */
export async function findUnsettled(
  db: ProjectDb,
  bundles: readonly MappedBundle[],
  found: readonly Told[],
  gone: { requests: readonly RequestRow[]; copies: readonly Told[] },
): Promise<string[]> {
  // A copy of a response may itself be what a loose telling repeats.
  const listed = gone.copies.filter((row) => subjectOf(row) === 'response');
  const removed = [...gone.requests, ...listed];
  if (found.length + removed.length === 0) return [];
  // Another session's tellings were judged without all that bears on them, and change only when one moves out of it.
  const sessionIds = new Set(
    bundles.flatMap(({ attempts, toldTurns }) => [...attempts, ...toldTurns].map((each) => each.sessionId)),
  );
  const displaced = found.filter((telling) => namesNoSession(telling) || sessionIds.has(telling.sessionId));
  const moved = [...displaced.filter((telling) => subjectOf(telling) === 'response'), ...removed].flatMap(
    ({ told, teller }) => (told && teller ? [told, responseOf({ teller }) ?? told] : []),
  );
  const ids = new Set(bundles.map(({ id }) => id));
  const copies = await findDerived(db, 'copies', BY_TOLD, unique(moved));
  return unique([...displaced, ...copies].map(({ bundleId }) => bundleId)).filter((id) => !ids.has(id));
}
