import { LIMITS } from './limits.ts';

/** PostgreSQL refuses NUL, and a lone surrogate has no UTF-8 form. */
export function isStorable(text: string): boolean {
  return text.isWellFormed() && !text.includes('\0');
}

export function cleanText(text: string): string {
  return isStorable(text) ? text : text.toWellFormed().replaceAll('\0', '\ufffd');
}

export function fitsBytes(text: string, bytes: number): boolean {
  return text.length * 3 <= bytes || (text.length <= bytes && Buffer.byteLength(text) <= bytes);
}

/** Never inside a character. */
export function cutToBytes(text: string, bytes: number): string {
  if (fitsBytes(text, bytes)) return text;
  const buffer = Buffer.alloc(bytes);
  return buffer.toString('utf8', 0, buffer.write(text));
}

export function isId(text: string): boolean {
  return text !== '' && fitsBytes(text, LIMITS.idBytes) && isStorable(text);
}

function cut(text: string, codePoints: number): string {
  if (text.length <= codePoints) return text;
  return Array.from(text.slice(0, codePoints * 2))
    .slice(0, codePoints)
    .join('');
}

export const cleanLabel = (text: string): string => cleanText(cut(text, LIMITS.labelCodePoints));
export const cleanMessage = (text: string): string => cleanText(cut(text, LIMITS.messageCodePoints));

const NAME = /^[\p{L}\p{N}\p{M}_.:/\\$#<>()[\]+-]+( [\p{L}\p{N}\p{M}_.:/\\$#<>()[\]+-]+){0,2}$/u;
const PUNCTUATED = /[.:]( |$)/;
// These scripts put no spaces between words.
const UNSPACED_SENTENCE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}ー]{11}/u;
const LONGEST_NAME = 128;

/** Up to three words, such as `openai.RateLimitError` or `execute_tool search`. A sentence may quote a prompt. */
export const looksLikeName = (text: string): boolean =>
  text.length <= LONGEST_NAME && NAME.test(text) && !PUNCTUATED.test(text) && !UNSPACED_SENTENCE.test(text);

// Surrogates stand for code points above every other UTF-16 unit.
const rank = (unit: number): number => (unit >= 0xd800 && unit <= 0xdfff ? unit + 0x10000 : unit);

/** The order of PostgreSQL's "C" collation. JavaScript's own differs above U+D7FF. */
export function compareCodePoints(left: string, right: string): number {
  const shared = Math.min(left.length, right.length);
  for (let index = 0; index < shared; index++) {
    const [a, b] = [left.charCodeAt(index), right.charCodeAt(index)];
    if (a !== b) return rank(a) - rank(b);
  }
  return left.length - right.length;
}
