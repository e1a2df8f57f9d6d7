// A few requests whose true costs are known, as each emitter would tell of them.
import { expect, test } from 'vitest';
import { GPT_4O, used } from '../support/records.ts';
import { attemptsIn, newTrace, threw, turnFrom, turnsOfTrace } from '../support/scoped-spans.ts';
import { useServer } from '../support/server.ts';

const server = useServer();

const under = (prefix) => (values) =>
  Object.fromEntries(Object.entries(values).map(([key, value]) => [prefix + key, value]));
const usage = under('gen_ai.usage.');
const chat = (provider, model, counts) => ({
  'gen_ai.operation.name': 'chat',
  ...(provider && { 'gen_ai.provider.name': provider }),
  'gen_ai.request.model': model,
  ...counts,
});
const aiSdk = (provider, model, counts, metadata?) => ({
  name: 'ai.generateText.doGenerate',
  'ai.model.provider': provider,
  'ai.model.id': model,
  ...under('ai.usage.')(counts),
  ...(metadata && { 'ai.response.providerMetadata': JSON.stringify(metadata) }),
});
const openInference = (provider, model, counts) => ({
  'openinference.span.kind': 'LLM',
  ...(provider && { 'llm.provider': provider }),
  'llm.model_name': model,
  ...under('llm.token_count.')(counts),
});
const langfuse = (model, counts, cost?) =>
  under('langfuse.observation.')({
    type: 'generation',
    'model.name': model,
    usage_details: JSON.stringify(counts),
    ...(cost && { cost_details: JSON.stringify(cost) }),
  });

const exact = (usd) => ({ cost: { usd, certainty: 'EXACT', reasons: [] } });
const estimate = (usd) => ({ cost: { usd, certainty: 'ESTIMATE', reasons: ['CACHE_NOT_REPORTED'] } });
const floor = (usd) => ({ cost: { usd, certainty: 'FLOOR', reasons: expect.arrayContaining(['USAGE_INCOMPLETE']) } });
const stored = (modelId, inputTokens, outputTokens, read = null, write = null) => ({
  modelId,
  inputTokens,
  outputTokens,
  cacheReadInputTokens: read,
  cacheWriteInputTokens: write,
});

const HAIKU = 'claude-haiku-4-5';
const BEDROCK_HAIKU = 'us.anthropic.claude-haiku-4-5-20251001-v1:0';
const FLASH = 'gemini-2.5-flash';

// In millionths of a dollar: 1000 fresh at 2.5, 2000 read at 1.25, 200 out at 10.
const GPT = { ...stored('gpt-4o', 3000, 200, 2000), ...exact('0.007') };
const GPT_CACHE_UNTOLD = { ...stored('gpt-4o', 3000, 200), ...estimate('0.0095') };
// 500 fresh at 2, 4000 read at 0.2, 1000 written at 2.5, 200 out at 10.
const SOL = 'gpt-6-sol';
const GPT_WRITES = { ...stored(SOL, 5500, 200, 4000, 1000), ...exact('0.0063') };
const GPT_WRITES_UNTOLD = { ...stored(SOL, 5500, 200, 4000), ...estimate('0.0058') };
// 500 fresh at 1, 4000 read at 0.1, 1000 written at 1.25, 200 out at 5.
const CLAUDE = { ...stored(HAIKU, 5500, 200, 4000, 1000), ...exact('0.00315') };
// 400 of the writes are for an hour, at 2.
const CLAUDE_1H = { ...CLAUDE, ...exact('0.00345') };
// A regional profile costs a tenth more.
const BEDROCK = { ...CLAUDE, modelId: BEDROCK_HAIKU, ...exact('0.003465') };
// 1000 in at 0.3, and 100 of text with 900 of thinking at 2.5.
const GEMINI = { ...stored(FLASH, 1000, 1000), reasoningTokens: 900, ...exact('0.0028') };
const GEMINI_THINKING_UNTOLD = { ...stored(FLASH, 1000, 100), ...floor('0.00055') };

const READS = usage({ 'cache_read.input_tokens': 2000 });
const CACHE = usage({ 'cache_read.input_tokens': 4000, 'cache_creation.input_tokens': 1000 });
const [INCLUSIVE, EXCLUSIVE] = [5500, 500].map((input) => ({ ...used(input, 200), ...CACHE }));
const ANTHROPIC_USAGE = { cache_read_input_tokens: 4000, cache_creation_input_tokens: 1000 };
const OPENAI_USAGE = { prompt_tokens: 3000, completion_tokens: 200, prompt_tokens_details: { cached_tokens: 2000 } };
const total = (tokens) => usage({ total_tokens: tokens });

