import type { Program } from './run-agent.ts';
import type { ScenarioName } from './scenarios.ts';

export type Stack = Program & {
  name: string;
  scenarios: ScenarioName[];
  /** Where its spans lack a cache count, so that the cost is a range. */
  estimates?: 'always' | 'unless streaming';
  /** Whether a refused request has a span of its own. */
  showsRetries?: boolean;
  /** Whether its runs carry the agents' names. */
  namesRuns?: boolean;
};

// What counts mean depends on the library and the provider. The shape of a trace depends on the library.
const COUNTS: ScenarioName[] = ['plain', 'streaming', 'cache', 'streaming-cache'];
const THINKING: ScenarioName[] = ['thinking', 'streaming-thinking'];
const HOUR_CACHE: ScenarioName[] = ['hour-cache', 'streaming-hour-cache'];
const SHAPES: ScenarioName[] = [
  'rate-limit',
  'failing-tool',
  'dies',
  'streaming-dies',
  'sub-agents',
  'streaming-sub-agents',
  'long-turn',
];

export const aiSdk = (VERSION: string, PROVIDER: string) => ({
  name: `AI SDK ${VERSION} on ${PROVIDER}`,
  args: [VERSION === '7' ? 'agents/ai-sdk-7.mjs' : 'agents/ai-sdk.mjs'],
  env: { VERSION, PROVIDER },
  showsRetries: VERSION !== '7',
  namesRuns: true,
});

const LANGGRAPH_ON_OPENAI = {
  name: 'LangGraph on openai',
  args: ['agents/langgraph.mjs'],
  namesRuns: true,
  env: { PROVIDER: 'openai' },
};

const OPENAI_INSTRUMENTATION = {
  name: "OpenTelemetry's OpenAI instrumentation",
  args: ['agents/openai.mjs'],
  namesRuns: true,
};

const withPaidWrites = (stack: Omit<Stack, 'scenarios'>): Stack => ({
  ...stack,
  name: `${stack.name}, with a model that charges for cache writes`,
  env: { ...stack.env, OPENAI_MODEL: 'gpt-6-sol' },
  scenarios: ['cache', 'streaming-cache'],
});

export const STACKS: Stack[] = [
  { ...aiSdk('5', 'openai'), scenarios: COUNTS, estimates: 'unless streaming' },
  { ...aiSdk('5', 'anthropic'), scenarios: [...COUNTS, ...HOUR_CACHE, ...SHAPES] },
  { ...aiSdk('5', 'google'), scenarios: [...COUNTS, ...THINKING] },
  { ...aiSdk('6', 'openai'), scenarios: [...COUNTS, ...SHAPES] },
  { ...aiSdk('6', 'anthropic'), scenarios: [...COUNTS, ...HOUR_CACHE, 'thinking', 'streaming-sub-agents'] },
  { ...aiSdk('6', 'google'), scenarios: ['cache', ...THINKING] },
  { ...aiSdk('7', 'openai'), scenarios: [...COUNTS, ...SHAPES] },
  { ...aiSdk('7', 'anthropic'), scenarios: ['cache', 'streaming-cache'] },
  { ...aiSdk('7', 'google'), scenarios: ['cache', ...THINKING] },
  {
    // Without the option, nothing tells a one-hour cache from the default.
    name: 'AI SDK 7 on anthropic, with providerMetadata',
    args: ['agents/ai-sdk-7.mjs'],
    env: { PROVIDER: 'anthropic', PROVIDER_METADATA: 'true' },
    scenarios: HOUR_CACHE,
  },
  { ...LANGGRAPH_ON_OPENAI, scenarios: [...COUNTS, ...SHAPES] },
  {
    name: 'LangGraph on anthropic, where both trace each request',
    args: ['agents/langgraph.mjs'],
    namesRuns: true,
    env: { PROVIDER: 'anthropic', IN_REQUEST: 'true' },
    scenarios: [...COUNTS, ...HOUR_CACHE, ...SHAPES],
    showsRetries: true,
  },
  {
    name: 'LangGraph on anthropic, where only LangChain traces',
    args: ['agents/langgraph.mjs'],
    namesRuns: true,
    env: { PROVIDER: 'anthropic', ANTHROPIC_OPEN_TELEMETRY: 'false' },
    scenarios: [...COUNTS, ...HOUR_CACHE],
  },
  {
    name: 'LangGraph on anthropic, where the SDK tells of each request in a trace of its own',
    args: ['agents/langgraph.mjs'],
    namesRuns: true,
    env: { PROVIDER: 'anthropic' },
    scenarios: ['cache', 'streaming-hour-cache', 'sub-agents', 'long-turn'],
  },
  {
    name: 'the Anthropic SDK',
    args: ['agents/anthropic.mjs'],
    scenarios: [...COUNTS, ...HOUR_CACHE, ...THINKING, ...SHAPES],
  },
  { ...OPENAI_INSTRUMENTATION, scenarios: [...COUNTS, ...SHAPES] },
  withPaidWrites({ ...aiSdk('5', 'openai'), estimates: 'unless streaming' }),
  withPaidWrites(aiSdk('6', 'openai')),
  withPaidWrites(aiSdk('7', 'openai')),
  withPaidWrites(LANGGRAPH_ON_OPENAI),
  withPaidWrites({ ...OPENAI_INSTRUMENTATION, estimates: 'always' }),
];
