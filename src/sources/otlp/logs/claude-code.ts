import type { Values } from '../values.ts';
import { cutOffClass, type LoggedRequest, type LoggingAgent, toolOf } from './agent.ts';

/** The source itself may hold the name of a user's agent. Older versions give none. */
function callKindOf(source = 'sdk'): string {
  if (source === 'sdk' || source.startsWith('repl_main_thread')) return 'main';
  if (source === 'compact') return 'history_compact';
  return source.startsWith('agent') ? 'subagent' : 'side';
}

const requestOf = (values: Values, status: LoggedRequest['status']): LoggedRequest => ({
  kind: 'request',
  status,
  callKind: callKindOf(values.text('query_source')),
  requestId: values.text('request_id'),
  cost: values.text('cost_usd'),
  serviceTier: values.text('speed') === 'fast' ? 'fast' : undefined,
});

export const claudeCode: LoggingAgent = {
  name: 'claude-code',
  provider: 'anthropic',
  prefix: 'claude_code.',
  keys: {
    session: 'session.id',
    prompt: 'prompt.id',
    version: 'service.version',
    toolName: 'tool_name',
    callId: 'tool_use_id',
    agentRun: 'agent_id',
  },
  counts: {
    input: ['input_tokens'],
    output: ['output_tokens'],
    cacheRead: ['cache_read_tokens'],
    cacheWrite: ['cache_creation_tokens'],
    cacheWrite1h: ['cache_creation_1h_tokens'],
  },
  counting: { exclusiveInput: true, cacheCounts: 'all', mayCacheLonger: true },
  events: {
    // Most commands call no model. One that does is a turn by its requests.
    user_prompt: (values) => (values.get('command_name') === undefined ? [{ kind: 'prompt' }] : []),
    api_request: (values) => [requestOf(values, 'COMPLETED')],
    api_error(values) {
      const httpStatus = values.text('status_code');
      const errorClass = cutOffClass(httpStatus, values.text('error'));
      return [{ ...requestOf(values, 'FAILED'), httpStatus, errorClass, isFinal: true }];
    },
    tool_result: (values) => [toolOf(values)],
    tool_decision: (values) => [{ kind: 'permission', isAllowed: values.text('decision') === 'accept' }],
  },
};
