import type { Attributes } from './attributes.ts';
import type { Attempt, Receipt, RuntimeEvent, Unreadable } from './records.ts';
import type { Span } from './span.ts';

export interface RecordsByKind {
  event: RuntimeEvent;
  attempt: Attempt;
  receipt: Receipt;
  span: Span;
  unreadable: Unreadable;
}

export type RecordKind = keyof RecordsByKind;

/** Anything that can be stored. */
export type Entry = { [Kind in RecordKind]: { kind: Kind; record: RecordsByKind[Kind] } }[RecordKind];

export const attributesOfRecord = (record: Entry['record']): Attributes[] =>
  'resource' in record ? [record.attributes, record.resource, record.batch] : [record.attributes];

export type RejectionCode = 'MALFORMED' | 'INVALID' | 'CONFLICT' | 'TOO_LARGE';

export interface Rejected {
  kind: 'rejected';
  code: RejectionCode;
  message: string;
  /** Stored in the record's place, so that the sums show the loss. */
  standIn?: Entry | undefined;
  /** The input is none of our formats, as opposed to a faulty record in one of them. */
  foreign?: boolean;
}

export type Decoded = Entry | Rejected | { kind: 'skipped' };

export const SKIPPED: Decoded = Object.freeze({ kind: 'skipped' });

export const rejected = (code: RejectionCode, message: string, standIn?: Entry): Rejected => ({
  kind: 'rejected',
  code,
  message,
  standIn,
});
