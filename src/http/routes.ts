import type { IncomingMessage } from 'node:http';
import { type Route, type RouteTable, send, sendJson } from './exchange.ts';
import { graphiqlRoute } from './graphiql.ts';
import { graphqlRoute } from './graphql-route.ts';
import { importedFilesRoutes } from './imported-files-routes.ts';
import { inspectorRoutes } from './inspector-routes.ts';
import { appendRoute, catchUpRoute, exportRoute, policyRoute } from './ledger-routes.ts';
import { otlpRoutes } from './otlp-routes.ts';
import { databaseAway, Refusal } from './refusal.ts';
import type { Services } from './services.ts';
import { hasTokens } from './tokens.ts';

export function createRoutes(services: Services): RouteTable {
  const { projects, metrics } = services;
  const graphql = graphqlRoute(services);
  return {
    ...inspectorRoutes(),
    '/graphql': { GET: { ...graphql, page: graphiqlRoute(hasTokens(services.settings.tokens)) }, POST: graphql },
    '/v1/ledger': { POST: appendRoute(services) },
    ...otlpRoutes(services),
    ...importedFilesRoutes(services),
    '/v1/catch-up': { POST: catchUpRoute(services) },
    '/v1/policy': { GET: policyRoute },
    '/v1/export': { GET: exportRoute() },
    '/live': { GET: { access: 'public', handle: ({ response }) => sendJson(response, 200, { status: 'ok' }) } },
    '/health': {
      GET: {
        access: 'public',
        async handle({ response }) {
          if (!(await projects.store.isHealthy())) throw databaseAway();
          sendJson(response, 200, { status: 'ok' });
        },
      },
    },
    '/metrics': {
      GET: {
        access: 'read',
        handle: async ({ response }) =>
          send(response, 200, metrics.registry.contentType, await metrics.registry.metrics()),
      },
    },
  };
}

export function findRoute(routes: RouteTable, path: string, request: IncomingMessage): Route {
  const methods = Object.hasOwn(routes, path) ? routes[path] : undefined;
  if (!methods) throw new Refusal(404, 'NOT_FOUND', 'No such route. The API is at /graphql.');
  const method = request.method === 'HEAD' && methods.GET?.access === 'public' ? 'GET' : request.method;
  const route = method === 'GET' || method === 'POST' ? methods[method] : undefined;
  if (route && 'page' in route && request.headers.accept?.includes('text/html')) return route.page ?? route;
  if (route) return route;
  const allow = Object.keys(methods).join(', ');
  throw new Refusal(405, 'METHOD_NOT_ALLOWED', `${path} takes ${allow}.`, { allow });
}
