// Jaeger's tags as OTLP attributes.
import { isObject, type JsonObject } from '../../model/fields.ts';
import { listOf } from '../otlp/values.ts';

const LONGEST_LIST = 1024;

function scalarOf(value: unknown): JsonObject | undefined {
  if (typeof value === 'string') return { stringValue: value };
  if (typeof value === 'boolean') return { boolValue: value };
  if (typeof value !== 'number') return undefined;
  return Number.isInteger(value) ? { intValue: value } : { doubleValue: value };
}

/** Jaeger has no lists, so it keeps one such as the finish reasons as JSON text. */
function listIn(value: unknown): JsonObject | undefined {
  if (typeof value !== 'string' || !value.startsWith('[') || value.length > LONGEST_LIST) return undefined;
  try {
    const values = (JSON.parse(value) as unknown[]).map(scalarOf);
    return values.includes(undefined) ? undefined : { arrayValue: { values } };
  } catch {
    return undefined;
  }
}

export type Tags = ReadonlyMap<string, unknown>;

export function tagsOf(list: unknown): Tags {
  const tags = new Map<string, unknown>();
  for (const tag of listOf(list))
    if (isObject(tag) && typeof tag.key === 'string' && tag.type !== 'binary') tags.set(tag.key, tag.value);
  return tags;
}

export const attributesOf = (tags: Tags): JsonObject[] =>
  Array.from(tags, ([key, value]) => ({ key, value: listIn(value) ?? scalarOf(value) }));
