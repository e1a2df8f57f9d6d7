// Each instrumentation that differs from the conventions, or that is known to send cache counts. The first that fits wins.
import { AGENT_SCOPES } from '../../model/agent-logs.js';
import { AI_SDK } from './ai-sdk.js';
import {
  AGENT,
  CHAIN,
  EMBEDDING,
  inJson,
  MODEL,
  OTHER,
  providerUsage,
  type RoleRule,
  SPAN_NAME,
  TOOL,
  under,
} from './conventions.js';
import type { Counting, Emitter } from './emitter.js';
import { LANGCHAIN } from './langchain.js';
import { claudeCode } from './logs/claude-code.js';
import { OPENINFERENCE_JS } from './openinference-js.js';
import type { Key } from './values.js';

const INCLUSIVE: Counting = { cacheCounts: 'all' };
const EXCLUSIVE: Counting = { cacheCounts: 'all', exclusiveInput: true };
const UNCACHED_ONLY: Counting = { exclusiveInput: true, mayHideCache: true };

/** For an emitter with a key of its own for a span's kind. */
const kinds = (key: Key, model: string[]): RoleRule[] => [
  { key, values: model, gives: MODEL },
  { key, values: ['embedding'], gives: EMBEDDING },
  { key, values: ['tool'], gives: TOOL },
  { key, values: ['agent'], gives: AGENT, namedBySpan: true },
  { key, values: ['chain'], gives: CHAIN },
  { key, gives: OTHER },
];

const LANGFUSE_USAGE = 'langfuse.observation.usage_details';
const inLangfuse = (...paths: string[]): Key[] => inJson(LANGFUSE_USAGE, ...paths);
const LANGFUSE = {
  roles: kinds('langfuse.observation.type', ['generation']),
  failsWith: ['langfuse.observation.level', 'error'],
} as const;
const LANGFUSE_KEYS = {
  model: ['langfuse.observation.model.name'],
  total: inLangfuse('total', 'total_tokens'),
  cost: inJson('langfuse.observation.cost_details', 'total'),
  inputCost: inJson('langfuse.observation.cost_details', 'input'),
  outputCost: inJson('langfuse.observation.cost_details', 'output'),
};

const inMlflow = (...paths: string[]): Key[] => inJson('mlflow.chat.tokenUsage', ...paths);

