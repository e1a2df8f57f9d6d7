// The Inferrail gateway's receipts.
import type { Entry } from '../../model/entry.ts';
import type { JsonObject } from '../../model/fields.ts';
import { entryOrRejection, salvage } from '../salvage.ts';
import { has, type Source } from '../source.ts';
import { decodeReceipt } from './receipt.ts';
import { RECEIPTS_TABLE } from './table.ts';

const standInFor = (value: JsonObject): Entry | undefined =>
  salvage('receipt', { id: value.receipt_id, at: value.timestamp, attributes: value.attributes }, value);

export const inferrail: Source = {
  recognises: (value) =>
    has(value, 'receipt_id') ? 'surely' : has(value, 'request_id') && has(value, 'route') && 'perhaps',
  open: () => (value) => entryOrRejection('receipt', decodeReceipt(value), () => standInFor(value)),
  standInFor,
  tables: [RECEIPTS_TABLE],
};
