import { NO_ATTRIBUTES } from '../../model/attributes.ts';
import { Invalid, isObject, type JsonObject, parseWith, upper } from '../../model/fields.ts';
import type { Attempt } from '../../model/records.ts';
import type { Rates, Usage } from '../../model/usage.ts';
import { nameAsSent, withoutAliases } from './aliases.ts';
import { countsOf, listingOfDay, type Times, timesOf, usageBasisOf } from './attempt-defaults.ts';
import { attemptShape, respellAttempt, type SentAttempt, TOKEN_FIELDS } from './attempt-shape.ts';
import { fingerprintOfAttempt } from './fingerprint.ts';

function contradiction(sent: SentAttempt): Invalid | undefined {
  const isPriced = typeof sent.costUsd === 'bigint';
  if (sent.costBasis === 'priced' && !isPriced) return new Invalid('costUsd', 'is required when costBasis is priced');
  if (sent.costBasis === 'unpriced' && isPriced)
    return new Invalid('costUsd', 'is not allowed when costBasis is unpriced');
  const counted = sent.usageBasis === 'missing' && TOKEN_FIELDS.find((name) => typeof sent[name] === 'number');
  return counted ? new Invalid(counted, 'is not allowed when usageBasis is missing') : undefined;
}

function ratesOf({ pricingRates: rates }: SentAttempt): Rates | undefined {
  if (!rates) return undefined;
  return {
    source: rates.modelKey ?? undefined,
    input: rates.inputUsdPer1M ?? undefined,
    output: rates.outputUsdPer1M ?? undefined,
    cacheRead: rates.cacheReadUsdPer1M ?? undefined,
    cacheWrite: rates.cacheWriteUsdPer1M ?? undefined,
  };
}

const leavesPriceToUs = (sent: SentAttempt): boolean =>
  !sent.costBasis && typeof sent.costUsd !== 'bigint' && TOKEN_FIELDS.some((name) => sent[name]);

function attemptOf(sent: SentAttempt, times: Times, counts: Usage): Attempt {
  const namedTurn = sent.turnId ?? sent.runId;
  const turnId = namedTurn ?? listingOfDay('calls', times.completedAt);
  const attempt: Attempt = {
    sessionId: sent.sessionId,
    runId: sent.runId ?? turnId,
    turnId,
    attemptId: sent.attemptId,
    logicalCallId: sent.logicalCallId ?? sent.attemptId,
    ordinal: sent.attempt ?? 0,
    callKind: sent.callKind ?? 'main',
    providerId: sent.providerId ?? 'unknown',
    modelId: sent.modelId,
    startedAt: times.startedAt,
    completedAt: times.completedAt,
    status: upper(sent.status ?? (sent.errorClass ? 'failed' : 'completed')),
    usageBasis: upper(usageBasisOf(sent)),
    inputTokens: counts.input ?? null,
    outputTokens: counts.output ?? null,
    cacheReadInputTokens: counts.cacheRead ?? null,
    cacheWriteInputTokens: counts.cacheWrite ?? null,
    cost: sent.costUsd ?? null,
    attributes: sent.attributes ?? NO_ATTRIBUTES,
    fingerprint: undefined,
    details: {
      step: sent.step ?? 0,
      latencyMs: times.latencyMs,
      reasoningTokens: counts.reasoning,
      timeToFirstTokenMs: sent.timeToFirstTokenMs ?? undefined,
      finishReason: sent.finishReason ?? undefined,
      errorClass: sent.errorClass ?? undefined,
      httpStatus: sent.httpStatus ?? undefined,
      providerCode: sent.providerCode ?? undefined,
      providerRequestId: sent.providerRequestId ?? undefined,
      retryable: sent.retryable ?? undefined,
      contextWindow: sent.contextWindow ?? undefined,
      connectionSlug: sent.connectionSlug ?? undefined,
      historyCompactRoute: sent.historyCompactRoute ?? undefined,
      rates: ratesOf(sent),
    },
  };
  const { details } = attempt;
  attempt.fingerprint = fingerprintOfAttempt(attempt);
  if (!namedTurn) details.outsideTurn = true;
  if (leavesPriceToUs(sent)) details.usage = counts;
  return attempt;
}

function readAttempt(input: JsonObject): Attempt | Invalid {
  const sent = parseWith(attemptShape, respellAttempt(withoutAliases(input)));
  if (sent instanceof Invalid) return sent;
  const times = timesOf(sent);
  if (times instanceof Invalid) return times;
  const counts = contradiction(sent) ?? countsOf(sent);
  return counts instanceof Invalid ? counts : attemptOf(sent, times, counts);
}

/** `under` is the attempt's path in an enclosing record, for error messages. */
export function decodeAttempt(input: unknown, under = ''): Attempt | Invalid {
  if (!isObject(input)) return new Invalid(under, 'must be an object');
  const attempt = readAttempt(input);
  if (!(attempt instanceof Invalid)) return attempt;
  const message = attempt.message.replace(/^\w+/, (name) => nameAsSent(input, name));
  return new Invalid('', under === '' ? message : `${under}.${message}`);
}
