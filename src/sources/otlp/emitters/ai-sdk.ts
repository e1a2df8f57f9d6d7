// The Vercel AI SDK. Its spans do not state its version, on which the meaning of their counts depends.
import { CALLING_AGENT, inJson, MODEL, OPERATION, providerUsage, under } from '../conventions.ts';
import type { Counting, Emitter } from '../emitter.ts';
import type { Key } from '../values.ts';

const AI_METADATA = 'ai.response.providerMetadata';
const AI_KEYS = {
  ...providerUsage(AI_METADATA, 'anthropic.usage.'),
  serviceTier: inJson(AI_METADATA, 'anthropic.usage.service_tier', 'openai.serviceTier'),
};
const fromGoogle = (name: string): Key[] => inJson(AI_METADATA, `google.usageMetadata.${name}`);

/** OpenLLMetry renames the spans, so their operation tells what they are. */
const BUILT_IN = {
  scope: /^ai$/,
  roles: [
    { key: 'ai.operationId', values: ['.dogenerate', '.dostream'], gives: MODEL },
    {
      key: 'ai.operationId',
      values: ['.generatetext', '.streamtext', '.generateobject', '.streamobject'],
      gives: CALLING_AGENT,
    },
  ],
};
const REWRITTEN: Emitter = { name: 'ai-sdk-openllmetry', ...BUILT_IN, claude: { mayExcludeCache: true } };
const GEMINI_5: Counting = { exclusiveOutput: true, mayHideThinking: true, cacheCountsWithTotal: true };

/** Also version 4, and the early releases of 6, whose input has Claude's cached tokens. */
const VERSION_5: Emitter = {
  name: 'ai-sdk-5',
  ...BUILT_IN,
  claude: { exclusiveInput: true, mayHideCache: true, cacheCounts: 'reads' },
  gemini: GEMINI_5,
  keys: {
    ...AI_KEYS,
    uncachedInput: inJson(AI_METADATA, 'anthropic.usage.input_tokens'),
    cacheRead: [
      ...inJson(AI_METADATA, 'anthropic.usage.cache_read_input_tokens', 'anthropic.cacheReadInputTokens'),
      ...inJson(AI_METADATA, 'openai.cachedPromptTokens'),
      ...fromGoogle('cachedContentTokenCount'),
    ],
    cacheWrite: inJson(
      AI_METADATA,
      ...['anthropic.usage.cache_creation_input_tokens', 'anthropic.cacheCreationInputTokens'],
      'bedrock.usage.cacheWriteInputTokens',
    ),
    reasoning: fromGoogle('thoughtsTokenCount'),
    total: fromGoogle('totalTokenCount'),
  },
};

/** A count of writes alone would say that nothing was read, so OpenAI's is taken only beside a count of reads. */
const OPENAI_5: Emitter = {
  ...VERSION_5,
  telltales: ['ai.usage.cachedInputTokens', ...inJson(AI_METADATA, 'openai.cachedPromptTokens')],
  needs: [{ key: 'ai.model.provider', form: /^(openai|azure)\./ }, AI_METADATA],
  cacheCounts: 'reads',
  keys: {
    ...VERSION_5.keys,
    cacheWrite: inJson(AI_METADATA, 'openai.usage.cacheWriteTokens', 'azure.usage.cacheWriteTokens'),
  },
};

export const AI_SDK: readonly Emitter[] = [
  {
    name: 'ai-sdk-6',
    ...BUILT_IN,
    telltales: under('ai.usage.inputTokenDetails.', 'noCacheTokens', 'cacheReadTokens', 'cacheWriteTokens'),
    keys: AI_KEYS,
  },
  OPENAI_5,
  { ...VERSION_5, telltales: [AI_METADATA] },
  // OpenLLMetry names the provider, adds up a total, and drops the metadata that tells version 5 from an early 6.
  {
    ...REWRITTEN,
    needs: ['gen_ai.provider.name', 'ai.usage.totalTokens'],
    gemini: GEMINI_5,
    keys: { total: ['ai.usage.totalTokens'] },
  },
  { ...REWRITTEN, needs: ['gen_ai.provider.name'], gemini: { mayHideThinking: 'despite a total' } },
  VERSION_5,
  {
    name: 'ai-sdk-7',
    scope: /^gen_ai$/,
    roles: [{ key: OPERATION, values: ['invoke_agent'], gives: CALLING_AGENT }],
    keys: AI_KEYS,
  },
];
