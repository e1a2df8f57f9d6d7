import type { Values } from '../values.ts';
import { cutOffClass, type Logged, type LoggingAgent, toolOf } from './agent.ts';

/** It is logged when the headers arrive. Only a refusal ends there. */
function requestSent(values: Values): Logged[] {
  if (values.text('endpoint')?.startsWith('/responses') === false) return [];
  const [httpStatus, message] = [values.text('http.response.status_code'), values.text('error.message')];
  if (message === undefined && !(Number(httpStatus) >= 400)) return [{ kind: 'sent' }];
  const errorClass = cutOffClass(httpStatus, message);
  return [{ kind: 'sent' }, { kind: 'request', status: 'FAILED', callKind: 'main', httpStatus, errorClass }];
}

/** Every event of a stream is logged, and its end once more, with the counts or with why it broke off. */
function streamEvent(values: Values): Logged[] {
  if (values.text('event.kind') !== 'response.completed' || values.get('duration_ms') !== undefined) return [];
  const status = values.get('error.message') === undefined ? 'COMPLETED' : 'INTERRUPTED';
  return [{ kind: 'request', status, callKind: 'main', serviceTier: values.text('service_tier') }];
}

export const codex: LoggingAgent = {
  name: 'codex',
  provider: 'openai',
  prefix: 'codex.',
  keys: { session: 'conversation.id', version: 'app.version', toolName: 'tool_name', callId: 'call_id' },
  counts: {
    input: ['input_token_count'],
    output: ['output_token_count'],
    cacheRead: ['cached_token_count'],
    cacheWrite: ['cache_write_token_count'],
    reasoning: ['reasoning_token_count'],
    // Whatever its name says.
    total: ['tool_token_count'],
  },
  counting: { cacheCounts: 'all', countsGptWrites: true },
  events: {
    user_prompt: () => [{ kind: 'prompt' }],
    api_request: requestSent,
    websocket_request: requestSent,
    sse_event: streamEvent,
    tool_result: (values) => [toolOf(values)],
    tool_decision: (values) => [{ kind: 'permission', isAllowed: /^approved/.test(values.text('decision') ?? '') }],
  },
};
