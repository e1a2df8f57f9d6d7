import type { Logger } from 'pino';
import { isUnavailable, sqlStateOf } from '../store/errors.ts';
import type { Project } from '../write/project.ts';
import { NoSuchProject, type Projects } from '../write/projects.ts';
import type { Admission } from './admission.ts';
import type { Visit } from './exchange.ts';
import type { Metrics } from './metrics.ts';
import { databaseAway, internalError, Refusal } from './refusal.ts';
import type { Tokens } from './tokens.ts';

export interface ServerSettings {
  host: string;
  port: number;
  tokens: Tokens;
  allowedOrigins: readonly string[];
  subgraphPrefix: string | undefined;
  maxRows: number;
  maxSubscribers: number;
  /** As announced in its data folder, if it has one. */
  serverId?: string;
}

/** What the routes of one server share. */
export interface Services {
  projects: Projects;
  settings: ServerSettings;
  log: Logger;
  metrics: Metrics;
  admission: Admission;
  /** Aborts when the server begins to stop. */
  closing: AbortSignal;
}

/** A database error's other fields can quote the rows at fault, so only these reach the log. */
export function loggable(error: unknown): object {
  const { name, message, stack } = error instanceof Error ? error : new Error(String(error));
  return { name, message, stack, code: sqlStateOf(error) || undefined };
}

/** What a client is told of an error. Anything unexpected is logged, and masked. */
export async function refusalFor(
  thrown: unknown,
  { id: requestId, response, project }: Omit<Visit, 'request'> & { project: Project | undefined },
  { log, projects }: Services,
): Promise<Refusal> {
  const error = project ? await projects.explain(thrown, project) : thrown;
  if (error instanceof NoSuchProject) return new Refusal(404, 'PROJECT_NOT_FOUND', error.message);
  if (error instanceof Refusal) {
    if (error.cause) log.warn({ requestId, error: loggable(error.cause) }, error.message);
    return error;
  }
  if (isUnavailable(error)) {
    const cause = (error as Error).message || sqlStateOf(error);
    if (!response.destroyed) log.warn({ requestId, project: project?.name, cause }, 'database unavailable');
    return databaseAway();
  }
  log.error({ requestId, project: project?.name, error: loggable(error) }, 'request failed');
  return internalError(requestId);
}
