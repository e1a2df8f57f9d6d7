// What any span is read by: the GenAI conventions, and the keys of others that cannot be mistaken for anything else.
import type { SpanFacts } from '../../model/span.ts';
import type { Key } from './values.ts';

/** Stands for the span's name in a role rule. There, a value that starts with a dot matches the end of the name. */
export const SPAN_NAME = '(name)';
export const OPERATION = 'gen_ai.operation.name';
const OPENINFERENCE = 'openinference.span.kind';
const TRACELOOP = 'traceloop.span.kind';

export interface RoleRule {
  key: Key;
  /** In lower case. Absent where any value will do. */
  values?: readonly string[];
  gives: Pick<SpanFacts, 'role' | 'embedding' | 'callsModel' | 'partOfTool'>;
  /** An agent with no other name has the span's. */
  namedBySpan?: true;
}

export const MODEL = { role: 'model' } as const;
export const EMBEDDING = { role: 'model', embedding: true } as const;
export const TOOL = { role: 'tool' } as const;
export const AGENT = { role: 'agent' } as const;
export const CHAIN = { role: 'container' } as const;
export const OTHER = { role: 'other' } as const;
export const CALLING_AGENT = { role: 'agent', callsModel: true } as const;

/** The first match wins. */
export const ROLES: readonly RoleRule[] = [
  { key: OPERATION, values: ['embeddings', 'embedding'], gives: EMBEDDING },
  { key: OPENINFERENCE, values: ['embedding'], gives: EMBEDDING },
  { key: 'llm.request.type', values: ['embedding'], gives: EMBEDDING },
  { key: SPAN_NAME, values: ['.doembed'], gives: EMBEDDING },
  { key: OPERATION, values: ['chat', 'generate_content', 'text_completion', 'llm_call', 'call_llm'], gives: MODEL },
  { key: OPENINFERENCE, values: ['llm'], gives: MODEL },
  { key: 'llm.request.type', gives: MODEL },
  { key: SPAN_NAME, values: ['.dogenerate', '.dostream'], gives: MODEL },
  // Google's ADK sums up parallel tools in one more span.
  { key: 'gen_ai.tool.name', values: ['(merged tools)'], gives: OTHER },
  { key: OPERATION, values: ['execute_tool', 'tool_call'], gives: TOOL },
  { key: OPENINFERENCE, values: ['tool'], gives: TOOL },
  { key: TRACELOOP, values: ['tool'], gives: TOOL },
  { key: 'spring.ai.kind', values: ['tool_call'], gives: TOOL },
  { key: SPAN_NAME, values: ['ai.toolcall'], gives: TOOL },
  {
    key: SPAN_NAME,
    values: ['ai.generatetext', 'ai.streamtext', 'ai.generateobject', 'ai.streamobject'],
    gives: CALLING_AGENT,
  },
  { key: OPERATION, values: ['invoke_agent', 'agent_call'], gives: AGENT },
  { key: OPENINFERENCE, values: ['agent'], gives: AGENT, namedBySpan: true },
  { key: TRACELOOP, values: ['agent'], gives: AGENT, namedBySpan: true },
  { key: OPERATION, values: ['invoke_workflow', 'agent_step', 'model_generation'], gives: CHAIN },
  { key: OPENINFERENCE, values: ['chain'], gives: CHAIN },
  { key: TRACELOOP, values: ['workflow', 'task'], gives: CHAIN },
  { key: SPAN_NAME, values: ['ai.embed', 'ai.embedmany'], gives: CHAIN },
];

export const under = (prefix: string, ...names: string[]): string[] => names.map((name) => prefix + name);
export const inJson = (attribute: string, ...paths: string[]): Key[] => paths.map((path) => [attribute, path]);

