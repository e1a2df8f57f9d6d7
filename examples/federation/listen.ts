import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';

export interface Service {
  url: string;
  close(): Promise<void>;
}

/** Serves GraphQL on a free port of this machine. */
export async function listen(handler: RequestListener): Promise<Service> {
  const server = createServer(handler).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/graphql`,
    close: async () => void (await once(server.close(), 'close')),
  };
}
