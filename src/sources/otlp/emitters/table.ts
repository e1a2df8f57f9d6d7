// Each instrumentation that differs from the conventions, or that is known to send cache counts. The first that fits wins.
import { AGENT_SCOPES } from '../../../model/agent-logs.ts';
import { AGENT, inJson, MODEL, OTHER, providerUsage, SPAN_NAME, TOOL } from '../conventions.ts';
import type { Emitter } from '../emitter.ts';
import { claudeCode } from '../logs/claude-code.ts';
import type { Key } from '../values.ts';
import { AI_SDK } from './ai-sdk.ts';
import { EXCLUSIVE, INCLUSIVE, kinds, UNCACHED_ONLY } from './common.ts';
import { LANGCHAIN } from './langchain.ts';
import { LANGFUSE } from './langfuse.ts';
import { LANGSMITH } from './langsmith.ts';
import { MASTRA } from './mastra.ts';
import { OPENINFERENCE_JS } from './openinference-js.ts';

const fromAdkReply = (name: string): Key[] => inJson('gcp.vertex.agent.llm_response', `usageMetadata.${name}`);
const inMlflow = (...paths: string[]): Key[] => inJson('mlflow.chat.tokenUsage', ...paths);

const STRANDS: Emitter = {
  name: 'strands',
  ...INCLUSIVE,
  claude: EXCLUSIVE,
  bedrock: { exclusiveInput: 'unless totalled', cacheCounts: 'all' },
  cumulativeAgentUsage: true,
};

/** It leaves out zeros, as earlier versions leave out every cache count, so only its version tells them apart. */
const OTEL_OPENAI: Emitter = {
  name: 'opentelemetry-openai-js',
  scope: /^@opentelemetry\/instrumentation-openai$/,
  since: [0, 25],
};

export const EMITTERS: readonly Emitter[] = [
  ...AI_SDK,
  { name: 'anthropic-sdk', scope: /^com\.anthropic\.sdk\./, ...INCLUSIVE },
  // Only for the Responses API does it send cache writes.
  { ...OTEL_OPENAI, needs: [{ key: 'gen_ai.response.id', form: /^resp_/ }], ...INCLUSIVE, countsGptWrites: true },
  { ...OTEL_OPENAI, cacheCounts: 'reads' },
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
  { ...STRANDS, scope: /^strands[.-]/ },
  // In JS, both the scope and the provider are the service's name.
  { ...STRANDS, telltales: ['gen_ai.event.start_time'], namesNoProvider: true },
  ...MASTRA,
  {
    name: 'google-adk',
    scope: /^gcp\.vertex\.agent$/,
    // In JS, only the reply has the cache and the thinking. The count comes first, so only a request's is parsed.
    needs: ['gen_ai.usage.input_tokens', ...fromAdkReply('promptTokenCount')],
    ...INCLUSIVE,
    exclusiveOutput: true,
    roles: [{ key: SPAN_NAME, values: ['call_llm'], gives: MODEL }],
    keys: {
      session: ['gen_ai.conversation.id', 'gcp.vertex.agent.session_id'],
      output: fromAdkReply('candidatesTokenCount'),
      cacheRead: fromAdkReply('cachedContentTokenCount'),
      reasoning: fromAdkReply('thoughtsTokenCount'),
    },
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

  ...LANGFUSE,
  ...LANGSMITH,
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