/** The details of a provider's own usage object, which some emitters pass on as JSON. */
export const providerUsage = (attribute: string, root = ''): Partial<Keys> => {
  const at = (...paths: string[]): Key[] => inJson(attribute, ...under(root, ...paths));
  return {
    cacheRead: at(
      'cache_read_input_tokens',
      'prompt_tokens_details.cached_tokens',
      'input_tokens_details.cached_tokens',
    ),
    cacheWrite: at(
      'cache_creation_input_tokens',
      'prompt_tokens_details.cache_write_tokens',
      'input_tokens_details.cache_write_tokens',
    ),
    cacheWrite1h: at('cache_creation.ephemeral_1h_input_tokens'),
    reasoning: at('completion_tokens_details.reasoning_tokens', 'output_tokens_details.reasoning_tokens'),
    audioInput: at('prompt_tokens_details.audio_tokens'),
    audioOutput: at('completion_tokens_details.audio_tokens'),
    webSearches: at('server_tool_use.web_search_requests'),
    serviceTier: at('service_tier'),
  };
};

const usage = (...names: string[]): string[] => under('gen_ai.usage.', ...names);
const tokenCount = (...names: string[]): string[] => under('llm.token_count.', ...names);
const aiUsage = (...names: string[]): string[] => under('ai.usage.', ...names);

/** The first that a span has wins. */
export const COUNT_KEYS = {
  input: [
    ...usage('input_tokens', 'prompt_tokens'),
    ...tokenCount('prompt'),
    ...aiUsage('inputTokens', 'promptTokens', 'tokens'),
  ],
  output: [
    ...usage('output_tokens', 'completion_tokens'),
    ...tokenCount('completion'),
    ...aiUsage('outputTokens', 'completionTokens'),
  ],
  total: [...usage('total_tokens'), 'llm.usage.total_tokens', ...tokenCount('total'), ...aiUsage('totalTokens')],
  /** The provider's own count, which tells whether the emitter added the cached tokens to its input. */
  uncachedInput: [] as Key[],
  cacheRead: [
    ...usage('cache_read.input_tokens', 'cache_read_input_tokens', 'cache_read_tokens'),
    ...usage('details.cache_read_tokens', 'input_tokens.cached'),
    ...tokenCount('prompt_details.cache_read'),
    ...aiUsage('inputTokenDetails.cacheReadTokens', 'cachedInputTokens'),
  ],
  cacheWrite: [
    ...usage('cache_creation.input_tokens', 'cache_write.input_tokens', 'cache_creation_input_tokens'),
    ...usage(
      'cache_write_input_tokens',
      'cache_write_tokens',
      'details.cache_write_tokens',
      'input_tokens.cache_write',
    ),
    ...tokenCount('prompt_details.cache_write'),
    ...aiUsage('inputTokenDetails.cacheWriteTokens'),
  ],
  /** With the one-hour writes, it makes up the writes of an emitter that sends no sum. */
  cacheWrite5m: usage('cache_creation.5m_input_tokens'),
  cacheWrite1h: [
    'anthropic.usage.cache_creation.ephemeral_1h_input_tokens',
    ...usage('cache_creation.1h_input_tokens'),
  ],
  reasoning: [
    ...usage('reasoning.output_tokens', 'reasoning_tokens', 'output_tokens.reasoning'),
    ...usage('details.reasoning_tokens', 'details.thoughts_tokens'),
    ...tokenCount('completion_details.reasoning'),
    ...aiUsage('reasoningTokens', 'outputTokenDetails.reasoningTokens'),
    'llm.usage.reasoning_tokens',
  ],
  audioInput: [
    ...usage('audio_input_tokens', 'details.input_audio_tokens', 'input_tokens.audio'),
    ...tokenCount('prompt_details.audio'),
  ],
  audioOutput: [
    ...usage('audio_output_tokens', 'details.output_audio_tokens'),
    ...tokenCount('completion_details.audio'),
  ],
  imageInput: [...usage('image_input_tokens', 'details.image_prompt_tokens'), ...tokenCount('prompt_details.image')],
  imageOutput: [
    ...usage('image_output_tokens', 'details.image_candidates_tokens'),
    ...tokenCount('completion_details.image'),
  ],
  webSearches: [
    ...usage('web_search_requests', 'details.web_search_requests'),
    'anthropic.usage.server_tool_use.web_search_requests',
  ],
} satisfies Record<string, readonly Key[]>;

