// A bundle is the records that are projected together: all of one trace, or all of one turn.
import { type Attributes, DistinctAttributes } from './attributes.ts';
import { digestOfParts } from './digest.ts';
import { attributesOfRecord, type RecordsByKind } from './entry.ts';
import { turnMapKey } from './ids.ts';
import type { TurnKey, Unreadable } from './records.ts';

export const BUNDLED_KINDS = ['event', 'attempt', 'unreadable', 'span'] as const;

export type BundledKind = (typeof BUNDLED_KINDS)[number];
export type BundledRecord = RecordsByKind[BundledKind];

/** Events are in arrival order. */
export type Bundle = { id: string } & { [Kind in BundledKind]: RecordsByKind[Kind][] };

export const emptyBundle = (id: string): Bundle => ({ id, event: [], attempt: [], unreadable: [], span: [] });

const TRACE_ID = /^[0-9a-f]{32}$/;
const SPAN_ID = /^[0-9a-f]{16}$/;

let last = { key: '', id: '' };

/** A turn with the ids that a trace could give it belongs to that trace, since it may have spans as well. */
export function bundleIdOfTurn(turn: TurnKey): string {
  const key = turnMapKey(turn);
  if (key === last.key) return last.id;
  const { sessionId, runId, turnId } = turn;
  const isOfTrace = TRACE_ID.test(runId) && (turnId === runId || SPAN_ID.test(turnId));
  last = { key, id: isOfTrace ? runId : digestOfParts([sessionId, runId, turnId]) };
  return last.id;
}

export function turnOfUnreadable({ sessionId, runId, turnId }: Unreadable): TurnKey | null {
  return runId === null || turnId === null ? null : { sessionId, runId, turnId };
}

export function bundleIdOf(record: BundledRecord): string {
  if ('traceId' in record) return record.traceId;
  if (!('recordId' in record)) return bundleIdOfTurn(record);
  const turn = turnOfUnreadable(record);
  return turn ? bundleIdOfTurn(turn) : digestOfParts([record.sessionId || record.recordId]);
}

const CHARACTERS_PER_RECORD = 250;

function weightOfText(value: unknown): number {
  if (typeof value === 'string') return Math.floor(value.length / CHARACTERS_PER_RECORD);
  let weight = 0;
  if (typeof value === 'object') for (const key in value) weight += weightOfText(value[key as keyof object]);
  return weight;
}

/** Measures the memory that records take: one for each, for each distinct attribute, and for each 250 characters. */
export class BundleScale {
  readonly #attributes = new DistinctAttributes();

  weigh(record: BundledRecord): number {
    const details = 'facts' in record ? record.facts : 'details' in record && record.details;
    return attributesOfRecord(record).reduce((sum, set) => sum + this.#weighNew(set), 1 + weightOfText(details));
  }

  #weighNew(attributes: Attributes): number {
    return this.#attributes.add(attributes).reduce((sum, pair) => sum + 1 + weightOfText(pair), 0);
  }
}

export function weightOfBundle(bundle: Bundle): number {
  const scale = new BundleScale();
  let weight = 0;
  for (const kind of BUNDLED_KINDS) for (const record of bundle[kind]) weight += scale.weigh(record);
  return weight;
}
