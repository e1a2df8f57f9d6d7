// A small agent, traced with the OpenTelemetry SDK. Its model is a stand-in, so it needs no API key.
//   OTEL_EXPORTER_OTLP_ENDPOINT=http://127.0.0.1:4000 node examples/agent.mjs
import { setTimeout as sleep } from 'node:timers/promises';
import { context } from '@opentelemetry/api';
import { AsyncLocalStorageContextManager } from '@opentelemetry/context-async-hooks';
import { OTLPTraceExporter } from '@opentelemetry/exporter-trace-otlp-proto';
import { resourceFromAttributes } from '@opentelemetry/resources';
import { BatchSpanProcessor, TracerProvider } from '@opentelemetry/sdk-trace';

const provider = new TracerProvider({
  resource: resourceFromAttributes({ 'service.name': 'example-agent' }),
  spanProcessors: [new BatchSpanProcessor({ exporter: new OTLPTraceExporter() })],
});
context.setGlobalContextManager(new AsyncLocalStorageContextManager());
const tracer = provider.getTracer('example-agent');

const traced = (name, attributes, work) =>
  tracer.startActiveSpan(name, { attributes }, (span) => work(span).finally(() => span.end()));

function askModel(inputTokens, outputTokens) {
  const request = {
    'gen_ai.operation.name': 'chat',
    'gen_ai.provider.name': 'openai',
    'gen_ai.request.model': 'gpt-4o',
  };
  return traced('chat gpt-4o', request, async (span) => {
    await sleep(120);
    span.setAttributes({ 'gen_ai.usage.input_tokens': inputTokens, 'gen_ai.usage.output_tokens': outputTokens });
  });
}

const runTool = (name) =>
  traced(name, { 'gen_ai.operation.name': 'execute_tool', 'gen_ai.tool.name': name }, () => sleep(60));

const turn = {
  'gen_ai.operation.name': 'invoke_agent',
  'gen_ai.conversation.id': 'example-session',
  task_id: 'example-task',
};
await traced('invoke_agent', turn, async () => {
  await askModel(1000, 50);
  await runTool('get_weather');
  await askModel(1400, 150);
});

await provider.shutdown();
console.log(`Sent one turn: ${process.env.OTEL_EXPORTER_OTLP_ENDPOINT}/#session?id=example-session`);
