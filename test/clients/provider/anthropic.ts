import { type Answer, type Dialect, dataEvent } from './dialect.ts';

const messageOf = ({ id, text, toolCalls, tokens }: Answer) => ({
  id: `msg_${id}`,
  type: 'message',
  role: 'assistant',
  model: 'claude-sonnet-4-5-20250929',
  content: [{ type: 'text', text }, ...toolCalls.map((call) => ({ type: 'tool_use', ...call }))],
  stop_reason: toolCalls.length > 0 ? 'tool_use' : 'end_turn',
  stop_sequence: null,
  usage: {
    input_tokens: tokens.input,
    cache_read_input_tokens: tokens.cacheRead,
    cache_creation_input_tokens: tokens.cacheWrite + tokens.hourCacheWrite,
    cache_creation: { ephemeral_5m_input_tokens: tokens.cacheWrite, ephemeral_1h_input_tokens: tokens.hourCacheWrite },
    output_tokens: tokens.output + tokens.thinking,
    output_tokens_details: { thinking_tokens: tokens.thinking },
    service_tier: 'standard',
  },
});

const event = (type: string, rest = {}) => `event: ${type}\n${dataEvent({ type, ...rest })}`;

function blockEvents(block, index: number) {
  const [content_block, delta] =
    block.type === 'text'
      ? [
          { ...block, text: '' },
          { type: 'text_delta', text: block.text },
        ]
      : [
          { ...block, input: {} },
          { type: 'input_json_delta', partial_json: JSON.stringify(block.input) },
        ];
  return [
    event('content_block_start', { index, content_block }),
    event('content_block_delta', { index, delta }),
    event('content_block_stop', { index }),
  ];
}

export const anthropic: Dialect = {
  path: /\/messages$/,
  model: 'claude-sonnet-4-5',
  whole: messageOf,
  events(answer) {
    const { content, stop_reason, usage, ...message } = messageOf(answer);
    // The first event counts one output token. The last has the whole counts, without the cache's lifetimes.
    const { output_tokens_details, ...known } = usage;
    const { cache_creation, service_tier, ...final } = usage;
    return [
      event('message_start', {
        message: { ...message, content: [], stop_reason: null, usage: { ...known, output_tokens: 1 } },
      }),
      ...content.flatMap(blockEvents),
      event('message_delta', { delta: { stop_reason, stop_sequence: null }, usage: final }),
      event('message_stop'),
    ];
  },
  error: (httpStatus, message) => ({
    type: 'error',
    error: { type: httpStatus === 429 ? 'rate_limit_error' : 'invalid_request_error', message },
  }),
};
