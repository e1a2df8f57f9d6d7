import { OpenTelemetry } from '@ai-sdk/otel';
import * as sdk from 'ai';
import { agentOn, loadModel } from './ai-sdk-loop.mjs';
import { exportAfter, inSession } from './tracing.mjs';

sdk.registerTelemetry(new OpenTelemetry({ providerMetadata: Boolean(process.env.PROVIDER_METADATA) }));
const runAgent = agentOn(sdk, await loadModel('@ai-sdk/'), (functionId) => ({ telemetry: { functionId } }));

await exportAfter(() => inSession(() => runAgent('lead')));
