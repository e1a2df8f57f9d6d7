// What an attempt means by the fields that it leaves out. Each follows from the record alone, so a resend is the same.
import { Invalid, isTokenCount, TOKENS_RULE } from '../../model/fields.ts';
import { formatInstant, type Instant, instantFromMillis, instantInRange, toMillis } from '../../model/instant.ts';
import type { Usage } from '../../model/usage.ts';
import { type SentAttempt, TOKEN_FIELDS } from './attempt-shape.ts';

export interface Times {
  startedAt: Instant;
  completedAt: Instant;
  latencyMs: number;
}

/** Read as milliseconds, the seconds of the years 2001 to 2286 are all in early 1970. */
const looksLikeSeconds = (instant: Instant): boolean => instant >= 10n ** 12n && instant < 10n ** 13n;

export function timesOf({ startedAt, completedAt, latencyMs }: SentAttempt): Times | Invalid {
  if (typeof startedAt === 'bigint' && typeof completedAt === 'bigint') {
    if (completedAt < startedAt) return new Invalid('completedAt', 'is before startedAt');
    return { startedAt, completedAt, latencyMs: latencyMs ?? toMillis(completedAt - startedAt) };
  }
  const given = startedAt ?? completedAt;
  if (typeof given !== 'bigint') return new Invalid('completedAt', 'is required, or else startedAt or timestamp');
  const isStart = given === startedAt;
  if (looksLikeSeconds(given))
    return new Invalid(isStart ? 'startedAt' : 'completedAt', 'looks like seconds; send Unix milliseconds or ISO 8601');
  const length = instantFromMillis(latencyMs ?? 0);
  const other = length === null ? null : instantInRange(isStart ? given + length : given - length);
  if (other === null) return new Invalid('latencyMs', 'reaches outside the years 1970 to 9999');
  return { startedAt: isStart ? given : other, completedAt: isStart ? other : given, latencyMs: latencyMs ?? 0 };
}

/** Calls outside any turn are listed by their UTC day, since a turn is projected whole and has a size limit. */
export const listingOfDay = (prefix: string, at: Instant): string => `${prefix}-${formatInstant(at).slice(0, 10)}`;

export function usageBasisOf(sent: SentAttempt): NonNullable<SentAttempt['usageBasis']> {
  if (sent.usageBasis) return sent.usageBasis;
  if (typeof sent.inputTokens === 'number' && typeof sent.outputTokens === 'number') return 'reported';
  return TOKEN_FIELDS.some((name) => typeof sent[name] === 'number') ? 'partial' : 'missing';
}

/** A sender that states neither basis may be passing on a provider's counts, where a part can lie outside its whole. */
export function countsOf(sent: SentAttempt): Usage | Invalid {
  const counts: Usage = {
    input: sent.inputTokens ?? undefined,
    output: sent.outputTokens ?? undefined,
    cacheRead: sent.cacheReadInputTokens ?? undefined,
    cacheWrite: sent.cacheWriteInputTokens ?? undefined,
    reasoning: sent.reasoningTokens ?? undefined,
  };
  if (sent.usageBasis && sent.costBasis) return counts;
  const { input, output, cacheRead = 0, cacheWrite = 0, reasoning = 0 } = counts;
  if (input !== undefined && cacheRead + cacheWrite > input) counts.input = input + cacheRead + cacheWrite;
  if (output !== undefined && reasoning > output) counts.output = output + reasoning;
  if (!isTokenCount(counts.input ?? 0)) return new Invalid('inputTokens', `with the cached ones, ${TOKENS_RULE}`);
  if (!isTokenCount(counts.output ?? 0)) return new Invalid('outputTokens', `with the reasoning, ${TOKENS_RULE}`);
  if (sent.usageBasis === 'partial' && input !== undefined && output !== undefined) counts.incomplete = true;
  return counts;
}
