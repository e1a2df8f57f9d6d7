import { randomBytes, randomUUID } from 'node:crypto';
import { announce, isServeWaiting, POLL_MS } from '../../app/data-folder.ts';
import { openLog } from '../../app/log.ts';
import type { Opened } from '../../app/open-projects.ts';
import type { Flags } from '../../app/setting.ts';
import { maxRows, maxSubscribers } from '../../app/settings.ts';
import { startServer } from '../../http/server.ts';
import { warn } from '../output/terminal.ts';
import type { Backend } from './backend.ts';
import { remoteBackend } from './remote.ts';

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
