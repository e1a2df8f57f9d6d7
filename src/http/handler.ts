import { randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Project } from '../write/project.ts';
import { checkAccess, projectNamedBy } from './access.ts';
import { answerPreflight, guardAgainstPages } from './browser-guard.ts';
import { type Route, sendJson } from './exchange.ts';
import { createRoutes, findRoute } from './routes.ts';
import { checkServerId } from './server-id.ts';
import { refusalFor, type Services } from './services.ts';
import { authenticator, hasTokens } from './tokens.ts';

const DRAIN_MS = 5000;

/** Many clients read the answer only after sending everything, so the rest of a refused body is discarded, for a while. */
function discardBody(request: IncomingMessage): void {
  if (!request.complete) setTimeout(() => request.complete || request.socket.destroy(), DRAIN_MS).unref();
  request.resume();
}

export function createHandler(
  services: Services,
): (request: IncomingMessage, response: ServerResponse) => Promise<void> {
  const { settings, log, metrics, projects } = services;
  const routes = createRoutes(services);
  const authenticate = authenticator(settings.tokens);
  const browserRules = { allowedOrigins: settings.allowedOrigins, isOpen: !hasTokens(settings.tokens) };

  return async (request, response) => {
    const startedAt = performance.now();
    const id = randomUUID();
    const path = (request.url ?? '').replace(/\?.*/s, '');
    response.setHeader('x-request-id', id);
    let route: Route | undefined;
    let project: Project | undefined;
    try {
      checkServerId(request, response, settings.serverId);
      guardAgainstPages(request, response, browserRules);
      if (request.method === 'OPTIONS') return answerPreflight(request, response);
      route = findRoute(routes, path, request);
      if (route.access === 'public') return await route.handle({ id, request, response });
      const grant = await authenticate(request.headers.authorization);
      checkAccess(route, grant);
      project = await projects.open(projectNamedBy(request, grant));
      await route.handle({ id, request, response, grant, project });
    } catch (error) {
      const refusal = await refusalFor(error, { id, response, project }, services);
      // Breaking the connection is the only way left to say that a streamed reply is not whole.
      if (response.headersSent) return void response.destroy();
      discardBody(request);
      response.setHeaders(new Map(Object.entries(refusal.headers)));
      if (route?.refuse) route.refuse({ id, request, response }, refusal);
      else
        sendJson(response, refusal.status, {
          errors: [{ message: refusal.message, extensions: { code: refusal.code, requestId: id } }],
        });
    } finally {
      // Neither the query string nor an unknown path is logged: they are users' text.
      const name = route ? path : 'other';
      const millis = performance.now() - startedAt;
      metrics.observeRequest(name, response.statusCode, millis / 1000);
      log.debug(
        {
          requestId: id,
          project: project?.name,
          method: request.method,
          route: name,
          status: response.statusCode,
          millis,
        },
        'request',
      );
    }
  };
}
