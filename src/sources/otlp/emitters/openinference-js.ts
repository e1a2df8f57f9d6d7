// OpenInference on the JavaScript clients of Anthropic and OpenAI. The output is often the provider's whole reply, which
// has what the span's own counts lack: the tier, the cache's lifetime, and the id that tells a copy.
import { inJson, type Keys, providerUsage } from '../conventions.ts';
import type { Emitter } from '../emitter.ts';
import type { Key } from '../values.ts';

const OUTPUT = 'output.value';
const inReply = (...paths: string[]): Key[] => inJson(OUTPUT, ...paths);

/** A stream's output is the model's own text, which may look like a reply. The count comes first, so only a request's is parsed. */
const withReply = (emitter: Emitter, proof: string, keys: Partial<Keys>): Emitter => ({
  ...emitter,
  needs: [{ key: 'output.mime_type', form: /^application\/json$/ }, 'llm.token_count.prompt', ...inReply(proof)],
  keys,
});

const ANTHROPIC = { name: 'openinference-anthropic-js', scope: /^@arizeai\/openinference-instrumentation-anthropic/ };
const OPENAI = { name: 'openinference-openai-js', scope: /^@arizeai\/openinference-instrumentation-openai/ };

export const OPENINFERENCE_JS: readonly Emitter[] = [
  withReply({ ...ANTHROPIC, exclusiveInput: true, cacheCounts: 'all' }, 'usage.input_tokens', {
    ...providerUsage(OUTPUT, 'usage.'),
    input: inReply('usage.input_tokens'),
    responseId: inReply('id'),
  }),
  // The versions that name the requested model count the cache too, and leave out zeros.
  { ...ANTHROPIC, telltales: ['llm.request.model_name'], cacheCounts: 'all' },
  { ...ANTHROPIC, mayHideCache: true },

  withReply(OPENAI, 'usage.total_tokens', {
    ...providerUsage(OUTPUT, 'usage.'),
    serviceTier: inReply('service_tier'),
    responseId: inReply('id'),
  }),
  // The Agents SDK puts a chat completion in a list.
  withReply(OPENAI, '0.usage.total_tokens', {
    ...providerUsage(OUTPUT, '0.usage.'),
    serviceTier: inReply('0.service_tier'),
    responseId: inReply('0.id'),
  }),
];
