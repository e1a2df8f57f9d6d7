import { LIMITS } from '../ledger/limits.js';
import { isPlainlySmall, measureJson } from './json-size.js';

const MAX_NESTED_VALUES = 100_000;

/** For JSON inside a string, whose depth and values the limits of the record around it could not see. */
export function nestsTooDeep(text: string): boolean {
  if (isPlainlySmall(text, LIMITS.jsonDepth)) return false;
  const { depth, values } = measureJson(text);
  return depth > LIMITS.jsonDepth || values > MAX_NESTED_VALUES;
}
