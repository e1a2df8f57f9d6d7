// What every agent is given, whatever its library.
import { z } from 'zod';

export const {
  SESSION_ID: sessionId,
  TASK_ID: taskId,
  PROVIDER: providerName,
  PROVIDER_URL: providerUrl,
  OPENAI_MODEL: openAiModel = 'gpt-4o',
} = process.env;
export const streams = process.env.STREAMS === 'true';

export const prompt = 'Question PAYLOAD-MARKER';
export const instructionsFor = (agent) => `You are the ${agent}. PAYLOAD-MARKER`;
export const toolInput = z.object({ query: z.string(), agent: z.string().optional() });

/** Pairs of a tool's name and its function. */
export const toolsWith = (runAgent) =>
  Object.entries({
    lookup: async () => 'Result PAYLOAD-MARKER',
    broken: async () => {
      throw new RangeError('No such record: PAYLOAD-MARKER');
    },
    delegate: ({ agent }) => runAgent(agent),
  });