// With more fresh input than cached, only knowing the emitter can tell that its input leaves the cache out.
const MOSTLY_FRESH = { ...used(6000, 200), ...CACHE };
const CLAUDE_MOSTLY_FRESH = { ...CLAUDE, inputTokens: 11_000, ...exact('0.00865') };
const BEDROCK_MOSTLY_FRESH = { ...BEDROCK, inputTokens: 11_000, ...exact('0.009515') };

const LANGCHAIN = '@arizeai/openinference-instrumentation-langchain';
const inReply = (kwargs) => ({ 'output.value': JSON.stringify({ generations: [[{ message: { kwargs } }]] }) });
/** Claude's answer, as LangChain counts it, with what its JSON holds of Anthropic's own counts. */
const langChainReply = (counts, ownCounts, metadata = {}) => ({
  ...openInference(null, HAIKU, { completion: 200, ...counts }),
  ...inReply({
    additional_kwargs: { type: 'message' },
    response_metadata: { ...metadata, usage: { ...ANTHROPIC_USAGE, ...ownCounts } },
  }),
});
const OPENINFERENCE = '@arizeai/openinference-instrumentation-';
const output = (reply, type = 'application/json') => ({
  'output.value': JSON.stringify(reply),
  'output.mime_type': type,
});
const CLAUDE_REPLY = { usage: { input_tokens: 6000, ...ANTHROPIC_USAGE } };
const HOUR_REPLY = {
  usage: { input_tokens: 500, ...ANTHROPIC_USAGE, cache_creation: { ephemeral_1h_input_tokens: 400 } },
};
const TIER_REPLY = { service_tier: 'unlisted', usage: { total_tokens: 600 } };
const UNPRICED = { cost: { certainty: 'UNKNOWN', reasons: ['NO_PRICE'] } };
/** A span of the AI SDK, as OpenLLMetry's SDK passes it on. */
const rewritten = (provider, model, counts) => ({
  name: 'text.generate',
  'ai.operationId': 'ai.generateText.doGenerate',
  'gen_ai.provider.name': provider,
  'gen_ai.request.model': model,
  ...counts,
});
const SOL_READS = { prompt: 5500, completion: 200, 'prompt_details.cache_read': 4000 };
const SOL_STREAM = { inputTokens: 5500, outputTokens: 200, cachedInputTokens: 4000 };
const SOL_METADATA = { openai: { usage: { cacheWriteTokens: 1000 } } };
const STRANDS = 'strands.telemetry.tracer';

