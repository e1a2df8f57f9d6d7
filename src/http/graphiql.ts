import { EXAMPLE_QUERIES } from './example-queries.ts';
import { type PublicRoute, send } from './exchange.ts';
import { Refusal } from './refusal.ts';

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

const STAND_IN = 'Bearer TOKEN';

// GraphiQL can only keep headers for good or not at all. So each of its tabs starts with a stand-in, for the token that
// the server last accepted from this browser tab. The inspector keeps its own under the same key.
const KEEP_TOKEN = `<script>{
  const send = fetch;
  globalThis.fetch = async (url, init) => {
    const headers = new Headers(init?.headers);
    const kept = sessionStorage.getItem('turnledger.token');
    if (kept && headers.get('authorization') === '${STAND_IN}') headers.set('authorization', 'Bearer ' + kept);
    const response = await send(url, { ...init, headers });
    const [, token] = /^Bearer +(.+)/i.exec(headers.get('authorization')) ?? [];
    if (token && response.ok) sessionStorage.setItem('turnledger.token', token);
    return response;
  };
}</script>`;

// Its editors leave hidden parts below the window, to which the page would scroll.
const FIT_WINDOW = '<style>html { overflow: clip }</style>';

const indented = (value: unknown): string => JSON.stringify(value, null, 2);

function variablesOf(text: string | null): string {
  try {
    return text ? indented(JSON.parse(text)) : '';
  } catch {
    throw new Refusal(400, 'BAD_REQUEST', 'The "variables" of this link are not JSON.');
  }
}

/** Opens on a link's query, or else on the examples, beside the tabs of earlier visits. */
function optionsFor(link: URLSearchParams, needsToken: boolean): object {
  const examples = { query: EXAMPLE_QUERIES, variables: '' };
  const opened = { query: link.get('query') || examples.query, variables: variablesOf(link.get('variables')) };
  const project = link.get('project');
  const headers = {
    ...(project && { 'X-Turnledger-Project': project }),
    ...(needsToken && { Authorization: STAND_IN }),
  };
  return {
    initialQuery: opened.query,
    initialVariables: opened.variables,
    defaultTabs: opened.query === examples.query ? [opened] : [opened, examples],
    defaultHeaders: needsToken || project ? indented(headers) : undefined,
    shouldPersistHeaders: false,
    subscriptionsProtocol: 'SSE',
  };
}

export const graphiqlRoute = (needsToken: boolean): PublicRoute => ({
  access: 'public',
  async handle({ request, response }) {
    const link = new URLSearchParams(request.url?.replace(/^[^?]*/, ''));
    const named = { title: 'turnledger' };
    // The library would write the options into a script element as they are, where a link's "<" could end it.
    const options = JSON.stringify({ ...named, ...optionsFor(link, needsToken) }).replaceAll('<', '\\u003c');
    // Nine megabytes of script, loaded only once someone asks for it.
    const { renderGraphiQL } = await import('@graphql-yoga/render-graphiql');
    const page = renderGraphiQL(named)
      .replace('</head>', `${KEEP_TOKEN}${FIT_WINDOW}</head>`)
      .replace(JSON.stringify(named), () => options);
    response.setHeader('content-security-policy', POLICY);
    send(response, 200, 'text/html; charset=utf-8', page);
  },
});
