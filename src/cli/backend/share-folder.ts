import { randomBytes, randomUUID } from 'node:crypto';
import { announce, isServeWaiting, POLL_MS } from '../../app/data-folder.js';
import { openLog } from '../../app/log.js';
import type { Opened } from '../../app/open-projects.js';
import type { Flags } from '../../app/setting.js';
import { maxRows, maxSubscribers } from '../../app/settings.js';
import { startServer } from '../../http/server.js';
import { warn } from '../output/terminal.js';
import type { Backend } from './backend.js';
import { remoteBackend } from './remote.js';

/**
 * For a command that never ends: serves the folder to the other commands, until a `serve` asks for it. The command is
 * a client of this server too, so it finds the next one just as they do.
 */
export async function shareFolder(flags: Flags, folder: string, { projects, project }: Opened): Promise<Backend> {
  const token = randomBytes(32).toString('hex');
  const settings = {
    host: '127.0.0.1',
    port: 0,
    tokens: { read: [], write: [], admin: [token] },
    allowedOrigins: [],
    subgraphPrefix: undefined,
    maxRows: maxRows(flags),
    maxSubscribers: maxSubscribers(flags),
    serverId: randomUUID(),
  };
  const server = await startServer(projects, settings, openLog('warn'));
  const announcement = { url: server.url, serverId: settings.serverId, token };
  const withdraw = announce(folder, announcement);

  let closed: Promise<void> | undefined;
  const close = (): Promise<void> => {
    closed ??= (async () => {
      clearInterval(handOverTimer);
      withdraw();
      await server.close();
      await project.store.close();
    })();
    return closed;
  };
  const handOverTimer = setInterval(() => {
    if (!isServeWaiting(folder)) return;
    warn('Handing the data folder to the server, and going on through it.');
    // Whoever closes next is told of a failure.
    close().catch(() => {});
  }, POLL_MS);
  return { ...remoteBackend({ ...announcement, project: project.name }), close };
}
