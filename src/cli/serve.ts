import { destination, pino } from 'pino';
import { startServer } from '../http/server.js';
import { loggable } from '../http/services.js';
import { loadDemo } from './demo/load.js';
import { CommandFailure } from './errors.js';
import { openLedger } from './open-ledger.js';
import { type Flags, logLevel, serverSettings, storeLocation } from './settings.js';

export async function serve(flags: Flags): Promise<void> {
  const settings = serverSettings(flags);
  const location = flags.demo ? ({ kind: 'memory' } as const) : storeLocation(flags);
  const log = pino({ level: logLevel(flags), base: undefined }, destination(2));
  // Not `once`: under npm a Ctrl-C arrives twice, and the second must not cut the requests in flight.
  const stopped = new Promise((resolve) => process.on('SIGTERM', resolve).on('SIGINT', resolve));

  const ledger = await openLedger(flags, location, (error) =>
    log.error({ error: loggable(error) }, 'store upkeep failed'),
  );
  try {
    if (flags.demo) await loadDemo(ledger);
    const server = await startServer(ledger, settings, log).catch((error) => {
      if (error.syscall === undefined) throw error;
      throw new CommandFailure(
        `Cannot listen on ${settings.host}:${settings.port} (${error.code}). Choose another --port or --host.`,
      );
    });
    log.info({ url: server.url, store: location.kind === 'folder' ? location.path : location.kind }, 'listening');
    process.stdout.write(`turnledger is at ${server.url} (GraphiQL: ${server.url}/graphql)\n`);
    log.info({ signal: await stopped }, 'stopping');
    await server.close();
  } finally {
    await ledger.store.close();
  }
}
