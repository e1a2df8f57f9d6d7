import type { IncomingMessage, ServerResponse } from 'node:http';
import { isIPv4 } from 'node:net';
import { forbidden } from './refusal.ts';

export function isLoopback(hostname: string): boolean {
  return ['localhost', '::1', '[::1]'].includes(hostname) || (isIPv4(hostname) && hostname.startsWith('127.'));
}

export interface BrowserRules {
  allowedOrigins: readonly string[];
  /** No token is set, so only the browser's own rules stand between a web page and the data. */
  isOpen: boolean;
}

/** Refuses what a foreign web page could make a browser send, and sets the headers that keep pages from framing us. */
export function guardAgainstPages(request: IncomingMessage, response: ServerResponse, rules: BrowserRules): void {
  response.setHeader('x-frame-options', 'DENY');
  response.setHeader('content-security-policy', "default-src 'none'; frame-ancestors 'none'");
  response.setHeader('x-content-type-options', 'nosniff');
  response.setHeader('cache-control', 'no-store');

  const host = (request.headers.host ?? '').toLowerCase();
  if (rules.isOpen && !isLoopback(host.replace(/:\d+$/, ''))) {
    throw forbidden('Without a token this server answers only under a loopback Host, such as localhost.');
  }

  const { origin, 'sec-fetch-site': site, 'sec-fetch-dest': destination } = request.headers;
  if (origin === undefined) {
    // An image or script tag sends no Origin. Following a link is fine.
    if ((site === 'cross-site' || site === 'same-site') && destination !== 'document') {
      throw forbidden('Other sites may not embed this server.');
    }
    return;
  }
  if (origin === `http://${host}` || origin === `https://${host}`) return;
  if (!rules.allowedOrigins.includes(origin)) throw forbidden('This Origin is not in TURNLEDGER_ALLOWED_ORIGINS.');
  response.setHeader('access-control-allow-origin', origin);
  response.setHeader('access-control-expose-headers', 'retry-after, x-request-id');
  response.setHeader('vary', 'origin');
}

export function answerPreflight(request: IncomingMessage, response: ServerResponse): void {
  response
    .writeHead(204, {
      'access-control-allow-methods': 'GET, POST',
      'access-control-allow-headers': request.headers['access-control-request-headers'] ?? '',
      'access-control-max-age': '600',
    })
    .end();
}
