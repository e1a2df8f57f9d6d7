import * as z from 'zod';
import type { Attributes } from './attributes.ts';
import { digestOfParts } from './digest.ts';
import * as field from './fields.ts';
import type { Instant } from './instant.ts';
import { priceSchema, usageSchema } from './usage.ts';

const flag = z.literal(true).optional();

export const spanFactsSchema = z.object({
  role: z.enum(['model', 'tool', 'agent', 'container', 'other']),
  /** The instrumentation's name. A span that format 1 stored has none, and keeps the rules of that time. */
  scope: field.label.optional(),
  /** Which entry of the emitters' table its counts were read by. */
  emitter: field.label.optional(),
  /** An agent's, or a chain's that may turn out to be a graph. */
  name: field.label.optional(),
  remoteParent: flag,
  /** It is a run that makes model calls of its own, and retries them. */
  callsModel: flag,
  /** For a chain of a graph library: how many graphs it is inside, and the node of the innermost. */
  graphDepth: field.ordinal.optional(),
  graphNode: field.label.optional(),
  /** It only carries the outcome of the tool above it. */
  partOfTool: flag,
  /** Its status says that it succeeded. With neither this nor `failed`, it has no status. */
  ok: flag,
  /** It stands in for a rejected span, and has only what could be read of that. */
  unreadable: flag,
  failed: flag,
  /** It failed by a timeout or a cancellation. */
  cutOff: flag,
  errorClass: field.label.optional(),
  errorMessage: field.message.optional(),
  provider: field.label.optional(),
  model: field.label.optional(),
  requestedModel: field.label.optional(),
  responseId: field.label.optional(),
  /** Its `tellerOf`, where another trace may tell of the same request. */
  teller: field.label.optional(),
  /** With a response id: its arrival in Unix milliseconds. */
  receivedAtMs: z.int().min(0).optional(),
  httpStatus: field.ordinal.optional(),
  embedding: flag,
  usage: usageSchema.optional(),
  serviceTier: field.label.optional(),
  reportedCost: field.moneyText.optional(),
  firstTokenMs: field.duration.optional(),
  finishReason: field.label.optional(),
  logicalCallId: field.label.optional(),
  toolName: field.label.optional(),
  toolCallId: field.label.optional(),
  /** Absent until the span is first priced. */
  price: priceSchema.optional(),
});

export type SpanFacts = z.output<typeof spanFactsSchema>;
export type SpanRole = SpanFacts['role'];

/** The allow-listed part of an OpenTelemetry span. */
export interface Span {
  traceId: string;
  spanId: string;
  parentId: string | null;
  startedAt: Instant;
  endedAt: Instant;
  /** The sessions that it and its resource name. */
  session: string | null;
  resourceSession: string | null;
  /** Its own attributes, its resource's and its batch's. */
  attributes: Attributes;
  resource: Attributes;
  batch: Attributes;
  facts: SpanFacts;
}

export const SPAN_ATTRIBUTE_LAYERS = ['attributes', 'resource', 'batch'] as const;

const DIGITS_EACH = 6;

export const tellerOf = (scope: string, service: string): string =>
  [scope, service].map((name) => digestOfParts([name]).slice(0, DIGITS_EACH)).join('');

export const serviceOfTeller = (teller: string): string => teller.slice(DIGITS_EACH);
