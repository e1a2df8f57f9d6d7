// The agent that all versions of the AI SDK share.
import {
  instructionsFor,
  openAiModel,
  prompt,
  providerName,
  providerUrl,
  streams,
  toolInput,
  toolsWith,
} from './task.mjs';

const settings = { baseURL: `${providerUrl}/v1`, apiKey: 'fake' };
const MODELS = {
  openai: ({ createOpenAI }) => createOpenAI(settings).chat(openAiModel),
  anthropic: ({ createAnthropic }) => createAnthropic(settings)('claude-sonnet-4-5'),
  google: ({ createGoogleGenerativeAI }) => createGoogleGenerativeAI(settings)('gemini-2.5-flash'),
};

/** `prefix` is how the names of one version's provider packages begin. */
export const loadModel = async (prefix) => MODELS[providerName](await import(prefix + providerName));

export function agentOn({ generateText, streamText, stepCountIs }, model, telemetryFor) {
  return async function runAgent(name) {
    const tools = toolsWith(runAgent).map(([tool, execute]) => [tool, { inputSchema: toolInput, execute }]);
    const call = {
      model,
      prompt,
      system: instructionsFor(name),
      tools: Object.fromEntries(tools),
      stopWhen: stepCountIs(5),
      ...telemetryFor(name),
    };
    if (!streams) return (await generateText(call)).text;

    // A stream reports its error as a part. Leaving it early would leave its spans open.
    let failure;
    const result = streamText({ ...call, onError: ({ error }) => (failure = error) });
    await result.consumeStream();
    if (failure) throw failure;
    return result.text;
  };
}
