import { createRequire } from 'node:module';
import { registerInstrumentations } from '@opentelemetry/instrumentation';
import { OpenAIInstrumentation } from '@opentelemetry/instrumentation-openai';
import { openAiModel, streams } from './task.mjs';

// The instrumentation passes over `openai` 7, so this folder stays on 6.
// It patches what is required after it. Patching an import would need a loader hook.
registerInstrumentations({ instrumentations: [new OpenAIInstrumentation()] });
const { OpenAI } = createRequire(import.meta.url)('openai');
const { completions } = new OpenAI().chat;

/** The model's next message. */
export async function complete(messages) {
  const request = { model: openAiModel, messages };
  if (!streams) return (await completions.create(request)).choices[0].message;
  return completions.stream({ ...request, stream_options: { include_usage: true } }).finalMessage();
}
