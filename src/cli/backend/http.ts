// Not `fetch`, which gives up after five minutes: a rebuild or an erasure can take longer.
import type * as Http from 'node:http';
import type { IncomingMessage } from 'node:http';
import { createRequire } from 'node:module';
import { text } from 'node:stream/consumers';
import { apiError, CommandFailure } from '../../app/errors.ts';
import { SERVER_ID_HEADER } from '../../http/server-id.ts';
import { PROJECT_HEADER } from '../../model/project-name.ts';
import { Unavailable } from '../../store/errors.ts';

export interface Server {
  url: string;
  token?: string | undefined;
  project?: string | undefined;
  /** Of a server that was found through its data folder. No other will do. */
  serverId?: string;
}

export interface Body {
  type: string;
  text: string;
}

/** The server is not at its address. */
export class Unreachable extends Unavailable {}

// Not imported: that loads TLS whatever the address, and in later versions of Node all of `fetch` too.
const clientFor = ({ url }: Server): typeof Http =>
  createRequire(import.meta.url)(url.startsWith('https:') ? 'node:https' : 'node:http');

const TRY_LATER_STATUSES = [429, 502, 503, 504];
const TRANSIENT_SOCKET_CODE = /^E(CONN|PIPE|TIMEDOUT|HOST|NET|NOTFOUND|AI_AGAIN)/;

function connectionError({ url }: Server, error: NodeJS.ErrnoException): Error {
  const message = `Cannot reach the server at ${url} (${error.code ?? error.message}).`;
  return TRANSIENT_SOCKET_CODE.test(error.code ?? '') ? new Unreachable(message) : new CommandFailure(message);
}

export function refusal({ url, token }: Server, message: string, code: unknown): Error {
  if (code !== 'UNAUTHENTICATED' && code !== 'FORBIDDEN') {
    return code === 'UNAVAILABLE'
      ? new Unavailable(`The server at ${url} is unavailable. ${message}`)
      : apiError(message, code);
  }
  if (code === 'FORBIDDEN') return new CommandFailure(`The server at ${url} refused: ${message}`);
  if (!token) return new CommandFailure(`The server at ${url} needs a token: set TURNLEDGER_TOKEN.`);
  const cause = message.startsWith('The token') ? ` ${message}` : '';
  return new CommandFailure(`The server at ${url} refused the token in TURNLEDGER_TOKEN.${cause}`);
}

export const notOurServer = ({ url }: Server, status = 200): Error =>
  new CommandFailure(`${url} does not answer as a turnledger server does (HTTP ${status}).`);

/** Undefined for a reply that is not JSON. */
export async function readJson<Reply>(server: Server, response: IncomingMessage): Promise<Reply | undefined> {
  const body = await text(response).catch((error) => Promise.reject(connectionError(server, error)));
  try {
    return JSON.parse(body) ?? undefined;
  } catch {
    return undefined;
  }
}

export interface ErrorReply {
  errors?: { message: string; extensions?: { code?: string } }[];
}

/** Resolves with a reply of status 200. It follows no redirect, which would take the token elsewhere. */
export async function request(server: Server, path: string, body?: Body): Promise<IncomingMessage> {
  const headers = {
    ...(server.token && { authorization: `Bearer ${server.token}` }),
    ...(server.serverId && { [SERVER_ID_HEADER]: server.serverId }),
    ...(server.project && { [PROJECT_HEADER]: server.project }),
    ...(body && { 'content-type': body.type }),
  };
  const response = await new Promise<IncomingMessage>((resolve, reject) =>
    clientFor(server)
      .request(server.url + path, { method: body ? 'POST' : 'GET', headers }, resolve)
      .on('error', (error) => reject(connectionError(server, error)))
      .end(body?.text),
  );
  if (server.serverId && response.headers[SERVER_ID_HEADER] !== server.serverId) {
    response.destroy();
    throw new Unreachable(`The data folder's server is no longer at ${server.url}.`);
  }
  const { statusCode = 0 } = response;
  if (statusCode === 200) return response;
  const error = (await readJson<ErrorReply>(server, response))?.errors?.[0];
  if (TRY_LATER_STATUSES.includes(statusCode))
    throw refusal(server, error?.message ?? `HTTP ${statusCode}.`, 'UNAVAILABLE');
  throw error && (statusCode !== 404 || error.extensions?.code === 'PROJECT_NOT_FOUND')
    ? refusal(server, error.message, error.extensions?.code)
    : notOurServer(server, statusCode);
}
