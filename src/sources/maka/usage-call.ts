// The calls of Maka's usage log: titles, recaps, memory and reviews, and the turns from before it recorded attempts.
import { Invalid, type JsonObject } from '../../model/fields.ts';
import type { Attempt } from '../../model/records.ts';
import { has } from '../source.ts';
import { decodeAttempt } from './attempt.ts';
import { listingOfDay } from './attempt-defaults.ts';
import { TOKEN_FIELDS } from './attempt-shape.ts';

/** The `type` that the table's rows are given. Elsewhere their ids tell them. */
export const USAGE_CALL = 'usage_llm_call';

/** For spend that belongs to no conversation, such as the daily review. */
export const NO_SESSION = 'maka-background';

export function isUsageCall(value: JsonObject): boolean {
  if (value.type === USAGE_CALL) return true;
  const isNamedSo = typeof value.id === 'string' && value.id.startsWith('usage_');
  return isNamedSo && has(value, 'providerId') && has(value, 'ts') && !has(value, 'runId') && !has(value, 'attemptId');
}

export function attemptOfUsageCall(call: JsonObject): JsonObject {
  const attempt: JsonObject = {
    ...call,
    sessionId: call.sessionId ?? NO_SESSION,
    logicalCallId: call.callId,
    cacheReadInputTokens: call.cacheHitInputTokens ?? call.cachedInputTokens ?? call.cacheReadInputTokens,
  };
  // The log writes 0 for a price that it lacks, and for counts that it lacks.
  if (attempt.costUsd === 0) attempt.costUsd = undefined;
  if (!TOKEN_FIELDS.some((name) => attempt[name])) for (const name of TOKEN_FIELDS) attempt[name] = undefined;
  return attempt;
}

export function decodeUsageCall(call: JsonObject): Attempt | Invalid {
  const attempt = decodeAttempt(attemptOfUsageCall(call));
  if (attempt instanceof Invalid) return attempt;
  const { details } = attempt;
  // No branch repeats these.
  attempt.fingerprint = undefined;
  if (details.outsideTurn) attempt.runId = attempt.turnId = listingOfDay('side-calls', attempt.completedAt);
  else if (!has(call, 'runId')) details.outsideTurn = details.abridged = true;
  else if (attempt.callKind === 'main') details.sumsTurn = true;
  return attempt;
}
