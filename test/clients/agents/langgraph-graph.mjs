// With only the prebuilt entry point loaded, a graph that runs inside a tool would not inherit its caller's config.
import '@langchain/langgraph';
import { tool } from '@langchain/core/tools';
import { createReactAgent } from '@langchain/langgraph/prebuilt';
import { instructionsFor, openAiModel, prompt, providerName, toolInput, toolsWith } from './task.mjs';

const MODELS = {
  openai: async () => new (await import('@langchain/openai')).ChatOpenAI({ model: openAiModel }),
  anthropic: async () => new (await import('@langchain/anthropic')).ChatAnthropic({ model: 'claude-sonnet-4-5' }),
};
const llm = await MODELS[providerName]();

export const input = { messages: [{ role: 'user', content: prompt }] };

const runSubAgent = async (name) => (await graphOf(name).invoke(input)).messages.at(-1).text;

export function graphOf(name) {
  const tools = toolsWith(runSubAgent).map(([name, run]) => tool(run, { name, description: name, schema: toolInput }));
  return createReactAgent({ name, llm, tools, prompt: instructionsFor(name) });
}
