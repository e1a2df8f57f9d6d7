import { EXAMPLE_QUERIES } from './example-queries.js';
import { type Route, send } from './exchange.js';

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

export const graphiqlRoute: Route = {
  access: 'public',
  async handle({ response }) {
    // Nine megabytes of script, loaded only once someone asks for it.
    const { renderGraphiQL } = await import('@graphql-yoga/render-graphiql');
    response.setHeader('content-security-policy', POLICY);
    const page = renderGraphiQL({
      title: 'turnledger',
      endpoint: '/graphql',
      defaultQuery: EXAMPLE_QUERIES,
      shouldPersistHeaders: false,
    });
    send(response, 200, 'text/html; charset=utf-8', page);
  },
};