export const KEYS = {
  ...COUNT_KEYS,
  session: [
    ...['gen_ai.conversation.id', 'session.id', 'traceloop.association.properties.session_id'],
    ...['ai.telemetry.metadata.sessionId', 'spring.ai.chat.client.conversation.id'],
  ],
  provider: ['gen_ai.provider.name', 'gen_ai.system', 'llm.provider', 'llm.system', 'ai.model.provider'],
  model: [
    'gen_ai.response.model',
    'llm.response.model_name',
    'llm.model_name',
    'embedding.model_name',
    'ai.response.model',
  ],
  requestedModel: ['gen_ai.request.model', 'llm.request.model_name', 'ai.model.id'],
  responseId: ['gen_ai.response.id', 'ai.response.id'],
  serviceTier: [
    'openai.response.service_tier',
    'gen_ai.openai.response.service_tier',
    'anthropic.response.service_tier',
    'gen_ai.response.service_tier',
  ],
  cost: [
    'llm.cost.total',
    ...usage('cost', 'total_cost'),
    'operation.cost',
    'litellm.cost.total',
    'gen_ai.cost.total_cost',
  ],
  inputCost: usage('input_cost'),
  outputCost: usage('output_cost'),
  firstTokenSeconds: ['gen_ai.response.time_to_first_chunk', 'gen_ai.client.operation.time_to_first_chunk'],
  firstTokenMs: ['ai.response.msToFirstChunk'],
  finishReason: [
    'gen_ai.response.finish_reasons',
    'ai.response.finishReason',
    'llm.finish_reason',
    'anthropic.message.stop_reason',
  ],
  httpStatus: ['http.response.status_code'],
  logicalCallId: ['turnledger.logical_call.id'],
  toolName: ['gen_ai.tool.name', 'tool.name', 'ai.toolCall.name', 'spring.ai.tool.definition.name'],
  toolCallId: ['gen_ai.tool.call.id', 'ai.toolCall.id'],
  agentName: ['gen_ai.agent.name', 'agent.name', 'ai.telemetry.functionId'],
  graphPath: [
    ...inJson('metadata', 'langgraph_checkpoint_ns'),
    ...['langsmith.metadata.langgraph_checkpoint_ns', 'traceloop.association.properties.langgraph_checkpoint_ns'],
  ],
  errorClass: ['error.type'],
} satisfies Record<string, readonly Key[]>;

export type Keys = Record<keyof typeof KEYS, readonly Key[]>;

/** The AI SDK names the API after the provider, as in `openai.chat`, and copies that into `gen_ai.system`. */
export const PROVIDER_WITH_API = {
  key: 'ai.model.provider',
  suffix: /\.(chat|responses|messages|completion|embedding|generative-ai)$/,
};

/** OpenLLMetry ends a span's name with its kind. */
export const KIND_SUFFIX = /\.(tool|agent)$/;

/** LangGraph and Pydantic AI pause, or hand over, by throwing one of these. */
export const CONTROL_FLOW =
  /(^|\n\n)(\w+\.)*(GraphInterrupt|NodeInterrupt|GraphBubbleUp|ParentCommand|ApprovalRequired|CallDeferred)\b/;

export const ATTRIBUTION = {
  keys: [
    ...['task_id', 'task.id', 'work_id', 'work.id', 'user.id'],
    ...['service.name', 'service.version', 'deployment.environment.name', 'gen_ai.agent.name'],
  ],
  aliases: { userId: 'user_id' },
  ownPrefix: 'turnledger.attribute.',
  carrierPrefixes: [
    ...['traceloop.association.properties.', 'ai.telemetry.metadata.'],
    ...['langsmith.metadata.', 'langfuse.trace.metadata.', 'mastra.metadata.'],
  ],
  carrierJson: 'metadata',
};
