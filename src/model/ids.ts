import type { TurnKey } from './records.ts';

const BASE64URL = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_';
// Digits in code point order make ids sort as their parts do, so SQL can order by the parts.
const ORDERED = [...BASE64URL].sort().join('');

function translator(from: string, to: string): (text: string) => string {
  const table = new Uint8Array(256);
  for (let digit = 0; digit < from.length; digit++) table[from.charCodeAt(digit)] = to.charCodeAt(digit);
  return (text) => {
    const bytes = Buffer.from(text, 'latin1');
    for (let index = 0; index < bytes.length; index++) bytes[index] = table[bytes[index] as number] as number;
    return bytes.toString('latin1');
  };
}

const toOrdered = translator(BASE64URL, ORDERED);
const fromOrdered = translator(ORDERED, BASE64URL);

export function encodeId(prefix: string, parts: readonly string[]): string {
  return `${prefix}_${toOrdered(Buffer.from(parts.join('\0')).toString('base64url'))}`;
}

/** Null unless `id` is exactly what `encodeId` makes of `count` parts. */
export function decodeId(prefix: string, id: string, count: number): string[] | null {
  const parts = Buffer.from(fromOrdered(id.slice(prefix.length + 1)), 'base64url')
    .toString()
    .split('\0', count + 1);
  return parts.length === count && encodeId(prefix, parts) === id ? parts : null;
}

export interface CallKey extends TurnKey {
  logicalCallId: string;
}

export const turnGlobalId = (key: TurnKey): string => encodeId('turn', [key.sessionId, key.runId, key.turnId]);

export const callGlobalId = (key: CallKey): string =>
  encodeId('call', [key.sessionId, key.runId, key.turnId, key.logicalCallId]);

export function turnKeyOf(id: string): TurnKey | null {
  const parts = decodeId('turn', id, 3) as [string, string, string] | null;
  return parts && { sessionId: parts[0], runId: parts[1], turnId: parts[2] };
}

export function callKeyOf(id: string): CallKey | null {
  const parts = decodeId('call', id, 4) as [string, string, string, string] | null;
  return parts && { sessionId: parts[0], runId: parts[1], turnId: parts[2], logicalCallId: parts[3] };
}

// A turn's records come together, and a map finds a string that it has seen much quicker than an equal one.
let last = { sessionId: '', runId: '', turnId: '', key: '\0\0' };

/** A key for maps. Ids hold no NUL, so it is unambiguous. */
export function turnMapKey({ sessionId, runId, turnId }: TurnKey): string {
  if (turnId !== last.turnId || runId !== last.runId || sessionId !== last.sessionId)
    last = { sessionId, runId, turnId, key: `${sessionId}\0${runId}\0${turnId}` };
  return last.key;
}
