// What several emitters' entries are made of.
import { AGENT, CHAIN, EMBEDDING, MODEL, OTHER, type RoleRule, TOOL } from '../conventions.ts';
import type { Counting } from '../emitter.ts';
import type { Key } from '../values.ts';

export const INCLUSIVE: Counting = { cacheCounts: 'all' };
export const EXCLUSIVE: Counting = { cacheCounts: 'all', exclusiveInput: true };
export const UNCACHED_ONLY: Counting = { exclusiveInput: true, mayHideCache: true };

/** For an emitter with a key of its own for a span's kind. */
export const kinds = (key: Key, model: string[]): RoleRule[] => [
  { key, values: model, gives: MODEL },
  { key, values: ['embedding'], gives: EMBEDDING },
  { key, values: ['tool'], gives: TOOL },
  { key, values: ['agent'], gives: AGENT, namedBySpan: true },
  { key, values: ['chain'], gives: CHAIN },
  { key, gives: OTHER },
];
