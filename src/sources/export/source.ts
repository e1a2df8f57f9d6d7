// Our own exports, and the command line's uploads.
import { decodeEntry, FORMAT } from '../../model/codec.ts';
import { type Decoded, type Entry, rejected } from '../../model/entry.ts';
import { Invalid, isObject, type JsonObject } from '../../model/fields.ts';
import { salvage } from '../salvage.ts';
import type { Source } from '../source.ts';
import { fromFormat1, isFormat1 } from './format-1.ts';

function standInFor({ kind, record }: JsonObject): Entry | undefined {
  if (!isObject(record) || (kind !== 'event' && kind !== 'attempt' && kind !== 'receipt')) return undefined;
  return salvage(kind, { ...record, id: record.attemptId ?? record.id, at: record.completedAt ?? record.ts }, record);
}

function decode(given: JsonObject): Decoded[] {
  const line = isFormat1(given) ? fromFormat1(given) : given;
  if (line.turnledger !== FORMAT)
    return [rejected('INVALID', `turnledger: only formats up to ${FORMAT} are known; this needs a newer turnledger`)];
  const entry = decodeEntry(line.kind, line.record);
  return [entry instanceof Invalid ? rejected('INVALID', entry.message, standInFor(line)) : entry];
}

export const ownExport: Source = {
  recognises: (value) => (isFormat1(value) || (typeof value.turnledger === 'number' && 'record' in value)) && 'surely',
  open: () => decode,
  standInFor,
};
