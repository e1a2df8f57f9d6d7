import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { onTestFinished } from 'vitest';

/** A way to a database, until the test ends, whose connections can go silent with both their sockets left open. */
export async function startNetwork(databaseUrl) {
  const target = new URL(databaseUrl);
  const paths = new Set<{ isSilent: boolean; sockets }>();
  let trap: { text: string; passes: boolean; sprung(): void } | undefined;
  let isDown = false;

  const server = createServer({ allowHalfOpen: true, noDelay: true }, (client) => {
    const database = connect({ port: Number(target.port), host: target.hostname, allowHalfOpen: true, noDelay: true });
    const path = { isSilent: isDown, sockets: [client, database] };
    paths.add(path);
    client.on('data', (bytes) => {
      if (path.isSilent) return;
      const isCaught = trap !== undefined && bytes.includes(trap.text);
      if (!isCaught || trap.passes) database.write(bytes);
      if (!isCaught) return;
      path.isSilent = true;
      trap.sprung();
      trap = undefined;
    });
    database.on('data', (bytes) => path.isSilent || client.write(bytes));
    for (const [from, to] of [path.sockets, path.sockets.toReversed()])
      for (const event of ['end', 'error']) from.on(event, () => path.isSilent || to.end());
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => {
    server.close();
    for (const { sockets } of paths) for (const socket of sockets) socket.destroy();
  });

  return {
    url: Object.assign(new URL(target), { host: `127.0.0.1:${server.address().port}` }).href,
    /** The next connection to send this text goes silent: just before it, or just after if it `passes`. */
    silenceAt: (text, { passes = false } = {}) =>
      new Promise<void>((sprung) => {
        trap = { text, passes, sprung };
      }),
    /** Silences all connections for good, and new ones until `comeUp`. */
    goDown() {
      isDown = true;
      for (const path of paths) path.isSilent = true;
    },
    comeUp() {
      isDown = false;
    },
  };
}
