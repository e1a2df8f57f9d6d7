// Mastra. A current version has a `chat` span for each request. An older one has one for a whole loop, which wraps a
// step for each request.
import { AGENT, inJson, MODEL, OPERATION, providerUsage, TOOL } from '../conventions.ts';
import type { Counting, Emitter } from '../emitter.ts';
import type { Key } from '../values.ts';
import { EXCLUSIVE, INCLUSIVE } from './common.ts';

const KIND = 'mastra.span.type';
const THINKING_APART: Counting = { exclusiveOutput: true, cacheCounts: 'all' };

const ANY_SPAN: Emitter = {
  name: 'mastra',
  scope: /^@mastra\/otel/,
  roles: [
    { key: OPERATION, values: ['model_step', 'model.step'], gives: MODEL },
    { key: KIND, values: ['tool_call'], gives: TOOL },
    { key: KIND, values: ['agent_run'], gives: AGENT },
  ],
  keys: {
    session: ['gen_ai.conversation.id', 'session.id', 'mastra.metadata.threadId', 'threadId'],
    agentName: ['gen_ai.agent.name', 'gen_ai.agent.id'],
  },
};

/** An older step holds the provider's reply, unless that was streamed. The operation comes first, so only a step's is parsed. */
function stepWithReply(body: string): Emitter {
  const at = (...paths: string[]): Key[] => inJson(body, ...paths);
  const details = providerUsage(body, 'usage.');
  return {
    ...ANY_SPAN,
    needs: [{ key: OPERATION, form: /^model[._]step$/ }, body],
    ...INCLUSIVE,
    claude: EXCLUSIVE,
    gemini: THINKING_APART,
    keys: {
      ...ANY_SPAN.keys,
      ...details,
      model: at('model', 'modelVersion'),
      serviceTier: at('usage.service_tier', 'service_tier'),
      input: at('usage.input_tokens', 'usage.prompt_tokens', 'usageMetadata.promptTokenCount'),
      output: at('usage.output_tokens', 'usage.completion_tokens', 'usageMetadata.candidatesTokenCount'),
      total: at('usage.total_tokens'),
      cacheRead: [...(details.cacheRead ?? []), ...at('usageMetadata.cachedContentTokenCount')],
      reasoning: [...(details.reasoning ?? []), ...at('usageMetadata.thoughtsTokenCount')],
    },
  };
}

const IS_REQUEST = { key: KIND, form: /^model_inference$/ };

export const MASTRA: readonly Emitter[] = [
  stepWithReply('mastra.metadata.body'),
  stepWithReply('body'),
  // AI SDK 6's providers count cache reads of zero too. AI SDK 5's do not, and leave Gemini's thinking out.
  { ...ANY_SPAN, needs: [IS_REQUEST, 'gen_ai.usage.cache_read.input_tokens'] },
  { ...ANY_SPAN, needs: [IS_REQUEST], gemini: THINKING_APART },
  ANY_SPAN,
];
