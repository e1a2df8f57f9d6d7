import type { IncomingMessage } from 'node:http';
import { DEFAULT_PROJECT, PROJECT_HEADER } from '../model/project-name.ts';
import type { Grant } from '../resolvers/grant.ts';
import type { GuardedRoute } from './exchange.ts';
import { forbidden } from './refusal.ts';

/** A confined token reaches only GraphQL, where the store hides from it what is not its own. */
export function checkAccess({ access }: GuardedRoute, { scopes, only }: Grant): void {
  if (access === 'token') return;
  if (!scopes.has(access)) throw forbidden(`This route needs a token with ${access} access.`);
  if (only.length > 0) throw forbidden('A token with "only" reads through /graphql, and nothing else.');
}

/** A header that disagrees with the token is refused: to pass it over could write to or erase the wrong project. */
export function projectNamedBy(request: IncomingMessage, { project }: Grant): string {
  const asked = (request.headers[PROJECT_HEADER] as string | undefined) || undefined;
  if (project !== undefined && asked !== undefined && asked !== project)
    throw forbidden(`The token is for the project "${project}" alone.`);
  return project ?? asked ?? DEFAULT_PROJECT;
}
