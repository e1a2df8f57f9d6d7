import { context, createContextKey, trace } from '@opentelemetry/api';
import { OTLPTraceExporter } from '@opentelemetry/exporter-trace-otlp-http';
import { NodeSDK } from '@opentelemetry/sdk-node';
import { BatchSpanProcessor } from '@opentelemetry/sdk-trace';
import { sessionId, taskId } from './task.mjs';

const LABELS = createContextKey('labels');
const labeller = {
  onStart: (span, parentContext) => span.setAttributes(parentContext.getValue(LABELS) ?? {}),
  onEnd() {},
  async forceFlush() {},
  async shutdown() {},
};

const batcher = new BatchSpanProcessor({
  exporter: new OTLPTraceExporter(),
  scheduledDelayMillis: Number(process.env.BATCH_DELAY_MS),
});
const sdk = new NodeSDK({ spanProcessors: [labeller, batcher], metricReaders: [] });
sdk.start();

export const tracer = trace.getTracer('test-agent');

/** Names the session on every span, for libraries that have no way of their own. */
export const inSession = (work) =>
  context.with(context.active().setValue(LABELS, { 'gen_ai.conversation.id': sessionId, task_id: taskId }), work);

export const exportAfter = (work) => work().finally(() => sdk.shutdown());