// biome-ignore format: a table
test.each([
  ['any', 'cached above input', chat('anthropic', HAIKU, EXCLUSIVE), { ...CLAUDE, providerId: 'anthropic' }],
  ['any', 'cached in the total', chat('anthropic', HAIKU, { ...MOSTLY_FRESH, ...total(11_200) }), CLAUDE_MOSTLY_FRESH],
  ['any', 'reasoning above output', chat('google', FLASH, { ...used(1000, 100), ...usage({ reasoning_tokens: 900 }) }), GEMINI],
  ['any', 'reasoning in the total', { ...GPT_4O, ...used(400, 200), ...usage({ reasoning_tokens: 50 }), ...total(650) }, { outputTokens: 250, ...exact('0.0035') }],
  ['any', 'a total that nothing explains', { ...GPT_4O, ...used(400, 200), ...total(650) }, { outputTokens: 200, ...floor('0.003') }],
  ['any', 'all zero', { ...GPT_4O, ...used(0, 0) }, { inputTokens: null, cost: { certainty: 'UNKNOWN', reasons: ['USAGE_MISSING'] } }],
  ['any', 'web searches', chat('anthropic', HAIKU, { ...INCLUSIVE, ...usage({ web_search_requests: 2 }) }), exact('0.02315')],
  ['any', "OpenAI's reads alone, where it charges for writes", chat('openai', SOL, { ...used(5500, 200), ...usage({ 'cache_read.input_tokens': 4000 }) }), GPT_WRITES_UNTOLD],
  ['any', 'a framework as provider', chat('langchain', 'gpt-4o', { ...used(3000, 200), ...READS }), GPT],
  ['any', 'models/', chat('gcp.gemini', `models/${FLASH}`, { ...used(1000, 100), ...total(2000) }), exact('0.0028')],
  ['any', 'bedrock/', chat(null, `bedrock/${BEDROCK_HAIKU}`, INCLUSIVE), exact('0.003465')],
  ['any', 'a near name', chat('openai', 'gpt-4o-almost', used(400, 200)), UNPRICED],

  ['@opentelemetry/instrumentation-openai', 'no cache counts', { ...GPT_4O, ...used(3000, 200) }, { ...GPT_CACHE_UNTOLD, providerId: 'openai' }],
  ['@traceloop/instrumentation-openai', 'no cache counts', { ...GPT_4O, ...used(3000, 200), ...total(3200) }, GPT_CACHE_UNTOLD],
  ['openinference.instrumentation.openai_agents', 'no cache counts', openInference('openai', 'gpt-4o', { prompt: 3000, completion: 200 }), GPT_CACHE_UNTOLD],
  ['com.anthropic.sdk.typescript', 'one-hour writes', chat('anthropic', HAIKU, { ...INCLUSIVE, 'anthropic.usage.cache_creation.ephemeral_1h_input_tokens': 400, 'anthropic.response.service_tier': 'standard' }), CLAUDE_1H],
  ['com.anthropic.sdk.typescript', 'an absent count is zero', chat('anthropic', HAIKU, used(3000, 200)), exact('0.004')],

  ['gen_ai', 'AI SDK 7', chat('anthropic', HAIKU, INCLUSIVE), CLAUDE],
  ['gen_ai', 'AI SDK 7, a plain model string', chat('gateway', 'openai/gpt-4o', { ...used(3000, 200), ...READS }), { ...GPT, modelId: 'openai/gpt-4o' }],
  ['ai', 'AI SDK 6', aiSdk('anthropic.messages', HAIKU, { inputTokens: 5500, outputTokens: 200, 'inputTokenDetails.cacheReadTokens': 4000, 'inputTokenDetails.cacheWriteTokens': 1000 }), { ...CLAUDE, providerId: 'anthropic' }],
  ['ai', "AI SDK 5, OpenAI's writes", aiSdk('openai.chat', SOL, SOL_STREAM, SOL_METADATA), GPT_WRITES],
  ['ai', "AI SDK 5, OpenAI's reads alone", aiSdk('openai.chat', SOL, SOL_STREAM, { openai: {} }), GPT_WRITES_UNTOLD],
  ['ai', "AI SDK 5, OpenAI's writes alone", aiSdk('openai.chat', SOL, { promptTokens: 5500, completionTokens: 200 }, SOL_METADATA), estimate('0.013')],
  ['ai', 'AI SDK 5, Claude', aiSdk('anthropic.messages', HAIKU, { promptTokens: 6000, completionTokens: 200 }, { anthropic: { usage: ANTHROPIC_USAGE } }), CLAUDE_MOSTLY_FRESH],
  ['ai', 'AI SDK 5, Claude without metadata', aiSdk('anthropic.messages', HAIKU, { promptTokens: 500, completionTokens: 200 }), floor('0.0015')],
  ['ai', "AI SDK 5, Claude with Anthropic's own input", aiSdk('anthropic.messages', HAIKU, { promptTokens: 6000, completionTokens: 200 }, { anthropic: CLAUDE_REPLY }), CLAUDE_MOSTLY_FRESH],
  ['ai', 'an early AI SDK 6, Claude', aiSdk('anthropic.messages', HAIKU, { promptTokens: 11_000, completionTokens: 200 }, { anthropic: CLAUDE_REPLY }), CLAUDE_MOSTLY_FRESH],
  ['ai', 'AI SDK 4, Claude', aiSdk('anthropic.messages', HAIKU, { promptTokens: 6000, completionTokens: 200 }, { anthropic: { cacheReadInputTokens: 4000, cacheCreationInputTokens: 1000 } }), CLAUDE_MOSTLY_FRESH],
  ['ai', 'AI SDK 4, a stream with no usage', aiSdk('openai.chat', 'gpt-4o', { promptTokens: 'NaN', completionTokens: 'NaN' }), { inputTokens: null, cost: { reasons: ['USAGE_MISSING'] } }],
  ['ai', 'through OpenLLMetry, no usage', rewritten('openai', 'gpt-4o', {}), { modelId: 'gpt-4o', cost: { reasons: ['USAGE_MISSING'] } }],
  ['ai', 'through OpenLLMetry, a Gemini stream', rewritten('google', FLASH, { ...used(1000, 600), ...total(1600), 'ai.usage.reasoningTokens': 400, 'ai.usage.totalTokens': 2000 }), { ...GEMINI, reasoningTokens: 400 }],
  ['ai', 'AI SDK 5, Gemini', aiSdk('google.generative-ai', FLASH, { inputTokens: 1000, outputTokens: 600, reasoningTokens: 400, totalTokens: 2000 }), { ...GEMINI, reasoningTokens: 400, providerId: 'google' }],

  [LANGCHAIN, 'no writes for Claude', openInference(null, HAIKU, { prompt: 5500, completion: 200, 'prompt_details.cache_read': 4000 }), { ...stored(HAIKU, 5500, 200, 4000), ...estimate('0.0029') }],
  [LANGCHAIN, 'a reply with one-hour writes', langChainReply({ prompt: 5500 }, { input_tokens: 500, cache_creation: { ephemeral_1h_input_tokens: 400 } }), CLAUDE_1H],
  [LANGCHAIN, 'a reply whose cache is left out', langChainReply({ prompt: 6000, total: 6200, 'prompt_details.cache_read': 4000 }, { input_tokens: 6000 }, { model_provider: 'anthropic' }), CLAUDE_MOSTLY_FRESH],
  [LANGCHAIN, 'a stream whose reads are doubled', langChainReply({ prompt: 11_000, total: 11_200, 'prompt_details.cache_read': 8000 }, {}, { model_provider: 'anthropic' }), CLAUDE_MOSTLY_FRESH],
  [LANGCHAIN, 'a stream before 1.0', langChainReply({ prompt: 6000, total: 6200 }, {}), CLAUDE_MOSTLY_FRESH],
  [LANGCHAIN, 'a reply that was cut short', { ...openInference(null, HAIKU, { prompt: 5500, completion: 200, 'prompt_details.cache_read': 4000 }), 'output.value': '{"generations":[[{"te' }, estimate('0.0029')],
  [LANGCHAIN, 'reads that only the reply has', { ...openInference(null, 'gpt-4o', { prompt: 3000, completion: 200 }), ...inReply({ usage_metadata: { input_token_details: { cache_read: 2000 } } }) }, GPT],
  [LANGCHAIN, "OpenAI's writes", { ...openInference(null, SOL, SOL_READS), ...inReply({ response_metadata: { model_provider: 'openai' }, usage_metadata: { input_token_details: { cache_creation: 1000 } } }) }, GPT_WRITES],
  [LANGCHAIN, "OpenAI's writes, with outputs hidden", openInference(null, SOL, SOL_READS), GPT_WRITES_UNTOLD],
  [`${OPENINFERENCE}openai`, 'writes that only the reply has', { ...openInference('openai', SOL, SOL_READS), ...output({ usage: { total_tokens: 5700, prompt_tokens_details: { cache_write_tokens: 1000 } } }) }, GPT_WRITES],
  [LANGCHAIN, 'OpenAI', openInference(null, 'gpt-4o', { prompt: 3000, completion: 200, 'prompt_details.cache_read': 2000 }), GPT],
  [`${OPENINFERENCE}anthropic`, 'a reply whose cache is left out', { ...openInference('anthropic', HAIKU, { prompt: 6000, completion: 200, total: 6200 }), ...output(CLAUDE_REPLY) }, CLAUDE_MOSTLY_FRESH],
  [`${OPENINFERENCE}anthropic`, 'a reply with one-hour writes', { ...openInference('anthropic', HAIKU, { prompt: 5500, completion: 200, total: 5700 }), ...output(HOUR_REPLY) }, CLAUDE_1H],
  [`${OPENINFERENCE}anthropic`, 'an older stream, whose text looks like a reply', { ...openInference('anthropic', HAIKU, { prompt: 500, completion: 200 }), ...output(CLAUDE_REPLY, 'text/plain') }, floor('0.0015')],
  [`${OPENINFERENCE}anthropic`, 'a newer stream with no cache', { ...openInference('anthropic', HAIKU, { prompt: 3000, completion: 200 }), 'llm.request.model_name': HAIKU }, exact('0.004')],
  [`${OPENINFERENCE}openai`, 'a tier with no rate, in the reply', { ...openInference('openai', 'gpt-4o', { prompt: 400, completion: 200 }), ...output(TIER_REPLY) }, UNPRICED],
  [`${OPENINFERENCE}openai-agents`, 'a tier with no rate, in the reply', { ...openInference('openai', 'gpt-4o', { prompt: 400, completion: 200 }), ...output([TIER_REPLY]) }, UNPRICED],
  // 300 of text at 2.5 and 100 of audio at 32 in; 150 at 10 and 50 at 64 out.
  ['openinference.instrumentation.openai', 'audio', openInference('openai', 'gpt-audio', { prompt: 400, completion: 200, 'prompt_details.audio': 100, 'completion_details.audio': 50 }), exact('0.00865')],
  ['openinference.instrumentation.google_genai', 'thinking in the total', openInference('google', FLASH, { prompt: 1000, completion: 100, total: 2000 }), GEMINI],
  ['openinference.instrumentation.bedrock', 'Converse', openInference('aws', BEDROCK_HAIKU, { prompt: 6000, completion: 200, total: 11_200, 'prompt_details.cache_read': 4000, 'prompt_details.cache_write': 1000 }), BEDROCK_MOSTLY_FRESH],
  ['openinference.instrumentation.bedrock', 'invoke_model', openInference('aws', BEDROCK_HAIKU, { prompt: 5500, completion: 200, total: 5700, 'prompt_details.cache_read': 4000, 'prompt_details.cache_write': 1000 }), BEDROCK],
  ['@arizeai/openinference-instrumentation-bedrock', 'no cache counts', openInference('aws', BEDROCK_HAIKU, { prompt: 500, completion: 200, total: 5700 }), floor('0.00165')],
  ['openinference.instrumentation.claude_agent_sdk', 'a cost on the agent', { ...openInference(null, HAIKU, { prompt: 500, completion: 200 }), 'openinference.span.kind': 'AGENT', 'llm.cost.total': 0.41 }, { modelId: HAIKU, ...exact('0.41') }],

  ['@traceloop/instrumentation-anthropic', 'exclusive', chat('anthropic', HAIKU, { ...MOSTLY_FRESH, ...total(6200) }), CLAUDE_MOSTLY_FRESH],
  ['@traceloop/instrumentation-anthropic', 'no cache counts', chat('anthropic', HAIKU, { ...used(500, 200), ...total(700) }), floor('0.0015')],
  ['@traceloop/instrumentation-langchain', 'Claude', chat('anthropic', HAIKU, { ...used(500, 200), ...total(700) }), floor('0.0015')],
  ['opentelemetry.instrumentation.bedrock', 'exclusive', chat('aws.bedrock', BEDROCK_HAIKU, { ...MOSTLY_FRESH, ...total(6200) }), BEDROCK_MOSTLY_FRESH],
  ['opentelemetry.instrumentation.google_generativeai', 'thinking in the total', chat('gcp.gen_ai', FLASH, { ...used(1000, 100), ...total(2000) }), GEMINI],
  ['opentelemetry.instrumentation.vertexai', 'the older total', chat('Google', FLASH, { ...used(1000, 100), 'llm.usage.total_tokens': 2000 }), GEMINI],

  ['pydantic-ai', 'its own cost', { ...GPT_4O, ...used(3000, 200), 'operation.cost': 0.0123 }, exact('0.0123')],
  ['pydantic-ai', 'older cache keys', chat('anthropic', HAIKU, { ...used(5500, 200), ...usage({ 'details.cache_read_tokens': 4000, 'details.cache_write_tokens': 1000 }) }), CLAUDE],
  ['pydantic-ai', 'an absent count is zero', { ...GPT_4O, ...used(3000, 200) }, exact('0.0095')],
  ['logfire.openai', 'raw usage', { ...GPT_4O, ...used(3000, 200), ...usage({ raw: JSON.stringify(OPENAI_USAGE) }) }, GPT],
  ['logfire.openai_agents', 'no cache counts', { ...GPT_4O, ...used(3000, 200) }, GPT_CACHE_UNTOLD],

  [STRANDS, 'Claude', chat('strands-agents', HAIKU, { ...used(6000, 200), ...total(6200), ...usage({ cache_read_input_tokens: 4000, cache_write_input_tokens: 1000 }) }), CLAUDE_MOSTLY_FRESH],
  [STRANDS, 'Bedrock, older', chat('strands-agents', BEDROCK_HAIKU, { ...MOSTLY_FRESH, ...total(11_200) }), BEDROCK_MOSTLY_FRESH],
  [STRANDS, 'Bedrock, newer', chat('strands-agents', BEDROCK_HAIKU, { ...INCLUSIVE, ...total(5700) }), BEDROCK],

  ['gcp.vertex.agent', 'newer Python', chat('gemini', FLASH, { ...used(1000, 1000), ...usage({ 'reasoning.output_tokens': 900 }) }), GEMINI],
  ['gcp.vertex.agent', 'older Python', chat('gcp.vertex.agent', FLASH, { ...used(1000, 600), ...usage({ 'experimental.reasoning_tokens': 400 }) }), { ...GEMINI, reasoningTokens: 400 }],
  ['gcp.vertex.agent', 'JavaScript', { name: 'call_llm', 'gen_ai.system': 'gcp.vertex.agent', 'gen_ai.request.model': FLASH, ...used(1000, 100) }, GEMINI_THINKING_UNTOLD],
  ['gcp.vertex.agent', "another maker's model", chat('gcp.vertex.agent', 'gpt-4o', used(400, 200)), exact('0.003')],

  ['agent_framework', 'Claude', chat('anthropic', HAIKU, MOSTLY_FRESH), CLAUDE_MOSTLY_FRESH],
  ['agent_framework', 'Gemini', chat('gcp.gemini', FLASH, { ...used(1000, 600), ...usage({ 'reasoning.output_tokens': 400 }) }), { ...GEMINI, reasoningTokens: 400 }],
  ['agent_framework', 'Foundry', chat('azure.ai.foundry', 'gpt-4o', { ...used(3000, 200), ...READS }), GPT],

  ['org.springframework.boot', 'Claude, counts as text', chat('anthropic', HAIKU, { ...used('6000', '200'), ...total('6200'), ...CACHE }), CLAUDE_MOSTLY_FRESH],
  ['org.springframework.boot', 'Gemini', chat('google_genai', FLASH, { ...used('1000', '100'), ...total('2000') }), GEMINI],
  ['org.springframework.boot', 'an embedding', { ...chat('openai', 'text-embedding-3-small', usage({ input_tokens: '5000' })), 'gen_ai.operation.name': 'embedding' }, exact('0.0001')],

  ['@mastra/otel-exporter', 'one-hour writes', chat('anthropic', HAIKU, { ...INCLUSIVE, ...usage({ 'cache_creation.1h_input_tokens': 400 }) }), CLAUDE_1H],
  ['@mastra/otel-exporter', 'audio', chat('openai', 'gpt-audio', { ...used(400, 200), ...usage({ audio_input_tokens: 100, audio_output_tokens: 50 }) }), exact('0.00865')],
  ['@mastra/otel-exporter', 'an AI SDK 5 provider, Gemini', chat('google.generative-ai', FLASH, { 'mastra.span.type': 'model_inference', ...used(1000, 600), ...usage({ reasoning_tokens: 400 }) }), { ...GEMINI, reasoningTokens: 400 }],
  ['@mastra/otel-exporter', 'an older step', { 'gen_ai.operation.name': 'model_step', 'mastra.metadata.body': JSON.stringify({ model: HAIKU, usage: { input_tokens: 6000, output_tokens: 200, ...ANTHROPIC_USAGE } }) }, CLAUDE_MOSTLY_FRESH],
  ['@mastra/otel-exporter', 'an older step, streamed', { 'gen_ai.operation.name': 'model_step' }, { cost: { certainty: 'UNKNOWN', reasons: ['USAGE_MISSING'] } }],
  ['shop', 'Strands in a named service', chat('shop', HAIKU, { 'gen_ai.event.start_time': '2027-01-06T06:38:25.000Z', ...MOSTLY_FRESH, ...total(6200) }), CLAUDE_MOSTLY_FRESH],
  ['gcp.vertex.agent', 'JavaScript, with the reply', { name: 'call_llm', 'gen_ai.request.model': FLASH, ...used(1000, 600), 'gcp.vertex.agent.llm_response': JSON.stringify({ usageMetadata: { promptTokenCount: 1000, candidatesTokenCount: 600, thoughtsTokenCount: 400 } }) }, { ...GEMINI, reasoningTokens: 400 }],
  ['langfuse-sdk', 'an older stream of ChatAnthropic', { ...langfuse(HAIKU, { input: 1000, output: 200, total: 11_200, input_cache_read: 8000, input_cache_creation: 2000 }), ...under('langfuse.observation.')({ completion_start_time: '"2027-01-06T06:40:01.864Z"', 'metadata.versions': '{"@langchain/anthropic":"1.3.21"}' }) }, CLAUDE_MOSTLY_FRESH],
  ['langsmith', 'wrapAnthropic', chat('anthropic', HAIKU, { 'langsmith.span.kind': 'llm', ...used(5500, 200), ...usage({ input_token_details: '{"ephemeral_5m_input_tokens":600,"ephemeral_1hr_input_tokens":400,"cache_read":4000}' }) }), CLAUDE_1H],
  ['langsmith', 'an older wrapAnthropic', chat('anthropic', HAIKU, { 'langsmith.span.kind': 'llm', 'langsmith.metadata.usage_metadata': '[object Object]', ...used(6000, 200), ...total(6200), ...usage({ input_token_details: '{"ephemeral_5m_input_tokens":1000,"cache_read":4000}' }) }), floor('0.00365')],
  ['litellm', 'its own cost', { ...GPT_4O, ...used(3000, 200), 'litellm.cost.total': 0.0071 }, exact('0.0071')],
  ['litellm', 'the older cost key', { ...GPT_4O, ...used(3000, 200), 'gen_ai.cost.total_cost': 0.0072 }, exact('0.0072')],
  ['litellm', "usage in Python's notation", { ...GPT_4O, ...used(3000, 200), 'metadata.usage_object': "{'completion_tokens_details': None, 'prompt_tokens_details': {'cached_tokens': 2000}}" }, GPT],
  ['openrouter', 'its own cost', chat('openai', 'openai/gpt-4o', { ...used(3000, 200), ...usage({ total_cost: 0.0074, 'input_tokens.cached': 2000, 'output_tokens.reasoning': 30 }) }), { ...stored('openai/gpt-4o', 3000, 200, 2000), reasoningTokens: 30, ...exact('0.0074') }],
  ['any_agent', 'a cost in two parts', { ...chat(null, 'acme/small', { ...used(400, 200), ...usage({ input_cost: 0.1, output_cost: 0.2 }) }), 'gen_ai.operation.name': 'call_llm' }, exact('0.3')],

  ['langfuse-sdk', 'exclusive', langfuse('gpt-4o', { input: 1000, input_cached_tokens: 2000, output: 150, output_reasoning_tokens: 50, total: 3200 }), GPT],
  ['langfuse-sdk', "OpenAI's own shape", langfuse('gpt-4o', OPENAI_USAGE), GPT],
  ['langfuse-sdk', 'its own cost', langfuse('house', { input: 7, output: 3 }, { total: 0.25 }), { ...stored('house', 7, 3), ...exact('0.25') }],
  ['langsmith', 'JavaScript', { ...GPT_4O, 'langsmith.span.kind': 'llm', ...used(3000, 200), ...usage({ input_token_details: '{"cache_read":2000}' }) }, GPT],
  ['langsmith', 'Python', chat('langchain', HAIKU, { 'langsmith.span.kind': 'llm', 'langsmith.metadata.ls_provider': 'anthropic', ...used(5500, 200), ...usage({ input_token_details: "{'cache_read': 4000, 'cache_creation': 1000}" }) }), { ...CLAUDE, providerId: 'anthropic' }],
  ['mlflow.tracing.provider', 'all JSON', under('mlflow.')({ spanType: '"CHAT_MODEL"', 'llm.model': `"${HAIKU}"`, 'chat.tokenUsage': JSON.stringify({ input_tokens: 5500, output_tokens: 200, ...ANTHROPIC_USAGE }) }), CLAUDE],
  ['mlflow.tracing.provider', 'conventions mode', { ...GPT_4O, ...used(3000, 200) }, GPT_CACHE_UNTOLD],
  ['com.anthropic.claude_code.tracing', 'bare and exclusive', { name: 'claude_code.llm_request', model: HAIKU, speed: 'normal', input_tokens: 6000, output_tokens: 200, cache_read_tokens: 4000, cache_creation_tokens: 1000 }, { ...CLAUDE_MOSTLY_FRESH, cost: { certainty: 'ESTIMATE', reasons: ['CACHE_NOT_REPORTED'], usd: '0.00865' } }],
  ['com.anthropic.claude_code.tracing', 'its own cost', { name: 'claude_code.llm_request', model: HAIKU, input_tokens: 6000, output_tokens: 200, cache_creation_tokens: 1000, cost_usd: 0.009 }, exact('0.009')],
  ['gemini-cli', 'no thinking', { ...chat(null, FLASH, used(1000, 100)), 'gen_ai.operation.name': 'llm_call' }, GEMINI_THINKING_UNTOLD],
])('%s: %s', async (scope, _, { name = 'work', ...attributes }, expected) => {
  const turn = await turnFrom(server, (span) => [span(1, 0, [0, 9], attributes, { scope, name })]);
  expect(attemptsIn(turn)).toMatchObject([expected]);
});

