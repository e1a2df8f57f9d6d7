import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { setFlagsFromString } from 'node:v8';
import { startServer } from '../http/server.ts';
import { loggable } from '../http/services.ts';
import { announce, takeFolderToServe } from './data-folder.ts';
import { loadDemo } from './demo/load.ts';
import { CommandFailure, UsageError } from './errors.ts';
import { openLog } from './log.ts';
import { openProjects } from './open-projects.ts';
import { type Flags, isOn } from './setting.ts';
import { logLevel, serverSettings, storeLocation } from './settings.ts';
import { stopSignal, stopWithNpmStart } from './stop-signal.ts';

export async function serve(flags: Flags): Promise<void> {
  if (flags.url !== undefined) throw new UsageError('serve takes --host and --port, not --url.');
  if (flags.project !== undefined) throw new UsageError('serve serves every project, so it takes no --project.');
  const demo = isOn(flags, 'demo');
  if (demo && (flags.dataDir ?? flags.databaseUrl) !== undefined)
    throw new UsageError('--demo has a throw-away store of its own, so it takes no other.');
  const settings = { ...serverSettings(flags), serverId: randomUUID() };
  const location = demo ? ({ kind: 'memory' } as const) : storeLocation(flags);
  const log = openLog(logLevel(flags));
  // A server runs the same code again and again, so it skips V8's interpreter.
  setFlagsFromString('--always-sparkplug');
  // Each batch leaves buffers that only a full collection frees, so those come sooner than in a command.
  setFlagsFromString('--heap-growing-percent=50');
  const stop = stopSignal();
  stopWithNpmStart();
  const stopped = once(stop, 'abort');

  const open = () =>
    openProjects(flags, location, {
      onUpkeepError: (error) => log.error({ error: loggable(error) }, 'the store has a fault'),
      onNotice: (message) => log.info(message),
    });
  const { projects, project } = await (location.kind === 'folder'
    ? takeFolderToServe(location.path, open, { onWait: (message) => log.info(message), signal: stop })
    : open());
  try {
    if (demo) await loadDemo(project);
    const server = await startServer(projects, settings, log).catch((error) => {
      if (error.syscall === undefined) throw error;
      throw new CommandFailure(
        `Cannot listen on ${settings.host}:${settings.port} (${error.code}). Choose another --port or --host.`,
      );
    });
    try {
      const announcement = { url: server.url, serverId: settings.serverId };
      const withdraw = location.kind === 'folder' ? announce(location.path, announcement) : undefined;
      log.info({ url: server.url, store: location.kind === 'folder' ? location.path : location.kind }, 'listening');
      process.stdout.write(`turnledger is at ${server.url} (GraphiQL: ${server.url}/graphql)\n`);
      await stopped;
      log.info({ signal: stop.reason }, 'stopping');
      withdraw?.();
    } finally {
      await server.close();
    }
  } finally {
    await project.store.close();
  }
}