export const EMITTERS: readonly Emitter[] = [
  ...AI_SDK,
  { name: 'anthropic-sdk', scope: /^com\.anthropic\.sdk\./, ...INCLUSIVE },
  {
    name: 'claude-code',
    scope: AGENT_SCOPES.claudeCode,
    ...claudeCode.counting,
    roles: [
      { key: SPAN_NAME, values: ['claude_code.interaction'], gives: AGENT },
      { key: SPAN_NAME, values: ['claude_code.llm_request'], gives: MODEL },
      { key: SPAN_NAME, values: ['claude_code.tool'], gives: TOOL },
      { key: SPAN_NAME, values: ['claude_code.tool.execution'], gives: { role: 'other', partOfTool: true } },
    ],
    failsWith: ['success', 'false'],
    keys: {
      ...claudeCode.counts,
      // A sub-agent's spans have the agent's id as their conversation.
      session: ['session.id'],
      cost: ['cost_usd'],
      requestedModel: ['model'],
      serviceTier: ['speed'],
      toolName: ['tool_name'],
      errorClass: ['error_class'],
      httpStatus: ['status_code'],
      firstTokenMs: ['ttft_ms'],
    },
  },
  { name: 'gemini-cli', scope: AGENT_SCOPES.geminiCli, mayHideThinking: true },

  ...LANGCHAIN,
  ...OPENINFERENCE_JS,
  {
    name: 'openinference-bedrock',
    scope: /openinference.instrumentation.bedrock/,
    exclusiveInput: 'unless totalled',
    mayHideCache: true,
  },
  {
    name: 'openinference-claude-agent-sdk',
    scope: /openinference.instrumentation.claude.agent.sdk/,
    exclusiveInput: true,
  },
  { name: 'openinference-python', scope: /^openinference\.instrumentation\.(anthropic|google_genai)/, ...INCLUSIVE },

  { name: 'openllmetry-anthropic-js', scope: /^@traceloop\/instrumentation-anthropic/, ...UNCACHED_ONLY },
  { name: 'openllmetry-langchain-js', scope: /^@traceloop\/instrumentation-langchain/, claude: UNCACHED_ONLY },
  { name: 'openllmetry-bedrock', scope: /^opentelemetry\.instrumentation\.bedrock/, ...EXCLUSIVE },
  {
    name: 'openllmetry-google',
    scope: /^opentelemetry\.instrumentation\.(google_generativeai|vertexai)/,
    mayHideThinking: true,
  },

  {
    name: 'pydantic-ai',
    scope: /^pydantic-ai$/,
    ...INCLUSIVE,
    keys: { agentName: ['gen_ai.agent.name', 'agent_name'] },
  },
  { name: 'logfire', scope: /^logfire\./, keys: providerUsage('gen_ai.usage.raw') },
  {
    name: 'strands',
    scope: /^strands[.-]/,
    ...INCLUSIVE,
    claude: EXCLUSIVE,
    bedrock: { exclusiveInput: 'unless totalled', cacheCounts: 'all' },
    cumulativeAgentUsage: true,
  },
  {
    name: 'google-adk',
    scope: /^gcp\.vertex\.agent$/,
    telltales: ['gen_ai.usage.experimental.reasoning_tokens'],
    exclusiveOutput: true,
    keys: { reasoning: ['gen_ai.usage.experimental.reasoning_tokens'], session: ['gcp.vertex.agent.session_id'] },
  },
  {
    name: 'google-adk',
    scope: /^gcp\.vertex\.agent$/,
    mayHideThinking: true,
    roles: [{ key: SPAN_NAME, values: ['call_llm'], gives: MODEL }],
    keys: { session: ['gen_ai.conversation.id', 'gcp.vertex.agent.session_id'] },
  },
  {
    name: 'agent-framework',
    scope: /^agent_framework/,
    claude: EXCLUSIVE,
    bedrock: EXCLUSIVE,
    gemini: { exclusiveOutput: true },
  },
  {
    name: 'spring-ai',
    scope: /spring|micrometer/i,
    claude: UNCACHED_ONLY,
    bedrock: { exclusiveInput: 'unless totalled', mayHideCache: true },
    gemini: { mayHideThinking: true },
  },
  {
    name: 'litellm',
    scope: /^litellm/,
    roles: [{ key: SPAN_NAME, values: ['raw_gen_ai_request'], gives: OTHER }],
    keys: providerUsage('metadata.usage_object'),
  },

  {
    name: 'langfuse',
    telltales: inLangfuse('prompt_tokens', 'input_tokens'),
    ...LANGFUSE,
    keys: {
      ...providerUsage(LANGFUSE_USAGE),
      ...LANGFUSE_KEYS,
      input: inLangfuse('prompt_tokens', 'input_tokens'),
      output: inLangfuse('completion_tokens', 'output_tokens'),
    },
  },
  {
    name: 'langfuse',
    telltales: ['langfuse.observation.type'],
    ...LANGFUSE,
    exclusiveInput: true,
    exclusiveOutput: true,
    exclusiveAudio: true,
    keys: {
      ...LANGFUSE_KEYS,
      input: inLangfuse('input'),
      output: inLangfuse('output'),
      cacheRead: inLangfuse('input_cached_tokens', 'input_cache_read', 'cache_read_input_tokens'),
      cacheWrite: inLangfuse('input_cache_creation', 'cache_creation_input_tokens'),
      reasoning: inLangfuse('output_reasoning_tokens', 'output_reasoning'),
      audioInput: inLangfuse('input_audio_tokens', 'input_audio'),
      audioOutput: inLangfuse('output_audio_tokens', 'output_audio'),
    },
  },
  {
    name: 'langsmith',
    scope: /^langsmith/,
    roles: kinds('langsmith.span.kind', ['llm']),
    hasGraphs: true,
    keys: {
      provider: ['langsmith.metadata.ls_provider'],
      session: under('langsmith.metadata.', 'session_id', 'thread_id', 'conversation_id'),
      cacheRead: inJson('gen_ai.usage.input_token_details', 'cache_read'),
      cacheWrite: inJson('gen_ai.usage.input_token_details', 'cache_creation'),
      cacheWrite1h: inJson('gen_ai.usage.input_token_details', 'ephemeral_1h_input_tokens'),
      audioInput: inJson('gen_ai.usage.input_token_details', 'audio'),
      reasoning: inJson('gen_ai.usage.output_token_details', 'reasoning'),
      audioOutput: inJson('gen_ai.usage.output_token_details', 'audio'),
    },
  },
  {
    name: 'mlflow',
    telltales: ['mlflow.spanType'],
    roles: kinds(['mlflow.spanType', ''], ['chat_model', 'llm']),
    keys: {
      provider: inJson('mlflow.llm.provider', ''),
      model: inJson('mlflow.llm.model', ''),
      session: inJson('session.id', ''),
      input: inMlflow('input_tokens'),
      output: inMlflow('output_tokens'),
      total: inMlflow('total_tokens'),
      cacheRead: inMlflow('cache_read_input_tokens'),
      cacheWrite: inMlflow('cache_creation_input_tokens'),
      cost: inJson('mlflow.llm.cost', 'total_cost'),
    },
  },
];
