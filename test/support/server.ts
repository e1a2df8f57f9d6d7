import { sql } from 'kysely';
import { pino } from 'pino';
import { afterAll, beforeAll } from 'vitest';
import { openProjects } from '../../src/app/open-projects.ts';
import { serverSettings } from '../../src/app/settings.ts';
import { startServer } from '../../src/http/server.ts';
import { clientFor } from './client.ts';
import { emptyStore } from './stores.ts';

/**
 * A server in this process. `flags` are settings in camel case, as text: `{ errorText: 'all' }`.
 * Without `given` it gets an empty store, which `stop` drops.
 */
export async function startTestServer(flags = {}, given?) {
  const store = given ?? (await emptyStore());
  const logLines: string[] = [];
  const log = pino({ level: 'debug' }, { write: (line) => logLines.push(line) });
  const { projects, project } = await openProjects(flags, store.location, {
    onUpkeepError: (error) => log.error(error),
    onNotice: (message) => log.info(message),
  });
  const server = await startServer(projects, serverSettings({ port: '0', ...flags }), log);
  return {
    ...clientFor(server.url),
    projects,
    project,
    store,
    logLines,
    /** After this, a pending turn stays pending until `catchUp`. */
    stopJobs: server.jobs.stop,
    /** Rows of the project's tables, for what no query can tell. */
    sql: (text) => project.writer.run(sql.raw(text)),
    /** A low one leaves even small turns pending. */
    setPendingThreshold(weight) {
      project.pendingThreshold = weight;
    },
    async stop() {
      await server.close();
      await project.store.close();
      if (!given) await store.drop();
    },
  };
}

export type TestServer = Awaited<ReturnType<typeof startTestServer>>;

/** One server for all the tests of a file or `describe`. */
export function useServer(flags = {}) {
  const server = {} as TestServer;
  beforeAll(async () => void Object.assign(server, await startTestServer(flags)));
  afterAll(() => server.stop());
  return server;
}
