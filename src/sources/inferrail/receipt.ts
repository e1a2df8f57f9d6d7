import * as z from 'zod';
import { NO_ATTRIBUTES } from '../../model/attributes.ts';
import * as field from '../../model/fields.ts';
import { Invalid, parseWith } from '../../model/fields.ts';
import type { Receipt } from '../../model/records.ts';
import { allAs, asCount, asNumber, asWord, respeller } from '../respell.ts';

const shape = z.object({
  receipt_id: field.id,
  request_id: field.id,
  route: field.label,
  provider: field.label,
  model: field.label,
  timestamp: field.isoInstant,
  status: z.enum(['success', 'error', 'partial']),
  prompt_tokens: field.tokens.nullish(),
  completion_tokens: field.tokens.nullish(),
  cache_read_input_tokens: field.tokens.nullish(),
  cache_creation_input_tokens: field.tokens.nullish(),
  estimated_cost_usd: field.money.nullish(),
  pricing: z
    .object({
      source: field.label.nullish(),
      input_usd_per_million: field.moneyText.nullish(),
      output_usd_per_million: field.moneyText.nullish(),
      cache_read_usd_per_million: field.moneyText.nullish(),
      cache_write_5m_usd_per_million: field.moneyText.nullish(),
    })
    .nullish(),
  attributes: field.attributes.nullish(),
  total_latency_ms: field.duration.nullish(),
  retry_count: field.ordinal.nullish(),
});

const respell = respeller({
  ...allAs(asCount, ['prompt_tokens', 'completion_tokens', 'cache_read_input_tokens', 'cache_creation_input_tokens']),
  retry_count: asCount,
  total_latency_ms: asNumber,
  status: asWord,
});

/** What `inferrail demo` writes. A real provider that an operator named `demo` has a real price. */
const isSimulated = ({ provider, pricing }: z.output<typeof shape>): boolean =>
  provider === 'demo' && (!pricing || pricing.source?.startsWith('DEMO') === true);

export function decodeReceipt(input: unknown): Receipt | Invalid {
  const receipt = parseWith(shape, respell(input));
  if (receipt instanceof Invalid) return receipt;
  const pricing = receipt.pricing ?? undefined;
  return {
    id: receipt.receipt_id,
    ts: receipt.timestamp,
    route: receipt.route,
    providerId: receipt.provider,
    modelId: receipt.model,
    status: field.upper(receipt.status),
    inputTokens: receipt.prompt_tokens ?? null,
    outputTokens: receipt.completion_tokens ?? null,
    cacheReadInputTokens: receipt.cache_read_input_tokens ?? null,
    cacheWriteInputTokens: receipt.cache_creation_input_tokens ?? null,
    cost: receipt.estimated_cost_usd ?? null,
    attributes: receipt.attributes ?? NO_ATTRIBUTES,
    details: {
      requestId: receipt.request_id,
      latencyMs: receipt.total_latency_ms ?? 0,
      retryCount: receipt.retry_count ?? 0,
      simulated: isSimulated(receipt) || undefined,
      rates: pricing && {
        source: pricing.source ?? undefined,
        input: pricing.input_usd_per_million ?? undefined,
        output: pricing.output_usd_per_million ?? undefined,
        cacheRead: pricing.cache_read_usd_per_million ?? undefined,
        cacheWrite: pricing.cache_write_5m_usd_per_million ?? undefined,
      },
    },
  };
}
