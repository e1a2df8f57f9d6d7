import { EXAMPLE_QUERIES } from './example-queries.js';
import { type Route, send } from './exchange.js';
import { Refusal } from './refusal.js';

// The page is one document with inline scripts and workers. The policy keeps it from reaching any other host.
const POLICY = [
  "default-src 'none'",
  "script-src 'unsafe-inline' blob:",
  "style-src 'unsafe-inline'",
  'worker-src blob:',
  'img-src data:',
  'font-src data:',
  "connect-src 'self' blob:",
  "frame-ancestors 'none'",
].join('; ');

const TOKEN_HEADER = JSON.stringify({ Authorization: 'Bearer TOKEN' }, null, 2);

/** GraphiQL reads a link's `query` by itself, but not its `variables`. */
function variablesOf(url: string): string | undefined {
  const text = new URLSearchParams(url.replace(/^[^?]*/, '')).get('variables');
  if (!text) return undefined;
  try {
    // They are written into a script element, which a "<" could end. The escape means the same in JSON.
    return JSON.stringify(JSON.parse(text), null, 2).replaceAll('<', '\\u003c');
  } catch {
    throw new Refusal(400, 'BAD_REQUEST', 'The "variables" of this link are not JSON.');
  }
}

export const graphiqlRoute: Route = {
  access: 'public',
  async handle({ request, response, scopes }) {
    const variables = variablesOf(request.url ?? '');
    // Nine megabytes of script, loaded only once someone asks for it.
    const { renderGraphiQL } = await import('@graphql-yoga/render-graphiql');
    response.setHeader('content-security-policy', POLICY);
    const page = renderGraphiQL({
      title: 'turnledger',
      defaultQuery: EXAMPLE_QUERIES,
      shouldPersistHeaders: false,
      headers: scopes.size === 0 ? TOKEN_HEADER : undefined,
      ...{ variables },
    });
    send(response, 200, 'text/html; charset=utf-8', page);
  },
};
