// OTLP logs in the shapes that Claude Code, Codex and Gemini CLI export, with SECRET wherever they may have text.
import { keyValues as allKeyValues, EPOCH, iso } from './records.ts';

export const SECRET = 'SECRET-TEXT';

const keyValues = (attributes) =>
  allKeyValues(Object.fromEntries(Object.entries(attributes).filter(([, value]) => value !== undefined)));

export const nanosAt = (ms: number) => `${EPOCH + ms}000000`;
const asText = (attributes) =>
  Object.fromEntries(
    Object.entries(attributes).map(([key, value]) => [key, value === undefined ? value : String(value)]),
  );

export const logExport = (logRecords, resource = {}) => ({
  resourceLogs: [{ resource: { attributes: keyValues(resource) }, scopeLogs: [{ logRecords }] }],
});

export async function sendLogs(client, logs, resource = {}, headers = {}) {
  const response = await client.post(
    '/v1/logs',
    'application/json',
    JSON.stringify(logExport(logs, resource)),
    headers,
  );
  if (!response.ok) throw new Error(`HTTP ${response.status}: ${await response.text()}`);
  return response.json();
}

const EMAIL = { 'user.email': 'ada@example.com' };

/** Without a `promptId`, it is an older version, which has no ids and writes numbers as text. */
export function claudeLogs(sessionId: string | undefined, promptId?: string) {
  const log = (name, ms, attributes, newer = {}) => ({
    timeUnixNano: nanosAt(ms),
    body: { stringValue: `claude_code.${name}` },
    attributes: keyValues({
      'session.id': sessionId,
      'event.name': name,
      'event.timestamp': iso(ms),
      ...EMAIL,
      ...(promptId ? { 'prompt.id': promptId, ...newer, ...attributes } : asText(attributes)),
    }),
  });
  const call = (ms) => ({ query_source: 'repl_main_thread', request_id: `req_${ms}` });
  const model = { model: 'claude-sonnet-4-5', duration_ms: 500 };
  const tool = { tool_name: 'Bash', tool_parameters: SECRET };
  return {
    log,
    prompt: (ms, rest = {}) => log('user_prompt', ms, { prompt: SECRET, ...rest }),
    request: (ms, input, output, rest = {}) =>
      log(
        'api_request',
        ms,
        {
          ...model,
          input_tokens: input,
          output_tokens: output,
          cache_read_tokens: 0,
          cache_creation_tokens: 0,
          ...rest,
        },
        call(ms),
      ),
    error: (ms, status, rest = {}) =>
      log('api_error', ms, { ...model, status_code: status, error: SECRET, ...rest }, call(ms)),
    decision: (ms, id, decision = 'accept') => log('tool_decision', ms, { ...tool, decision }, { tool_use_id: id }),
    tool: (ms, id, success = true) =>
      log(
        'tool_result',
        ms,
        { ...tool, success: String(success), duration_ms: '100', error: SECRET },
        { tool_use_id: id },
      ),
  };
}

export function codexLogs(sessionId: string) {
  const log = (name, ms, attributes) => ({
    timeUnixNano: '0',
    observedTimeUnixNano: nanosAt(ms + 1),
    body: null,
    attributes: keyValues(
      asText({
        'event.name': `codex.${name}`,
        'event.timestamp': iso(ms),
        'conversation.id': sessionId,
        'app.version': '0.170.0',
        model: 'gpt-5',
        ...EMAIL,
        ...attributes,
      }),
    ),
  });
  const end = { 'event.kind': 'response.completed' };
  const sent = (ms, status = 200) =>
    log('api_request', ms, {
      duration_ms: 100,
      endpoint: '/responses',
      'http.response.status_code': status,
      'error.message': status === 200 ? undefined : SECRET,
    });
  return {
    log,
    sent,
    prompt: (ms) => log('user_prompt', ms, { prompt: SECRET }),
    /** Three logs, for a request of 500 ms. */
    request: (ms, input, output, rest = {}) => [
      sent(ms - 400),
      log('sse_event', ms, { ...end, duration_ms: 0 }),
      log('sse_event', ms, {
        ...end,
        input_token_count: input,
        output_token_count: output,
        cached_token_count: 0,
        tool_token_count: input + output,
        ...rest,
      }),
    ],
    brokenStream: (ms) => log('sse_event', ms, { ...end, 'error.message': SECRET }),
    decision: (ms, id, decision = 'approved') =>
      log('tool_decision', ms, { tool_name: 'shell', call_id: id, decision }),
    tool: (ms, id, success = true) =>
      log('tool_result', ms, {
        tool_name: 'shell',
        call_id: id,
        duration_ms: 100,
        success,
        arguments: SECRET,
        output: SECRET,
      }),
  };
}

export function geminiLogs(sessionId: string) {
  const log = (name, ms, attributes) => ({
    timeUnixNano: nanosAt(ms),
    body: { stringValue: SECRET },
    attributes: keyValues({
      'session.id': sessionId,
      'event.name': `gemini_cli.${name}`,
      prompt_id: sessionId,
      ...EMAIL,
      ...attributes,
    }),
  });
  const model = { model: 'gemini-2.5-pro', role: 'main' };
  const request = (ms, name, attributes) => [
    log('api_request', ms - 500, { ...model, request_text: SECRET }),
    log(name, ms, { ...model, duration_ms: 500, ...attributes }),
  ];
  return {
    log,
    prompt: (ms) => log('user_prompt', ms, { prompt: SECRET }),
    request: (ms, input, output, rest = {}) =>
      request(ms, 'api_response', {
        input_token_count: input,
        output_token_count: output,
        response_text: SECRET,
        ...rest,
      }),
    error: (ms, status) =>
      request(ms, 'api_error', {
        status_code: status,
        'error.type': 'ApiError',
        'error.message': SECRET,
        error: SECRET,
      }),
    tool: (ms, success = true, decision?) =>
      log('tool_call', ms, { function_name: 'read_file', duration_ms: 100, success, decision, function_args: SECRET }),
  };
}
