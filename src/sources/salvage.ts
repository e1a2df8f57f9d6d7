// Reading what can be read of a bad record.
import { createHash } from 'node:crypto';
import { salvageAttributes } from '../model/attributes.ts';
import { type Decoded, type Entry, type RecordKind, type RecordsByKind, rejected } from '../model/entry.ts';
import { Invalid, type JsonObject } from '../model/fields.ts';
import { instantFromMillis, parseInstant, UNKNOWN_TIME } from '../model/instant.ts';
import { isId } from '../model/text.ts';

const MAX_DIGESTED_PARTS = 10_000;

/** Tells nameless bad records apart by their top levels, whatever their key order, and keeps none of their text. */
export function digestOf(value: unknown): string {
  const hash = createHash('sha256');
  let partsLeft = MAX_DIGESTED_PARTS;
  const add = (part: unknown, depth: number): void => {
    if (typeof part !== 'object' || part === null) hash.update(`${typeof part}:${String(part)}\0`);
    else if (ArrayBuffer.isView(part)) hash.update(part as Uint8Array);
    else if (depth < 8) {
      for (const key of Object.keys(part).slice(0, MAX_DIGESTED_PARTS).sort()) {
        if (partsLeft-- <= 0) return;
        hash.update(`${key}\0`);
        add((part as JsonObject)[key], depth + 1);
      }
    }
  };
  add(value, 0);
  return hash.digest('hex').slice(0, 32);
}

export const asId = (value: unknown): string | null => (typeof value === 'string' && isId(value) ? value : null);

/** The values that a bad record has where its format keeps these things. */
export type Remains = Partial<Record<'id' | 'sessionId' | 'runId' | 'turnId' | 'at' | 'attributes', unknown>>;

/** Undefined for a record that names neither its session nor its receipt id. */
export function salvage(kind: 'event' | 'attempt' | 'receipt', remains: Remains, whole: unknown): Entry | undefined {
  const recordId = asId(remains.id);
  const sessionId = kind === 'receipt' ? recordId && '' : asId(remains.sessionId);
  if (sessionId === null) return undefined;
  const [runId, turnId] = [asId(remains.runId), asId(remains.turnId)];
  const at = typeof remains.at === 'number' ? instantFromMillis(remains.at) : parseInstant(asId(remains.at) ?? '');
  return {
    kind: 'unreadable',
    record: {
      sessionId,
      kind: recordId === null ? 'unidentified' : kind,
      recordId: recordId ?? digestOf(whole),
      runId: turnId && runId,
      turnId: runId && turnId,
      at: at ?? UNKNOWN_TIME,
      attributes: salvageAttributes(remains.attributes),
    },
  };
}

export function entryOrRejection<Kind extends RecordKind>(
  kind: Kind,
  record: RecordsByKind[Kind] | Invalid,
  standIn: () => Entry | undefined,
): Decoded[] {
  return [record instanceof Invalid ? rejected('INVALID', record.message, standIn()) : ({ kind, record } as Entry)];
}
