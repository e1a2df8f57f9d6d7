import * as z from 'zod';
import * as field from '../../model/fields.ts';
import { allAs, asCount, asMillis, asNumber, asWord, respeller } from '../respell.ts';

export const TOKEN_FIELDS = [
  'inputTokens',
  'outputTokens',
  'cacheReadInputTokens',
  'cacheWriteInputTokens',
  'reasoningTokens',
] as const;

const STATUS_SYNONYMS = new Map([
  ['success', 'completed'],
  ['ok', 'completed'],
  ['error', 'failed'],
  ['cancelled', 'aborted'],
  ['canceled', 'aborted'],
]);

export const respellAttempt = respeller({
  ...allAs(asCount, [...TOKEN_FIELDS, 'contextWindow', 'step', 'attempt', 'httpStatus', 'schemaVersion']),
  ...allAs(asNumber, ['latencyMs', 'timeToFirstTokenMs']),
  ...allAs(asMillis, ['startedAt', 'completedAt']),
  ...allAs(asWord, ['usageBasis', 'costBasis']),
  status: (text) => STATUS_SYNONYMS.get(asWord(text)) ?? asWord(text),
});

export const attemptShape = z.object({
  schemaVersion: z.literal(1, 'only version 1 is supported; a newer one needs a newer turnledger').nullish(),
  sessionId: field.id,
  attemptId: field.id,
  modelId: field.id,
  runId: field.id.nullish(),
  turnId: field.id.nullish(),
  logicalCallId: field.id.nullish(),
  providerId: field.id.nullish(),
  step: field.ordinal.nullish(),
  attempt: field.ordinal.nullish(),
  callKind: field.label.nullish(),
  startedAt: field.millis.nullish(),
  completedAt: field.millis.nullish(),
  latencyMs: field.duration.nullish(),
  status: z.enum(['completed', 'failed', 'interrupted', 'aborted']).nullish(),
  usageBasis: z.enum(['reported', 'partial', 'missing']).nullish(),
  inputTokens: field.tokens.nullish(),
  outputTokens: field.tokens.nullish(),
  cacheReadInputTokens: field.tokens.nullish(),
  cacheWriteInputTokens: field.tokens.nullish(),
  reasoningTokens: field.tokens.nullish(),
  costBasis: z.enum(['priced', 'unpriced']).nullish(),
  costUsd: field.money.nullish(),
  pricingRates: z
    .object({
      modelKey: field.label.nullish(),
      inputUsdPer1M: field.moneyText.nullish(),
      outputUsdPer1M: field.moneyText.nullish(),
      cacheReadUsdPer1M: field.moneyText.nullish(),
      cacheWriteUsdPer1M: field.moneyText.nullish(),
    })
    .nullish(),
  timeToFirstTokenMs: field.duration.nullish(),
  finishReason: field.label.nullish(),
  errorClass: field.label.nullish(),
  httpStatus: field.ordinal.nullish(),
  providerCode: z.union([field.label, z.number().transform(String)], 'must be text or a number').nullish(),
  providerRequestId: field.label.nullish(),
  retryable: z.boolean().nullish(),
  contextWindow: field.tokens.nullish(),
  connectionSlug: field.label.nullish(),
  historyCompactRoute: field.label.nullish(),
  attributes: field.attributes.nullish(),
});

/** An attempt as its sender wrote it, with each field checked by itself. */
export type SentAttempt = z.output<typeof attemptShape>;
