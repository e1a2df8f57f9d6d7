import { type Answer, type Dialect, dataEvent } from './dialect.ts';

const envelope = ({ id }: Answer, model: string, object: string) => ({
  id: `chatcmpl-${id}`,
  object,
  created: Math.floor(Date.now() / 1000),
  model,
  service_tier: 'default',
});

const usageOf = ({ tokens }: Answer) => ({
  prompt_tokens: tokens.input + tokens.cacheRead + tokens.cacheWrite,
  completion_tokens: tokens.output,
  total_tokens: tokens.input + tokens.cacheRead + tokens.cacheWrite + tokens.output,
  prompt_tokens_details: { cached_tokens: tokens.cacheRead, cache_write_tokens: tokens.cacheWrite, audio_tokens: 0 },
  completion_tokens_details: { reasoning_tokens: 0, audio_tokens: 0 },
});

const toolCallsOf = ({ toolCalls }: Answer) =>
  toolCalls.map(({ id, name, input }) => ({
    id,
    type: 'function',
    function: { name, arguments: JSON.stringify(input) },
  }));

const finishReasonOf = (answer: Answer) => (answer.toolCalls.length > 0 ? 'tool_calls' : 'stop');

/** `snapshot` is the name that the replies give the model. */
export const openai = (model: string, snapshot = model): Dialect => ({
  path: /\/chat\/completions$/,
  model,
  whole(answer) {
    const message = { role: 'assistant', content: answer.text };
    if (answer.toolCalls.length > 0) Object.assign(message, { tool_calls: toolCallsOf(answer) });
    const choices = [{ index: 0, message, finish_reason: finishReasonOf(answer) }];
    return { ...envelope(answer, snapshot, 'chat.completion'), choices, usage: usageOf(answer) };
  },
  events(answer, request) {
    const chunk = (rest: object) => dataEvent({ ...envelope(answer, snapshot, 'chat.completion.chunk'), ...rest });
    const delta = (delta: object, finish_reason: string | null = null) =>
      chunk({ choices: [{ index: 0, delta, finish_reason }] });
    return [
      delta({ role: 'assistant', content: '' }),
      delta({ content: answer.text }),
      ...toolCallsOf(answer).map((call, index) => delta({ tool_calls: [{ index, ...call }] })),
      delta({}, finishReasonOf(answer)),
      ...(request.stream_options?.include_usage ? [chunk({ choices: [], usage: usageOf(answer) })] : []),
      'data: [DONE]',
    ];
  },
  error: (httpStatus, message) => ({
    error:
      httpStatus === 429
        ? { message, type: 'requests', code: 'rate_limit_exceeded' }
        : { message, type: 'invalid_request_error', code: null },
  }),
});
