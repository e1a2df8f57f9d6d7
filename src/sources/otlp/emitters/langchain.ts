// OpenInference on LangChain. Its counts of Claude's tokens differ by version: the input may leave the cache out, a
// stream's cache reads may be doubled, and writes are mostly missing. Anthropic's own counts are in the reply's JSON.
import { inJson, type Keys, under } from '../conventions.ts';
import type { Counting, Emitter, Need } from '../emitter.ts';
import type { Key } from '../values.ts';

const replyKey = (path: string): Key => ['output.value', `generations.0.0.message.kwargs.${path}`];
const inReply = (...paths: string[]): Key[] => paths.map(replyKey);
const fromAnthropic = (...names: string[]): Key[] => inReply(...under('response_metadata.usage.', ...names));

const PROVIDER = replyKey('response_metadata.model_provider');

const ANY_SPAN: Emitter = {
  name: 'openinference-langchain',
  scope: /openinference.instrumentation.langchain/,
  cacheCounts: 'reads',
  hasGraphs: true,
  classInMessage: /(?:^|\n\n)([A-Z]\w*(?:Error|Exception))[:(]/,
  keys: { session: ['session.id', ...inJson('metadata', 'session_id', 'thread_id')] },
};

const REPLY_KEYS: Partial<Keys> = {
  responseId: inReply('response_metadata.id', 'additional_kwargs.id', 'id'),
  cacheRead: [...fromAnthropic('cache_read_input_tokens'), ...inReply('usage_metadata.input_token_details.cache_read')],
  cacheWrite: fromAnthropic('cache_creation_input_tokens'),
  cacheWrite1h: fromAnthropic('cache_creation.ephemeral_1h_input_tokens'),
  webSearches: fromAnthropic('server_tool_use.web_search_requests'),
  serviceTier: fromAnthropic('service_tier'),
};

/** The count is asked for first, so that no chain's output is parsed: that is its graph's whole state. */
const replyWith = (needs: Need[], counting: Counting = {}, keys: Partial<Keys> = {}): Emitter => ({
  ...ANY_SPAN,
  ...counting,
  needs: ['llm.token_count.prompt', ...needs],
  keys: { ...ANY_SPAN.keys, ...REPLY_KEYS, ...keys },
});

export const LANGCHAIN: readonly Emitter[] = [
  replyWith(
    fromAnthropic('input_tokens', 'cache_read_input_tokens'),
    { exclusiveInput: true },
    { input: fromAnthropic('input_tokens') },
  ),
  // For OpenAI, LangChain's own count of writes is right.
  replyWith(
    [{ key: PROVIDER, form: /^openai/ }],
    {},
    { cacheWrite: inReply('usage_metadata.input_token_details.cache_creation') },
  ),
  // A stream keeps no input count of Anthropic's. Before LangChain 1.0, which names the provider, its own is exclusive.
  replyWith([PROVIDER]),
  replyWith([...inReply('additional_kwargs.type'), ...fromAnthropic('cache_read_input_tokens')], {
    exclusiveInput: true,
  }),
  replyWith([]),
  ANY_SPAN,
];