const responseId = (id) => ({ 'gen_ai.response.id': `resp_${id}` });
const SOL_CHAT = chat('openai', SOL, { ...used(5500, 200), ...usage({ 'cache_read.input_tokens': 4000 }) });

// biome-ignore format: a table
test.each([
  ['0.23.0', 'sends no cache counts', { ...GPT_4O, ...used(3000, 200), ...responseId(1) }, GPT_CACHE_UNTOLD],
  ['0.25.0', 'leaves out reads of zero', { ...GPT_4O, ...used(3000, 200) }, exact('0.0095')],
  ['1.0.0', 'leaves out reads of zero', { ...GPT_4O, ...used(3000, 200) }, exact('0.0095')],
  ['0.25.0', 'sends no writes for a chat completion', SOL_CHAT, GPT_WRITES_UNTOLD],
  ['0.25.0', 'leaves out writes of zero for a response', { ...SOL_CHAT, ...responseId(2) }, exact('0.0058')],
  ['0.25.0', 'sends writes for a response', { ...SOL_CHAT, ...responseId(3), ...usage({ 'cache_write.input_tokens': 1000 }) }, GPT_WRITES],
])("OpenTelemetry's OpenAI instrumentation %s %s", async (version, _, attributes, expected) => {
  const { id, span } = newTrace();
  const scope = { name: '@opentelemetry/instrumentation-openai', version };
  const spans = [span(1, 0, [0, 9], attributes)];
  await server.traces({ resourceSpans: [{ scopeSpans: [{ scope, spans }] }] });
  expect((await turnsOfTrace(server, id)).flatMap(attemptsIn)).toMatchObject([expected]);
});

