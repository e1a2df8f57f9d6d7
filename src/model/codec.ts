// Our own form of a record: each line of an export, and of the command line's uploads.
import * as z from 'zod';
import { NO_ATTRIBUTES } from './attributes.ts';
import type { Entry, RecordKind, RecordsByKind } from './entry.ts';
import * as field from './fields.ts';
import { Invalid, type JsonObject, parseWith } from './fields.ts';
import { formatInstant, instantInRange, plusMillis } from './instant.ts';
import { formatMoney } from './money.ts';
import { spanFactsSchema } from './span.ts';
import { ratesSchema, usageSchema } from './usage.ts';

export const FORMAT = 2;

const orNull = <Value>(schema: z.ZodType<Value>): z.ZodType<Value | null> => schema.nullable().default(null);
const hex = (digits: number): z.ZodString =>
  z.string().regex(new RegExp(`^[0-9a-f]{${digits}}$`), `must be ${digits} lower-case hex digits`);

const attributes = field.attributes.optional().transform((given) => given ?? NO_ATTRIBUTES);
const label = field.label.optional();
const turnKey = { sessionId: field.id, runId: field.id, turnId: field.id };

const metered = {
  providerId: field.label,
  modelId: field.label,
  inputTokens: orNull(field.tokens),
  outputTokens: orNull(field.tokens),
  cacheReadInputTokens: orNull(field.tokens),
  cacheWriteInputTokens: orNull(field.tokens),
  cost: orNull(field.money),
  attributes,
};

const flag = z.literal(true).optional();
const standing = { copy: flag, outsideTurn: flag, guessedTurn: flag, agentRunId: field.id.optional() };
const fingerprint = hex(32).optional();

const eventFacts = z.object({
  ...standing,
  status: z.enum(['COMPLETED', 'FAILED', 'ABORTED', 'CANCELLED']).optional(),
  result: z.object({ callId: field.id, isError: z.boolean() }).optional(),
  error: z.object({ code: label, message: field.message.optional() }).optional(),
  dispatch: z
    .object({
      toolName: field.label,
      callId: field.id.optional(),
      operationId: field.id.optional(),
      recoveryPolicy: label,
    })
    .optional(),
  permission: z
    .object({ decision: z.enum(['allow', 'deny']), toolName: label, callId: field.id.optional() })
    .optional(),
  usage: z
    .object({
      input: field.tokens.optional(),
      output: field.tokens.optional(),
      runtimeSteps: field.ordinal.optional(),
      lacksCalls: flag,
    })
    .optional(),
  recovery: z.object({ operationId: field.id, disposition: field.label, reasonCode: field.label }).optional(),
  toolRequest: z.object({ toolName: field.label, callId: field.id }).optional(),
  failureClass: label,
  parentSessionId: field.id.optional(),
  checkpoint: z.object({ id: field.id.optional() }).optional(),
  revision: field.ordinal.optional(),
  durationMs: z.int().min(0).optional(),
  wholeTurn: flag,
  startsRun: z.object({ agentRunId: field.id, name: label }).optional(),
});

const attemptDetails = z.object({
  ...standing,
  step: field.ordinal,
  latencyMs: field.duration,
  reasoningTokens: field.tokens.optional(),
  timeToFirstTokenMs: field.duration.optional(),
  finishReason: label,
  errorClass: label,
  httpStatus: field.ordinal.optional(),
  providerCode: label,
  providerRequestId: label,
  retryable: z.boolean().optional(),
  contextWindow: field.tokens.optional(),
  connectionSlug: label,
  historyCompactRoute: label,
  rates: ratesSchema.optional(),
  usage: usageSchema.optional(),
  priceSought: flag,
  sentRates: ratesSchema.optional(),
  requestedModelId: label,
  serviceTier: label,
  abridged: flag,
  sumsTurn: flag,
  toldBy: z.enum(['transcript', 'logs']).optional(),
});

const endsBeforeStart = (end: string) => ({ path: [end], message: 'is before startedAt' });

const SCHEMAS: { [Kind in RecordKind]: z.ZodType<RecordsByKind[Kind]> } = {
  event: z
    .object({ ...turnKey, id: field.id, ts: field.isoInstant, facts: eventFacts, fingerprint, attributes })
    .refine(({ ts, facts }) => instantInRange(plusMillis(ts, facts.durationMs)) !== null, {
      path: ['facts', 'durationMs'],
      message: 'must end before the year 10000',
    }),
  attempt: z
    .object({
      ...turnKey,
      ...metered,
      attemptId: field.id,
      logicalCallId: field.id,
      ordinal: field.ordinal,
      callKind: field.label,
      startedAt: field.isoInstant,
      completedAt: field.isoInstant,
      status: z.enum(['COMPLETED', 'FAILED', 'INTERRUPTED', 'ABORTED']),
      usageBasis: z.enum(['REPORTED', 'PARTIAL', 'MISSING']),
      details: attemptDetails,
      fingerprint,
      supersededDigests: z.array(z.string().regex(/^[\w-]{22}$/, 'must be a digest')).optional(),
    })
    .refine((attempt) => attempt.completedAt >= attempt.startedAt, endsBeforeStart('completedAt')),
  receipt: z.object({
    ...metered,
    id: field.id,
    ts: field.isoInstant,
    route: field.label,
    status: z.enum(['SUCCESS', 'PARTIAL', 'ERROR']),
    details: z.object({
      requestId: field.id,
      latencyMs: field.duration,
      retryCount: field.ordinal,
      simulated: flag,
      rates: ratesSchema.optional(),
    }),
  }),
  span: z
    .object({
      traceId: hex(32),
      spanId: hex(16),
      parentId: orNull(hex(16)),
      startedAt: field.isoInstant,
      endedAt: field.isoInstant,
      session: orNull(field.id),
      resourceSession: orNull(field.id),
      attributes,
      resource: attributes,
      batch: attributes,
      facts: spanFactsSchema,
    })
    .refine((span) => span.endedAt >= span.startedAt, endsBeforeStart('endedAt')),
  unreadable: z
    .object({
      sessionId: z.literal('').or(field.id),
      kind: z.enum(['event', 'attempt', 'receipt', 'unidentified']),
      recordId: field.id,
      runId: orNull(field.id),
      turnId: orNull(field.id),
      at: field.isoInstant,
      attributes,
    })
    .refine(({ sessionId, kind }) => (sessionId === '') === (kind === 'receipt'), {
      path: ['sessionId'],
      message: 'must be empty for a receipt, and only then',
    }),
};

/** Takes the `record` of a line. */
export function decodeEntry(kind: unknown, record: unknown): Entry | Invalid {
  if (typeof kind !== 'string' || !Object.hasOwn(SCHEMAS, kind))
    return new Invalid('kind', `must be one of ${Object.keys(SCHEMAS).join(', ')}`);
  const decoded = parseWith<unknown>(SCHEMAS[kind as RecordKind], record, 'record');
  return decoded instanceof Invalid ? decoded : ({ kind, record: decoded } as Entry);
}

export function encodeEntry({ kind, record }: Entry): string {
  const fields: JsonObject = {};
  for (const [name, value] of Object.entries(record)) {
    if (value === null || value === NO_ATTRIBUTES) continue;
    if (typeof value !== 'bigint') fields[name] = value;
    else fields[name] = name === 'cost' ? formatMoney(value) : formatInstant(value);
  }
  return JSON.stringify({ turnledger: FORMAT, kind, record: fields });
}
