// Which of two records of one attempt stands.
import { hash } from 'node:crypto';
import { unique } from './collections.ts';
import { toMillis } from './instant.ts';
import { formatMoney } from './money.ts';
import type { Attempt } from './records.ts';

const DIGESTED_DETAILS = [
  ...['step', 'latencyMs', 'reasoningTokens', 'timeToFirstTokenMs', 'finishReason', 'errorClass', 'httpStatus'],
  ...['providerCode', 'providerRequestId', 'retryable', 'contextWindow', 'connectionSlug', 'historyCompactRoute'],
] as (keyof Attempt['details'])[];

/** Tells settlements apart. Digests are stored, so these names, and their order, never change. */
function settlementDigest(attempt: Attempt): string {
  const { sessionId, runId, turnId, attemptId, logicalCallId, callKind, providerId, modelId, details } = attempt;
  // A price of ours is no part of what was sent.
  const [cost, rates] = details.priceSought ? [null, details.sentRates] : [attempt.cost, details.rates];
  const content = JSON.stringify({
    ...{ sessionId, runId, turnId, attemptId, logicalCallId, attempt: attempt.ordinal, callKind, providerId, modelId },
    startedAt: toMillis(attempt.startedAt),
    completedAt: toMillis(attempt.completedAt),
    status: attempt.status.toLowerCase(),
    usageBasis: attempt.usageBasis.toLowerCase(),
    inputTokens: attempt.inputTokens ?? undefined,
    outputTokens: attempt.outputTokens ?? undefined,
    cacheReadInputTokens: attempt.cacheReadInputTokens ?? undefined,
    cacheWriteInputTokens: attempt.cacheWriteInputTokens ?? undefined,
    costBasis: cost === null ? 'unpriced' : 'priced',
    costUsd: cost === null ? undefined : formatMoney(cost),
    pricingRates: rates && {
      modelKey: rates.source,
      inputUsdPer1M: rates.input,
      outputUsdPer1M: rates.output,
      cacheReadUsdPer1M: rates.cacheRead,
      cacheWriteUsdPer1M: rates.cacheWrite,
    },
    ...Object.fromEntries(DIGESTED_DETAILS.map((name) => [name, details[name]])),
    attributes: {},
  });
  return hash('sha256', content, 'base64url').slice(0, 22);
}

export interface Settlement {
  /** Of the record that was just sent. */
  verdict: 'wins' | 'same' | 'loses';
  supersededDigests: Attempt['supersededDigests'];
}

const isProvisional = (attempt: Attempt): boolean => attempt.status === 'ABORTED' && attempt.usageBasis === 'MISSING';
const isAbridged = (attempt: Attempt): boolean => attempt.details.abridged === true;

export function settle(stored: Attempt, sent: Attempt): Settlement {
  const byRank =
    Number(isProvisional(stored)) - Number(isProvisional(sent)) ||
    sent.completedAt - stored.completedAt ||
    Number(isAbridged(stored)) - Number(isAbridged(sent));
  if (byRank > 0) return { verdict: 'wins', supersededDigests: sent.supersededDigests };
  if (byRank < 0) return { verdict: 'loses', supersededDigests: stored.supersededDigests };

  // A tie goes to the later arrival. Without this memory, a replay of the earlier one would be that, and win.
  const [ofStored, ofSent] = [settlementDigest(stored), settlementDigest(sent)];
  const known = stored.supersededDigests ?? [];
  const verdict = ofStored === ofSent ? 'same' : known.includes(ofSent) ? 'loses' : 'wins';
  const [winner, loser] = verdict === 'wins' ? [ofSent, ofStored] : [ofStored, ofSent];
  const all = unique([...known, ...(sent.supersededDigests ?? []), loser]).filter((digest) => digest !== winner);
  return { verdict, supersededDigests: all.length === known.length ? stored.supersededDigests : all };
}