// With no count of reads, all the input may have been read from the cache.
// biome-ignore format: a table
test.each([
  ['AI SDK 4, Gemini', aiSdk('google.generative-ai', FLASH, { promptTokens: 10_000, completionTokens: 100 }, { google: {} }), '0.00055'],
  ['through OpenLLMetry, Claude with no count of reads', rewritten('anthropic', HAIKU, { ...used(11_000, 200), ...total(11_200), ...usage({ cache_creation_input_tokens: 1000 }) }), '0.0021'],
  ['through OpenLLMetry, a Claude stream', rewritten('anthropic', HAIKU, { ...INCLUSIVE, 'ai.usage.totalTokens': 5700 }), '0.00315'],
  ['through OpenLLMetry, Gemini', rewritten('google', FLASH, { ...used(10_000, 100), ...total(10_100) }), '0.00055'],
])('a floor is the cheapest reading: %s', async (_, { name, ...attributes }, atLeastUsd) => {
  const { session } = await turnFrom(server, (span) => [span(1, 0, [0, 9], attributes, { scope: 'ai', name })]);
  const found = await server.query('query ($id: ID!) { session(id: $id) { totals { cost { certainty atLeastUsd } } } }', session);
  expect(found).toEqual({ session: { totals: { cost: { certainty: 'FLOOR', atLeastUsd } } } });
});

