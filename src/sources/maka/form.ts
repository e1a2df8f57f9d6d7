// Which kind of record a value is, told by its keys.
import type { JsonObject } from '../../model/fields.ts';
import { has } from '../source.ts';
import { ATTEMPT_ROW } from './attempt-row.ts';
import { isUsageCall } from './usage-call.ts';

export type Form = 'event' | 'attempt' | 'short attempt' | 'wrapped attempt' | 'attempt row' | 'usage call' | 'skipped';

const ATTEMPT_RUN_EVENT = 'model_call_attempt_recorded';
const MESSAGE_KEYS = ['content', 'actions', 'role'];
const EVENT_KEYS = [...MESSAGE_KEYS, 'partial', 'status'];

export const isStamped = (value: JsonObject): boolean => has(value, 'id') && has(value, 'ts');

/** An event may name a model too, so one that could be an event needs counts or a request's id to be an attempt. */
function isShortAttempt(value: JsonObject): boolean {
  const hasCounts = has(value, 'inputTokens') || has(value, 'outputTokens');
  const hasModel = has(value, 'model') || has(value, 'modelId');
  if (!(hasCounts || hasModel) || value.partial === true) return false;
  const namesTurn = has(value, 'turnId') || has(value, 'runId');
  if (namesTurn && MESSAGE_KEYS.some((key) => has(value, key))) return false;
  if (hasCounts && hasModel) return true;
  if (!has(value, 'sessionId') || has(value, 'type')) return false;
  return !namesTurn || has(value, 'requestId') || has(value, 'attemptId') || (hasCounts && !has(value, 'runId'));
}

export function formOf(value: JsonObject): Form {
  if (value.type === ATTEMPT_RUN_EVENT) return 'wrapped attempt';
  if (value.type === ATTEMPT_ROW) return 'attempt row';
  if (isUsageCall(value)) return 'usage call';
  const isAttempt = isStamped(value)
    ? has(value, 'attemptId') && has(value, 'logicalCallId') && has(value, 'usageBasis')
    : has(value, 'attemptId') || has(value, 'logicalCallId');
  if (isAttempt) return 'attempt';
  if (isShortAttempt(value)) return 'short attempt';
  const isRunEvent = typeof value.type === 'string' && !EVENT_KEYS.some((key) => has(value, key));
  return isRunEvent || value.partial === true ? 'skipped' : 'event';
}
