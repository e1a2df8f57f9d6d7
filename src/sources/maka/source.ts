// The Maka agent runtime's events and model call attempts. Any other runtime may write them too.
import { salvageAttributes } from '../../model/attributes.ts';
import { type Decoded, type Entry, SKIPPED } from '../../model/entry.ts';
import { isObject, type JsonObject } from '../../model/fields.ts';
import { asId, entryOrRejection, type Remains, salvage } from '../salvage.ts';
import { has, type Source } from '../source.ts';
import { withoutAliases } from './aliases.ts';
import { decodeAttempt } from './attempt.ts';
import { decodeAttemptRow } from './attempt-row.ts';
import { decodeEvent } from './event.ts';
import { type Form, formOf, isStamped } from './form.ts';
import { TABLES } from './tables.ts';
import { attemptOfUsageCall, decodeUsageCall } from './usage-call.ts';
import { decodeWrappedAttempt } from './wrapped-attempt.ts';

function recognises(value: JsonObject): ReturnType<Source['recognises']> {
  if (isStamped(value) && has(value, 'sessionId')) return 'surely';
  const form = formOf(value);
  // Other formats have a model and counts too.
  if (form === 'short attempt') return 'perhaps';
  if (form !== 'event' && form !== 'skipped') return 'surely';
  const hasIds = has(value, 'runId') || has(value, 'turnId') || (has(value, 'sessionId') && !has(value, 'type'));
  return hasIds && 'perhaps';
}

const turnOf = (runId: unknown, turnId: unknown): Remains => ({ runId: runId ?? turnId, turnId: turnId ?? runId });

function attemptIn(value: JsonObject, form: Form): JsonObject {
  if (form === 'usage call') return attemptOfUsageCall(value);
  return form === 'wrapped attempt' && isObject(value.data) ? value.data : value;
}

function standInFor(value: JsonObject): Entry | undefined {
  const form = formOf(value);
  if (form === 'skipped') return undefined;
  if (form === 'event')
    return salvage('event', { ...value, ...turnOf(value.runId, value.turnId), at: value.ts }, value);
  const attempt = attemptIn(value, form);
  // The id of a run event is not its attempt's.
  const named = attempt === value && form === 'wrapped attempt' ? attempt : withoutAliases(attempt);
  const remains = {
    id: named.attemptId,
    sessionId: asId(attempt.sessionId) ?? value.sessionId,
    ...turnOf(asId(attempt.runId) ?? value.runId, asId(attempt.turnId) ?? value.turnId),
    at: [named.completedAt, attempt.startedAt, value.ts].find((at) => typeof at === 'number') ?? named.completedAt,
    attributes: { ...salvageAttributes(value.attributes), ...salvageAttributes(attempt.attributes) },
  };
  return salvage('attempt', remains, attempt);
}

function decode(value: JsonObject): Decoded[] {
  const standIn = (): Entry | undefined => standInFor(value);
  switch (formOf(value)) {
    case 'skipped':
      return [SKIPPED];
    case 'event':
      return entryOrRejection('event', decodeEvent(value), standIn);
    case 'attempt':
    case 'short attempt':
      return entryOrRejection('attempt', decodeAttempt(value), standIn);
    case 'wrapped attempt':
      return entryOrRejection('attempt', decodeWrappedAttempt(value), standIn);
    case 'usage call':
      return entryOrRejection('attempt', decodeUsageCall(value), standIn);
    case 'attempt row':
      return decodeAttemptRow(value, standIn);
  }
}

export const maka: Source = { recognises, open: () => decode, standInFor, tables: TABLES };
