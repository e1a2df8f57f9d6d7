// What a file's path says: `SESSION.jsonl`, and `SESSION/subagents/**/agent-ID.jsonl`.
import { UUID } from '../transcript-values.js';

const EXTENSION = /\.jsonl(\.\w+)?$/;
const IN_SUBAGENTS = /^(.*)[\\/]subagents[\\/]/;
const SESSION_NAME = new RegExp(`(?:^|[\\\\/])(${UUID.source})$`, 'i');

export function sessionPathOf(path: string): string {
  const own = path.replace(EXTENSION, '');
  // A folder above the projects may have that name too.
  return SESSION_NAME.test(own) ? own : (IN_SUBAGENTS.exec(path)?.[1] ?? own);
}

/** The lines that a resumed session repeats may keep their first session's id, so the name is the better witness. */
export const sessionIdOf = (path: string): string | undefined => SESSION_NAME.exec(sessionPathOf(path))?.[1];

/** Empty for the session's own file. */
export const agentFileNameOf = (path: string): string =>
  /[\\/](agent-[^\\/]*)$/.exec(`/${path.replace(EXTENSION, '')}`)?.[1] ?? '';
