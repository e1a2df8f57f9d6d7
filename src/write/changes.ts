// What the derived rows must become. Nothing here writes, so a read of a pending turn uses it too.
import type { Bundle } from '../model/bundle.ts';
import { turnMapKey } from '../model/ids.ts';
import type { Receipt } from '../model/records.ts';
import type { ProjectedBundle } from '../projection/bundle.ts';
import { type RequestRow, requestOfReceipt, requestsOfTurn } from '../projection/request.ts';
import { summarizeTurn } from '../projection/summary.ts';
import { toolCallsOf } from '../projection/tool-call.ts';
import type { AttributeSets } from '../store/attribute-sets.ts';
import { BY_BUNDLE, by } from '../store/bulk.ts';
import { type ChangeSet, diffRows, findDerived } from '../store/derived/change-set.ts';
import type { ProjectDb } from '../store/project-db.ts';
import type { GapRow, TurnRow } from '../store/tables.ts';

export type BundleChanges = Required<Pick<ChangeSet, 'turns' | 'gaps'>>;

/** Projected bundles, by id. */
type Projections = ReadonlyMap<Bundle['id'], ProjectedBundle>;
type SetIds = Pick<AttributeSets, 'use'>;

const requestHint = (row: RequestRow): string => `${row.callId} ${row.ordinal} ${row.at} ${row.attributeSet}`;
const gapHint = (gap: GapRow): string => `${gap.bundleId} ${gap.at} ${gap.attributeSet}`;

/** `storedIds` are those of the bundles that may have derived rows already. */
export async function changesOfTurns(
  db: ProjectDb,
  sets: SetIds,
  projected: Projections,
  storedIds: readonly string[],
): Promise<BundleChanges> {
  const [turns, gaps] = [[] as TurnRow[], [] as GapRow[]];
  for (const [bundleId, bundle] of projected) {
    for (const turn of bundle.turns) turns.push(Object.assign(summarizeTurn(turn), { bundleId }));
    for (const { attributes, ...gap } of bundle.gaps)
      gaps.push({ ...gap, bundleId, attributeSet: sets.use(attributes) });
  }
  return {
    turns: diffRows('turns', await findDerived(db, 'turns', BY_BUNDLE, storedIds), turns, turnMapKey),
    gaps: diffRows('gaps', await findDerived(db, 'gaps', BY_BUNDLE, storedIds), gaps, gapHint),
  };
}

export async function changesOfAttempts(
  db: ProjectDb,
  sets: SetIds,
  projected: Projections,
  storedIds: readonly string[],
): Promise<Required<Pick<ChangeSet, 'attempt_requests'>>> {
  const after = [...projected].flatMap(([bundleId, { turns }]) =>
    turns.flatMap((turn) => requestsOfTurn(turn, bundleId, (set) => sets.use(set))),
  );
  const before = await findDerived(db, 'attempt_requests', BY_BUNDLE, storedIds);
  return { attempt_requests: diffRows('attempt_requests', before, after, requestHint) };
}

export async function changesOfToolCalls(
  db: ProjectDb,
  sets: SetIds,
  projected: Projections,
  storedIds: readonly string[],
): Promise<ChangeSet> {
  const after = [...projected].flatMap(([bundleId, { turns }]) =>
    turns.flatMap((turn) => toolCallsOf(turn, bundleId, (set) => sets.use(set))),
  );
  const before = await findDerived(db, 'tool_calls', BY_BUNDLE, storedIds);
  return { tool_calls: diffRows('tool_calls', before, after, (row) => `${row.bundleId} ${row.at} ${row.toolName}`) };
}

/** `storedIds` are those of the receipts that may have a derived row already. */
export async function changesOfReceipts(
  db: ProjectDb,
  sets: AttributeSets,
  receipts: readonly Receipt[],
  storedIds: readonly string[],
): Promise<ChangeSet> {
  const before = await findDerived(db, 'receipt_requests', by('callId'), storedIds);
  const after = receipts.map((receipt) => requestOfReceipt(receipt, sets.use(receipt.attributes)));
  return { receipt_requests: diffRows('receipt_requests', before, after, requestHint) };
}
