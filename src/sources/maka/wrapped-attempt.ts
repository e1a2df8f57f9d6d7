// An attempt as the `data` of a run event.
import { mergeAttributes, NO_ATTRIBUTES } from '../../model/attributes.ts';
import * as field from '../../model/fields.ts';
import { Invalid, isObject, type JsonObject, parseWith } from '../../model/fields.ts';
import type { Attempt } from '../../model/records.ts';
import { asId } from '../salvage.ts';
import { has } from '../source.ts';
import { decodeAttempt } from './attempt.ts';

const TURN_KEY = ['sessionId', 'runId', 'turnId'] as const;
const outerAttributes = field.attributes.nullish();

/** The event's `data`, with the event's ids where it has none of its own. */
export function dataOf(runEvent: JsonObject): unknown {
  const { data } = runEvent;
  if (!isObject(data) || TURN_KEY.every((name) => has(data, name))) return data;
  return { ...data, ...Object.fromEntries(TURN_KEY.map((name) => [name, data[name] ?? runEvent[name]])) };
}

export function decodeWrappedAttempt(runEvent: JsonObject): Attempt | Invalid {
  const attempt = decodeAttempt(dataOf(runEvent), 'data');
  if (attempt instanceof Invalid) return attempt;
  const outer = parseWith(outerAttributes, runEvent.attributes, 'attributes');
  if (outer instanceof Invalid) return outer;
  attempt.attributes = mergeAttributes(outer ?? NO_ATTRIBUTES, attempt.attributes);

  // A branch that gives only the envelope new ids has told us that this is a copy.
  if (runEvent.sessionId !== attempt.sessionId && asId(runEvent.sessionId)) {
    for (const name of TURN_KEY) attempt[name] = asId(runEvent[name]) ?? attempt[name];
    attempt.details.copy = true;
    attempt.fingerprint = undefined;
  }
  return attempt;
}
