// LangSmith's SDK, which puts the parts of its input and output in JSON.
import { inJson, under } from '../conventions.ts';
import type { Emitter } from '../emitter.ts';
import type { Key } from '../values.ts';
import { kinds } from './common.ts';

const ofInput = (...names: string[]): Key[] => inJson('gen_ai.usage.input_token_details', ...names);
const ofOutput = (name: string): Key[] => inJson('gen_ai.usage.output_token_details', name);

const ANY_SPAN: Emitter = {
  name: 'langsmith',
  scope: /^langsmith/,
  roles: kinds('langsmith.span.kind', ['llm']),
  hasGraphs: true,
  failsWithException: true,
  keys: {
    provider: ['langsmith.metadata.ls_provider'],
    session: under('langsmith.metadata.', 'session_id', 'thread_id', 'conversation_id'),
    cacheRead: ofInput('cache_read'),
    cacheWrite: ofInput('cache_creation'),
    cacheWrite5m: ofInput('ephemeral_5m_input_tokens'),
    cacheWrite1h: ofInput('ephemeral_1h_input_tokens', 'ephemeral_1hr_input_tokens'),
    audioInput: ofInput('audio'),
    reasoning: ofOutput('reasoning'),
    audioOutput: ofOutput('audio'),
  },
};

export const LANGSMITH: readonly Emitter[] = [
  // Older JS versions write the usage so. Up to 0.5.7 their input leaves the cache out, and after that it does not.
  {
    ...ANY_SPAN,
    needs: [{ key: 'langsmith.metadata.usage_metadata', form: /^\[object / }],
    claude: { mayExcludeCache: true },
  },
  ANY_SPAN,
];
