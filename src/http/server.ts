import { once, setMaxListeners } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import type { Logger } from 'pino';
import { startJobsOfAll } from '../jobs/every-project.ts';
import type { Jobs } from '../jobs/start.ts';
import type { Project } from '../write/project.ts';
import type { Projects } from '../write/projects.ts';
import { Admission } from './admission.ts';
import { createHandler } from './handler.ts';
import { createMetrics } from './metrics.ts';
import { loggable, type ServerSettings } from './services.ts';

export interface RunningServer {
  url: string;
  jobs: Jobs;
  /** Takes no new request, and resolves when those in flight are answered. */
  close(): Promise<void>;
}

const GRACE_MS = 25_000;
const ANY_ADDRESS: Record<string, string> = { '0.0.0.0': '127.0.0.1', '::': '::1' };

export async function startServer(projects: Projects, settings: ServerSettings, log: Logger): Promise<RunningServer> {
  const metrics = createMetrics(projects.store);
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);
  const handle = createHandler({
    projects,
    closing: closing.signal,
    settings,
    log,
    metrics,
    admission: new Admission(),
  });
  const inFlight = new Map<ServerResponse, Promise<void>>();
  // Longer than the idle time of common load balancers, so that they never reuse a socket that we are closing.
  const server = createServer({ keepAliveTimeout: 75_000 }, (request, response) => {
    if (!server.listening) response.setHeader('connection', 'close');
    inFlight.set(
      response,
      handle(request, response).finally(() => inFlight.delete(response)),
    );
  });
  await once(server.listen(settings.port, settings.host), 'listening');

  const jobs = startJobsOfAll(projects, (job, error, project) =>
    log.warn({ job, project, error: loggable(error) }, 'a background job failed'),
  );
  const countAppends = (project: Project): void => {
    project.onAppend = metrics.countRecords;
  };
  projects.on('opened', countAppends).ready.forEach(countAppends);

  const { address, port } = server.address() as AddressInfo;
  const host = ANY_ADDRESS[address] ?? address;
  return {
    url: `http://${isIPv6(host) ? `[${host}]` : host}:${port}`,
    jobs,
    async close() {
      const jobsStopped = jobs.stop();
      closing.abort();
      for (const response of inFlight.keys()) if (!response.headersSent) response.setHeader('connection', 'close');
      const deadline = setTimeout(() => server.closeAllConnections(), GRACE_MS);
      const reaper = setInterval(() => server.closeIdleConnections(), 100);
      await once(server.close(), 'close');
      clearTimeout(deadline);
      clearInterval(reaper);
      await Promise.all([jobsStopped, ...inFlight.values()]);
    },
  };
}
