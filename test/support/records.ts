// Builders of input. Times are milliseconds after EPOCH.

export const EPOCH = Date.UTC(2026, 2, 10, 12);
export const iso = (ms) => new Date(EPOCH + ms).toISOString();

export const NO_TOKENS = { usageBasis: 'missing', inputTokens: undefined, outputTokens: undefined };
export const REFUSED = { status: 'failed', ...NO_TOKENS };

export function inTurn(sessionId, turnId = 'turn', runId = 'run') {
  const key = { sessionId, runId, turnId };
  const event = (id, ms, fields = {}) => ({ ...key, id, ts: EPOCH + ms, ...fields });
  const unique = (kind, ms) => `${runId}/${turnId}/${kind}@${ms}`;
  return {
    event,
    status: (ms, status) => event(unique('status', ms), ms, { status }),
    dispatch: (id, ms, { callId = id, toolName = 'shell' } = {}) =>
      event(id, ms, {
        actions: {
          toolDispatch: { toolName, providerToolCallId: callId, operationId: `op:${id}`, recoveryMode: 'reconcile' },
        },
      }),
    result: (callId, ms, isError = false) =>
      event(unique(`result:${callId}`, ms), ms, { content: { kind: 'function_response', id: callId, isError } }),
    error: (id, ms, message, code?) => event(id, ms, { content: { kind: 'error', message, code } }),
    usage: (ms, tokenUsage = {}) =>
      event(unique('usage', ms), ms, { actions: { tokenUsage: { input: 70, output: 30, ...tokenUsage } } }),
    /** Lasts 50 ms, and is its own logical call, unless `fields` say otherwise. */
    attempt: (attemptId, ms, fields = {}) => ({
      ...key,
      attemptId,
      logicalCallId: attemptId,
      providerId: 'vendor',
      modelId: 'model-a',
      callKind: 'main',
      step: 0,
      attempt: 0,
      startedAt: EPOCH + ms,
      completedAt: EPOCH + ms + 50,
      latencyMs: 50,
      status: 'completed',
      usageBasis: 'reported',
      inputTokens: 100,
      outputTokens: 20,
      costBasis: fields.costUsd === undefined ? 'unpriced' : 'priced',
      ...fields,
    }),
  };
}

export const receipt = (id, cost, attributes = {}, fields = {}) => ({
  receipt_id: id,
  request_id: `request:${id}`,
  route: 'main',
  provider: 'vendor',
  model: 'model-a',
  timestamp: iso(0),
  status: 'success',
  prompt_tokens: 100,
  completion_tokens: 20,
  estimated_cost_usd: cost,
  total_latency_ms: 50,
  attributes,
  ...fields,
});

export const traceId = (number) => number.toString(16).padStart(32, '0');
export const spanId = (number) => number.toString(16).padStart(16, '0');

function anyValue(value) {
  if (typeof value === 'string') return { stringValue: value };
  return Number.isInteger(value) ? { intValue: String(value) } : { doubleValue: value };
}

export const keyValues = (attributes) =>
  Object.entries(attributes).map(([key, value]) => ({ key, value: anyValue(value) }));

/** Returns the builder of one trace's spans. A `parent` of 0 makes a root. */
export const inTrace =
  (trace) =>
  (id, parent, [fromMs, toMs], attributes = {}, fields = {}) => ({
    traceId: traceId(trace),
    spanId: spanId(id),
    parentSpanId: parent ? spanId(parent) : '',
    name: 'work',
    startTimeUnixNano: `${EPOCH + fromMs}000000`,
    endTimeUnixNano: `${EPOCH + toMs}000000`,
    attributes: keyValues(attributes),
    ...fields,
  });

export const FAILS = { status: { code: 2 } };
export const inSession = (id) => ({ 'session.id': id });
export const used = (input, output) => ({ 'gen_ai.usage.input_tokens': input, 'gen_ai.usage.output_tokens': output });
export const AGENT = { 'gen_ai.operation.name': 'invoke_agent' };
/** $2.50 and $10 for a million tokens in the catalogue. */
export const GPT_4O = {
  'gen_ai.operation.name': 'chat',
  'gen_ai.provider.name': 'openai',
  'gen_ai.request.model': 'gpt-4o',
};
export const toolNamed = (name) => ({ 'gen_ai.operation.name': 'execute_tool', 'gen_ai.tool.name': name });
