import type { RouteTable } from './exchange.js';
import type { Services } from './services.js';
import { tracesRoute } from './traces-route.js';

export const otlpRoutes = (services: Services): RouteTable => ({
  '/v1/traces': { POST: tracesRoute(services) },
});
