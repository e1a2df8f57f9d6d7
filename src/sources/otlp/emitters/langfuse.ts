// Langfuse's SDK. Its usage is JSON: a provider's own object, or Langfuse's, in which no count includes another.
import { CHAIN, inJson, type Keys, providerUsage } from '../conventions.ts';
import type { Emitter } from '../emitter.ts';
import type { Key } from '../values.ts';
import { kinds } from './common.ts';

const KIND = 'langfuse.observation.type';
const USAGE = 'langfuse.observation.usage_details';
const inUsage = (...paths: string[]): Key[] => inJson(USAGE, ...paths);
const inCost = (path: string): Key[] => inJson('langfuse.observation.cost_details', path);

const withCounts = (counts: Partial<Keys>): Emitter => ({
  name: 'langfuse',
  // LangChain's chains arrive as plain spans.
  roles: [{ key: KIND, values: ['span'], gives: CHAIN }, ...kinds(KIND, ['generation'])],
  hasGraphs: true,
  failsWith: ['langfuse.observation.level', 'error'],
  keys: {
    ...counts,
    model: ['langfuse.observation.model.name'],
    graphPath: ['langfuse.observation.metadata.langgraph_checkpoint_ns'],
    total: inUsage('total', 'total_tokens'),
    cost: inCost('total'),
    inputCost: inCost('input'),
    outputCost: inCost('output'),
  },
});

const PROVIDERS_COUNTS = withCounts({
  ...providerUsage(USAGE),
  input: inUsage('prompt_tokens', 'input_tokens'),
  output: inUsage('completion_tokens', 'output_tokens'),
});

const OWN_COUNTS = withCounts({
  input: inUsage('input'),
  output: inUsage('output'),
  cacheRead: inUsage('input_cached_tokens', 'input_cache_read', 'cache_read_input_tokens'),
  cacheWrite: inUsage('input_cache_creation', 'cache_creation_input_tokens'),
  reasoning: inUsage('output_reasoning_tokens', 'output_reasoning'),
  audioInput: inUsage('input_audio_tokens', 'input_audio'),
  audioOutput: inUsage('output_audio_tokens', 'output_audio'),
});

export const LANGFUSE: readonly Emitter[] = [
  { ...PROVIDERS_COUNTS, telltales: inUsage('prompt_tokens', 'input_tokens') },
  {
    ...OWN_COUNTS,
    // A stream of these versions adds up the cache counts of its first and last events.
    needs: [
      'langfuse.observation.completion_start_time',
      { key: ['langfuse.observation.metadata.versions', '@langchain/anthropic'], form: /^1\.3\.(1\d|2[0-2])$/ },
    ],
    doublesCache: true,
  },
  { ...OWN_COUNTS, telltales: [KIND], exclusiveInput: true, exclusiveOutput: true, exclusiveAudio: true },
];