test("the reply's id makes a copy of a request that OpenInference tells of in two traces", async () => {
  const reply = { id: 'resp_told-by-both-instrumentations', usage: { total_tokens: 600 } };
  const attributes = {
    ...openInference('openai', 'gpt-4o', { prompt: 400, completion: 200 }),
    ...output(reply),
    'session.id': 'told-twice',
  };
  const tell = async (name) =>
    attemptsIn(await turnFrom(server, (span) => [span(1, 0, [0, 9], attributes, { scope: OPENINFERENCE + name })]));
  expect(await tell('openai')).toMatchObject([{ isCopy: false }]);
  expect(await tell('openai-agents')).toMatchObject([{ isCopy: true }]);
});

test('a LangSmith span that threw has failed, though its status is OK', async () => {
  const fields = { scope: 'langsmith', ...threw('Error'), status: { code: 1 } };
  const turn = await turnFrom(server, (span) => [
    span(1, 0, [0, 9], { ...GPT_4O, 'langsmith.span.kind': 'llm' }, fields),
  ]);
  expect(turn.status).toBe('FAILED');
});

test("a Langfuse graph that fails beneath a web server's span fails its turn", async () => {
  const failed = (type) => under('langfuse.observation.')({ type, level: 'ERROR' });
  const turn = await turnFrom(server, (span) => [
    span(1, 0, [0, 9], {}),
    span(2, 1, [1, 8], failed('span'), { scope: 'langfuse-sdk' }),
    span(3, 2, [2, 7], failed('generation'), { scope: 'langfuse-sdk' }),
  ]);
  expect(turn.status).toBe('FAILED');
});

test.each([
  ['its steps hold the replies', true, { certainty: 'EXACT', atLeastUsd: '0.0043' }],
  ['streamed, its last step takes the sum', false, { certainty: 'FLOOR', atLeastUsd: '0.0043' }],
])("an older Mastra's loop: %s", async (_, hasReplies, cost) => {
  const fields = { scope: '@mastra/otel-exporter' };
  const step = (input_tokens, output_tokens) => ({
    'gen_ai.operation.name': 'model_step',
    ...(hasReplies && {
      'mastra.metadata.body': JSON.stringify({ model: HAIKU, usage: { input_tokens, output_tokens } }),
    }),
  });
  const loop = chat('anthropic.messages', HAIKU, { 'mastra.span.type': 'model_generation', ...used(800, 700) });
  const { session } = await turnFrom(server, (span) => [
    span(1, 0, [0, 9], loop, fields),
    span(2, 1, [1, 4], step(300, 400), fields),
    span(3, 1, [5, 8], step(500, 300), fields),
  ]);
  const found = await server.query(
    'query ($id: ID!) { session(id: $id) { totals { attempts cost { certainty atLeastUsd } } } }',
    session,
  );
  expect(found).toEqual({ session: { totals: { attempts: 2, cost } } });
});
