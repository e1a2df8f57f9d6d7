import { type Answer, type Dialect, dataEvent } from './dialect.ts';

const MODEL = 'gemini-2.5-flash';

function responseOf({ id, text, toolCalls, tokens }: Answer) {
  const parts = [{ text }, ...toolCalls.map(({ name, input }) => ({ functionCall: { name, args: input } }))];
  return {
    responseId: id,
    modelVersion: MODEL,
    candidates: [{ index: 0, content: { role: 'model', parts }, finishReason: 'STOP' }],
    // Google leaves out the counts that are zero.
    usageMetadata: {
      promptTokenCount: tokens.input + tokens.cacheRead,
      cachedContentTokenCount: tokens.cacheRead || undefined,
      candidatesTokenCount: tokens.output,
      thoughtsTokenCount: tokens.thinking || undefined,
      totalTokenCount: tokens.input + tokens.cacheRead + tokens.output + tokens.thinking,
    },
  };
}

export const gemini: Dialect = {
  path: /:(generateContent|streamGenerateContent)$/,
  model: MODEL,
  whole: responseOf,
  events: (answer) => [dataEvent(responseOf(answer))],
  error: (code, message) => ({
    error: { code, message, status: code === 429 ? 'RESOURCE_EXHAUSTED' : 'INVALID_ARGUMENT' },
  }),
};
