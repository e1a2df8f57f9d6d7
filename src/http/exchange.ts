import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Grant, Scope } from '../resolvers/grant.ts';
import type { Project } from '../write/project.ts';
import type { Refusal } from './refusal.ts';

/** One request and its response. */
export interface Visit {
  id: string;
  request: IncomingMessage;
  response: ServerResponse;
}

/** A visit whose token and project are known. */
export interface Exchange extends Visit {
  grant: Grant;
  project: Project;
}

interface Refusing {
  /** For a route whose protocol has its own form of error. */
  refuse?(visit: Visit, refusal: Refusal): void;
}

export interface PublicRoute extends Refusing {
  access: 'public';
  handle(visit: Visit): Promise<void> | void;
}

export interface GuardedRoute extends Refusing {
  /** `token` takes any valid one, and leaves the rest to the GraphQL fields. */
  access: Scope | 'token';
  /** What a browser gets at the same address. */
  page?: PublicRoute;
  handle(exchange: Exchange): Promise<void> | void;
}

export type Route = PublicRoute | GuardedRoute;

export type RouteTable = Record<string, { GET?: Route; POST?: Route }>;

export function send(response: ServerResponse, status: number, contentType: string, body: string | Uint8Array): void {
  response.writeHead(status, { 'content-type': contentType, 'content-length': Buffer.byteLength(body) }).end(body);
}

export const sendJson = (response: ServerResponse, status: number, body: unknown): void =>
  send(response, status, 'application/json; charset=utf-8', JSON.stringify(body));

export const mediaTypeOf = (request: IncomingMessage): string =>
  (request.headers['content-type'] ?? '').replace(/;.*/, '').trim().toLowerCase();
