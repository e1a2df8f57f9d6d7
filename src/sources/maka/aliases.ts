// The other names that an attempt's fields go by.
import type { JsonObject } from '../../model/fields.ts';
import { has } from '../source.ts';

const ALIASES: Record<string, readonly string[]> = {
  attemptId: ['requestId', 'id'],
  modelId: ['model'],
  providerId: ['provider'],
  completedAt: ['timestamp', 'ts'],
};
const ALIASED = Object.keys(ALIASES);

/** The name under which the sender wrote a field, or else the field's own. */
export const nameAsSent = (attempt: JsonObject, name: string): string =>
  has(attempt, name) ? name : (ALIASES[name]?.find((alias) => has(attempt, alias)) ?? name);

export function withoutAliases(attempt: JsonObject): JsonObject {
  let record = attempt;
  for (const name of ALIASED) {
    const sent = nameAsSent(attempt, name);
    if (sent !== name) record = { ...record, [name]: attempt[sent] };
  }
  return record;
}
