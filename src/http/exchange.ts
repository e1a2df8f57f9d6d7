import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Scope } from '../resolvers/context.js';
import type { Refusal } from './refusal.js';

/** One request and its response. */
export interface Exchange {
  id: string;
  request: IncomingMessage;
  response: ServerResponse;
  scopes: ReadonlySet<Scope>;
}

export interface Route {
  /** `public` needs no token; `token` any valid one, and leaves the rest to the GraphQL fields. */
  access: Scope | 'public' | 'token';
  handle(exchange: Exchange): Promise<void> | void;
  /** For a route whose protocol has its own form of error. */
  refuse?(exchange: Omit<Exchange, 'scopes'>, refusal: Refusal): void;
}

export type RouteTable = Record<string, { GET?: Route; POST?: Route }>;

export function send(response: ServerResponse, status: number, contentType: string, body: string | Uint8Array): void {
  response.writeHead(status, { 'content-type': contentType, 'content-length': Buffer.byteLength(body) }).end(body);
}

export const sendJson = (response: ServerResponse, status: number, body: unknown): void =>
  send(response, status, 'application/json; charset=utf-8', JSON.stringify(body));

export const mediaTypeOf = (request: IncomingMessage): string =>
  (request.headers['content-type'] ?? '').replace(/;.*/, '').trim().toLowerCase();
