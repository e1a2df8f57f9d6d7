// An export of format 1 has events, attempts and receipts in their producers' forms, and these two kinds of its own.
import { isObject, type JsonObject } from '../../model/fields.ts';
import { formatInstant, UNKNOWN_TIME } from '../../model/instant.ts';

export const isFormat1 = (line: JsonObject): boolean => line.turnledger === 'span' || line.turnledger === 'unreadable';

/** The same line in format 2. */
export function fromFormat1({ turnledger: kind, ...record }: JsonObject): JsonObject {
  if (kind === 'unreadable') return { turnledger: 2, kind, record: { ...record, at: formatInstant(UNKNOWN_TIME) } };
  const { session, resourceSession, attributes, resource, batch } = isObject(record.facts) ? record.facts : record;
  return { turnledger: 2, kind, record: { ...record, session, resourceSession, attributes, resource, batch } };
}
