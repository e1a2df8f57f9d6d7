// The AI SDK 5 or 6, whose telemetry is built in.
import { agentOn, loadModel } from './ai-sdk-loop.mjs';
import { sessionId, taskId } from './task.mjs';
import { exportAfter } from './tracing.mjs';

const sdk = `ai-${process.env.VERSION}`;

const runAgent = agentOn(await import(sdk), await loadModel(`${sdk}-`), (functionId) => ({
  experimental_telemetry: { isEnabled: true, functionId, metadata: { sessionId, task_id: taskId } },
}));

await exportAfter(() => runAgent('lead'));
