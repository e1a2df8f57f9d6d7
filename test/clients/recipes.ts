import type { Program } from './run-agent.ts';

export type Recipe = {
  name: string;
  /** Text that is in this recipe's block and in no other. */
  telltale: string;
  /** Defines what the block takes for granted, beside `sessionId`, `taskId` and `prompt`. */
  prelude: string;
  env?: Program['env'];
  /** The name under which this folder installs the block's `ai`. */
  aiPackage?: string;
};

/** Finds the block that sets tracing up, which runs before each recipe. */
export const SETUP_TELLTALE = 'new NodeSDK';

const COMMON_PRELUDE = `
  import { instructionsFor, sessionId, taskId, toolInput } from './agents/task.mjs';
  const prompt = instructionsFor('lead');`;

const aiSdk = (aiPackage: string, providerPrefix: string) => ({
  aiPackage,
  env: { PROVIDER: 'anthropic' },
  prelude: `
    import { loadModel } from './agents/ai-sdk-loop.mjs';
    const model = await loadModel('${providerPrefix}');
    const tools = { lookup: { inputSchema: toolInput, execute: async () => 'Found' } };`,
});

const langGraph = (PROVIDER: string) => ({
  name: `LangGraph on ${PROVIDER}`,
  telltale: 'LangChainInstrumentation',
  env: { PROVIDER },
  prelude: `
    import { graphOf, input } from './agents/langgraph-graph.mjs';
    const graph = graphOf('lead');`,
});

export const RECIPES: Recipe[] = [
  {
    name: 'the GenAI conventions',
    telltale: "'invoke_agent'",
    prelude: `
      import { complete } from './agents/openai-client.mjs';
      const ask = () => complete([{ role: 'user', content: prompt }]);
      const runAgent = () => ask().then(ask);`,
  },
  { name: 'AI SDK 5', telltale: 'experimental_telemetry', ...aiSdk('ai-5', 'ai-5-') },
  { name: 'AI SDK 6', telltale: 'experimental_telemetry', ...aiSdk('ai-6', 'ai-6-') },
  { name: 'AI SDK 7', telltale: 'registerTelemetry', ...aiSdk('ai', '@ai-sdk/') },
  langGraph('openai'),
  langGraph('anthropic'),
  {
    name: 'the Anthropic SDK',
    telltale: 'toolRunner',
    prelude: `
      import { betaZodTool } from '@anthropic-ai/sdk/helpers/beta/zod';
      const messages = [{ role: 'user', content: prompt }];
      const tools = [betaZodTool({ name: 'lookup', description: 'Finds', inputSchema: toolInput, run: () => 'Found' })];`,
  },
];

export const javaScriptBlocksOf = (page: string) =>
  Array.from(page.matchAll(/^```js\n(.*?)^```/gms), ([, code]) => code);

/** One module: the page's setup, the prelude, and the recipe as it is printed. */
export function programOf(recipe: Recipe, blocks: string[]): Program {
  const blockWith = (telltale: string) => blocks.find((block) => block.includes(telltale));
  const code = blockWith(recipe.telltale).replace("from 'ai'", `from '${recipe.aiPackage}'`);
  const source = [blockWith(SETUP_TELLTALE), COMMON_PRELUDE, recipe.prelude, code].join('\n');
  return { args: ['--input-type=module', '--eval', source], env: recipe.env };
}
