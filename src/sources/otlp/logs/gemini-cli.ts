import type { Values } from '../values.ts';
import { cutOffClass, type Logged, type LoggingAgent, toolOf } from './agent.ts';

function callKindOf(values: Values): string {
  const role = values.text('role') ?? 'main';
  if (role === 'main' || role === 'subagent') return role;
  return role === 'utility_compressor' ? 'history_compact' : 'side';
}

function toolCall(values: Values): Logged[] {
  const decision = values.text('decision');
  const tool = toolOf(values);
  return decision === undefined ? [tool] : [{ kind: 'permission', isAllowed: decision !== 'reject' }, tool];
}

// Its `prompt_id` names no turn: without a terminal it is the session's id, and a sub-agent has its own.
export const geminiCli: LoggingAgent = {
  name: 'gemini-cli',
  provider: 'google',
  prefix: 'gemini_cli.',
  keys: { session: 'session.id', toolName: 'function_name' },
  counts: {
    input: ['input_token_count'],
    toolInput: ['tool_token_count'],
    output: ['output_token_count'],
    cacheRead: ['cached_content_token_count'],
    reasoning: ['thoughts_token_count'],
    total: ['total_token_count'],
  },
  counting: { exclusiveOutput: true, cacheCounts: 'all' },
  events: {
    user_prompt: () => [{ kind: 'prompt' }],
    api_request: () => [{ kind: 'sent' }],
    api_response: (values) => [{ kind: 'request', status: 'COMPLETED', callKind: callKindOf(values) }],
    api_error(values) {
      const httpStatus = values.text('status_code');
      const errorClass =
        cutOffClass(httpStatus, values.text('error.message')) ?? values.firstText(['error.type', 'error_type']);
      return [{ kind: 'request', status: 'FAILED', callKind: callKindOf(values), httpStatus, errorClass }];
    },
    tool_call: toolCall,
  },
};
