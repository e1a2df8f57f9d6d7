import { LIMITS } from '../../model/limits.ts';

/** A parsed value can take a hundred bytes or more, however short its text, so bytes alone do not bound memory. */
export const MAX_VALUES = 5_000_000;

export const TOO_MANY_VALUES = `more than the limit of ${MAX_VALUES.toLocaleString('en')} values`;

/** Told how many values are about to be parsed. It throws if there is no room for them. */
export type ReserveValues = (count: number) => void;

export interface JsonSize {
  depth: number;
  /** Objects, arrays and scalars. An empty object or array counts twice. */
  values: number;
}

const SHORT_TEXT = 16 * 1024;

/** True for nearly every record, and much quicker than measuring it. */
export function isPlainlySmall(text: string, maxDepth: number): boolean {
  if (text.length > SHORT_TEXT) return false;
  let count = 0;
  for (const bracket of '{[') {
    for (let at = text.indexOf(bracket); at >= 0; at = text.indexOf(bracket, at + 1)) {
      if (++count > maxDepth) return false;
    }
  }
  return true;
}

function endOfString(text: string, start: number): number {
  for (let at = text.indexOf('"', start + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let backslashes = 0;
    while (text[at - backslashes - 1] === '\\') backslashes++;
    if (backslashes % 2 === 0) return at;
  }
  return text.length;
}

/** Measured on the text, since parsing it would take the memory that the limits protect. */
export function measureJson(text: string): JsonSize {
  const size = { depth: 0, values: 1 };
  let depth = 0;
  for (let at = 0; at < text.length; at++) {
    const char = text[at];
    if (char === '"') at = endOfString(text, at);
    else if (char === ',') size.values++;
    else if (char === '}' || char === ']') depth--;
    else if (char === '{' || char === '[') {
      size.values++;
      size.depth = Math.max(size.depth, ++depth);
    }
  }
  return size;
}

/** The text with all that lies deeper than `maxDepth` left out, or nothing if even that is over `maxLength`. */
export function outlineOf(text: string, maxDepth: number, maxLength: number): string {
  let [outline, from, depth] = ['', 0, 0];
  for (let at = 0; at < text.length && outline.length <= maxLength; at++) {
    const char = text[at];
    if (char === '"') at = endOfString(text, at);
    else if ((char === '{' || char === '[') && depth++ === maxDepth) outline += text.slice(from, at + 1);
    else if ((char === '}' || char === ']') && --depth === maxDepth) from = at;
  }
  return outline.length + text.length - from > maxLength ? '' : outline + text.slice(from);
}

const MAX_NESTED_VALUES = 100_000;

/** For JSON that is parsed on the side, such as that inside a string, which the limits of its record cannot see. */
export function isCostlyToParse(text: string): boolean {
  if (isPlainlySmall(text, LIMITS.jsonDepth)) return false;
  const { depth, values } = measureJson(text);
  return depth > LIMITS.jsonDepth || values > MAX_NESTED_VALUES;
}
