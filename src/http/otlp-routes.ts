import type { Route, RouteTable } from './exchange.js';
import { otlpRoute, refuseAsOtlp } from './otlp-route.js';
import { Refusal } from './refusal.js';
import type { Services } from './services.js';

// An exporter reports a 400 once for each batch, and does not send the batch again.
const metricsRoute: Route = {
  access: 'write',
  handle() {
    throw new Refusal(
      400,
      'UNSUPPORTED_SIGNAL',
      'turnledger does not use metrics, and stores none. Send logs to /v1/logs or traces to /v1/traces, and set OTEL_METRICS_EXPORTER=none.',
    );
  },
  refuse: refuseAsOtlp,
};

export const otlpRoutes = (services: Services): RouteTable => ({
  '/v1/traces': { POST: otlpRoute(services, 'traces') },
  '/v1/logs': { POST: otlpRoute(services, 'logs') },
  '/v1/metrics': { POST: metricsRoute },
});
