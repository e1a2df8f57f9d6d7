import { hash } from 'node:crypto';
import { type Attributes, NO_ATTRIBUTES } from './attributes.ts';
import { compareCodePoints } from './text.ts';

/** 128 bits in hex. These are stored as keys, so how they are made never changes. */
export const digestOfParts = (parts: readonly string[]): string => hash('sha256', parts.join('\0')).slice(0, 32);

const LONG_TEXT = 1024;
const MAX_REMEMBERED = 4096;
const idsByText = new Map<string, string>();
const idsOfLongSets = new WeakMap<Attributes, string>();
let last: { attributes: Attributes; id: string | null } = { attributes: NO_ATTRIBUTES, id: null };

/** The key that a set of attributes is stored under, once. Null for the empty set. */
export function attributeSetId(attributes: Attributes): string | null {
  if (attributes !== last.attributes) last = { attributes, id: findSetId(attributes) };
  return last.id;
}

function findSetId(attributes: Attributes): string | null {
  if (attributes === NO_ATTRIBUTES) return null;
  const ofLongSet = idsOfLongSets.get(attributes);
  if (ofLongSet) return ofLongSet;
  const text = JSON.stringify(attributes);
  if (text === '{}') return null;
  const remembered = idsByText.get(text);
  if (remembered) return remembered;

  const id = digestOfParts(
    Object.entries(attributes)
      .sort(([left], [right]) => compareCodePoints(left, right))
      .flat(),
  );
  if (idsByText.size >= MAX_REMEMBERED) idsByText.clear();
  if (text.length > LONG_TEXT) idsOfLongSets.set(attributes, id);
  else idsByText.set(text, id);
  return id;
}
