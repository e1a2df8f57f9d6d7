import { type Rejected, rejected } from '../../model/entry.ts';
import { isObject, type JsonObject } from '../../model/fields.ts';
import { LIMITS } from '../../model/limits.ts';
import {
  isCostlyToParse,
  isPlainlySmall,
  MAX_VALUES,
  measureJson,
  outlineOf,
  type ReserveValues,
  TOO_MANY_VALUES,
} from './size.ts';

export const TOO_BIG = `the record is over the limit of ${LIMITS.recordBytes / 2 ** 20} MiB`;
const TOO_DEEP = `JSON is nested deeper than the limit of ${LIMITS.jsonDepth}`;

const BARE_NANOSECONDS = /(UnixNano"\s*:\s*)(\d{16,})(?=\s*[,}])/g;
const SAFE_TO_PARSE = 1024 * 1024;

interface Unparsed {
  refusal: Rejected;
  /** The top levels of a value that is too large to parse whole. */
  outline?: unknown;
}

const malformed = (message: string): Unparsed => ({ refusal: { ...rejected('MALFORMED', message), foreign: true } });
const NOT_AN_OBJECT = malformed('not a JSON object');
const CUT_SHORT = malformed('not valid JSON: it ends too early');
const NOT_JSON = malformed('not valid JSON');

function parse(text: string): unknown {
  try {
    // As bare numbers, nanoseconds would lose their last digits.
    return JSON.parse(text.includes('UnixNano') ? text.replace(BARE_NANOSECONDS, '$1"$2"') : text);
  } catch {
    // The parser's own message quotes the text.
    return undefined;
  }
}

/** A JSON object that is read on the side. Undefined for anything else, and for one that is costly to parse. */
export function parseNested(text: string): JsonObject | undefined {
  const value = isCostlyToParse(text) ? undefined : parse(text);
  return isObject(value) ? value : undefined;
}

/** The ids that say whose record it is lie in its top two levels, or in the first alone unless it is wrapped. */
const tooLarge = (text: string, cause: string): Unparsed => ({
  refusal: rejected('TOO_LARGE', cause),
  outline: parse(outlineOf(text, 2, SAFE_TO_PARSE) || outlineOf(text, 1, SAFE_TO_PARSE)),
});

function checkSize(text: string, reserve: ReserveValues | undefined): Unparsed | undefined {
  const { depth, values } = measureJson(text);
  if (depth > LIMITS.jsonDepth) return tooLarge(text, TOO_DEEP);
  if (values > MAX_VALUES) return tooLarge(text, `the record has ${TOO_MANY_VALUES}`);
  reserve?.(values);
  return undefined;
}

/** Parses one JSON object within the limits. `reserve` is not troubled with a small one. */
export function parseText(text: string | null, reserve?: ReserveValues): { value: unknown } | Unparsed {
  if (text === null) return { refusal: rejected('TOO_LARGE', TOO_BIG) };
  if (text !== '' && !text.startsWith('{')) return NOT_AN_OBJECT;
  if (!text.endsWith('}')) return CUT_SHORT;
  const unparsed = isPlainlySmall(text, LIMITS.jsonDepth) ? undefined : checkSize(text, reserve);
  if (unparsed) return unparsed;
  const value = parse(text);
  return value === undefined ? NOT_JSON : { value };
}
