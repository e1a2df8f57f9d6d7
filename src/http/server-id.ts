// Another server may take the port of one that stopped, so a client that read a data folder says which one it means.
import type { IncomingMessage, ServerResponse } from 'node:http';
import { Refusal } from './refusal.ts';

export const SERVER_ID_HEADER = 'x-turnledger-server-id';

/** Refuses a request that is meant for another server, and repeats the id in the reply to one meant for this. */
export function checkServerId(request: IncomingMessage, response: ServerResponse, ownId: string | undefined): void {
  const wanted = request.headers[SERVER_ID_HEADER];
  if (wanted === undefined) return;
  if (wanted !== ownId) throw new Refusal(421, 'MISDIRECTED', 'This request is meant for another server.');
  response.setHeader(SERVER_ID_HEADER, wanted);
}
