// The few values that are taken from a transcript's lines. One of the wrong type is an absent one.
import { type Attributes, cleanValue } from '../model/attributes.ts';
import { isObject, isTokenCount, type JsonObject } from '../model/fields.ts';
import { END_OF_9999_MS } from '../model/instant.ts';
import { LIMITS } from '../model/limits.ts';
import { cleanLabel, fitsBytes, isId, looksLikeName } from '../model/text.ts';

const NOTHING: JsonObject = Object.freeze({});
const ROOM_FOR_SUFFIX = 32;
const HOME_FOLDER = /^([a-z]:|\/mnt\/[a-z]|\/var|\/usr|\/export)?\/((home|users)\/[^/]+|root)$/i;

export const UUID = /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/i;

export const objectOf = (value: unknown): JsonObject => (isObject(value) ? value : NOTHING);
export const objectsOf = (value: unknown): JsonObject[] => (Array.isArray(value) ? value.filter(isObject) : []);

/** Short enough to be part of another id. */
export const idOf = (value: unknown): string | undefined =>
  typeof value === 'string' && isId(value) && fitsBytes(value, LIMITS.idBytes - ROOM_FOR_SUFFIX) ? value : undefined;

/** The name of a model, tool or agent. A model writes some of these, so a sentence is not taken for one. */
export const nameOf = (value: unknown): string | undefined =>
  typeof value === 'string' && looksLikeName(value.replaceAll('@', '-')) ? cleanLabel(value) : undefined;

/** A word of the tool's own, such as `rate_limit`. */
export const codeOf = (value: unknown): string | undefined =>
  typeof value === 'string' && value.length <= 48 && /^[a-z][a-z_]*$/.test(value) ? value : undefined;

/** Unix milliseconds. */
export function timeOf(value: unknown): number | undefined {
  const millis = typeof value === 'string' ? Date.parse(value) : Number.NaN;
  return millis > 0 && millis < END_OF_9999_MS ? millis : undefined;
}

/** A count that is there and is no count makes its line unreadable. */
export const areCounts = (...values: unknown[]): boolean =>
  values.every((value) => value === undefined || value === null || (typeof value === 'number' && isTokenCount(value)));

export const countOf = (value: unknown): number | undefined =>
  typeof value === 'number' && isTokenCount(value) ? value : undefined;

/** A home folder's name is its user's. */
export function workspaceOf(cwd: unknown): string | undefined {
  if (typeof cwd !== 'string') return undefined;
  const folders = cwd.split(/[\\/]/).filter((name, index) => name !== '' || index === 0);
  return folders.length < 2 || HOME_FOLDER.test(folders.join('/')) ? undefined : folders.at(-1);
}

/** Returns `known` itself where nothing differs, so that records share their sets. */
export function attributesOf(given: Record<string, unknown>, known?: Attributes): Attributes {
  let attributes = known ?? {};
  for (const name in given) {
    const value = given[name];
    if (typeof value === 'string' && value !== '' && value !== attributes[name])
      attributes = { ...attributes, [name]: cleanValue(value) };
  }
  return attributes;
}
