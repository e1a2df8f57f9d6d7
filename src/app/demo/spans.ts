import type { JsonObject } from '../../model/fields.ts';

export type SpanAttributes = Record<string, string | number>;

export interface DemoSpan {
  id: number;
  /** Absent for the root. */
  parent?: number;
  /** After the trace's start. */
  ms: [from: number, to: number];
  attributes: SpanAttributes;
}

const STATUS_ERROR = 2;

const spanId = (number: number): string => String(number).padStart(16, 'a');

const pairs = (attributes: SpanAttributes): JsonObject[] =>
  Object.entries(attributes).map(([key, value]) => ({
    key,
    value: typeof value === 'string' ? { stringValue: value } : { intValue: value },
  }));

export const agent = (name: string): SpanAttributes => ({
  'gen_ai.operation.name': 'invoke_agent',
  'gen_ai.agent.name': name,
});

export const tool = (name: string): SpanAttributes => ({
  'gen_ai.operation.name': 'execute_tool',
  'gen_ai.tool.name': name,
});

/** The span attributes that become a record's own. */
export const labels = (attributes: SpanAttributes): SpanAttributes =>
  Object.fromEntries(Object.entries(attributes).map(([name, value]) => [`turnledger.attribute.${name}`, value]));

export const usage = (input: number, output: number): SpanAttributes => ({
  'gen_ai.usage.input_tokens': input,
  'gen_ai.usage.output_tokens': output,
});

export const chat = (model: string, input: number, output: number, cached?: number): SpanAttributes => ({
  'gen_ai.operation.name': 'chat',
  'gen_ai.provider.name': 'openai',
  'gen_ai.request.model': model,
  ...usage(input, output),
  ...(cached !== undefined && { 'gen_ai.usage.cache_read.input_tokens': cached }),
});

/** One trace as an OTLP export. A span with an `error.type` has failed. */
export function traceExport(
  service: string,
  traceId: string,
  startMs: number,
  demoSpans: readonly DemoSpan[],
): JsonObject {
  const spans = demoSpans.map(({ id, parent, ms: [from, to], attributes }) => ({
    traceId,
    spanId: spanId(id),
    parentSpanId: parent === undefined ? '' : spanId(parent),
    startTimeUnixNano: `${startMs + from}000000`,
    endTimeUnixNano: `${startMs + to}000000`,
    attributes: pairs(attributes),
    ...('error.type' in attributes && { status: { code: STATUS_ERROR } }),
  }));
  return { resourceSpans: [{ resource: { attributes: pairs({ 'service.name': service }) }, scopeSpans: [{ spans }] }] };
}
