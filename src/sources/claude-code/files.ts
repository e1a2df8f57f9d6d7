// What a file's path says: `SESSION.jsonl`, or `SESSION/subagents/**/agent-ID.jsonl`.
import { UUID } from '../transcript-values.ts';

const EXTENSION = /\.jsonl(\.\w+)?$/;
const IN_SUBAGENTS = /^(.*)[\\/]subagents[\\/]/;
const SESSION_NAME = new RegExp(`(?:^|[\\\\/])(${UUID.source})$`, 'i');

const lastNameOf = (path: string): string => path.replace(/^.*[\\/]/, '').replace(EXTENSION, '');

function sessionFolderOf(path: string): string | undefined {
  const folder = IN_SUBAGENTS.exec(path)?.[1];
  // Any folder may have that name.
  return folder !== undefined && (SESSION_NAME.test(folder) || lastNameOf(path).startsWith('agent-'))
    ? folder
    : undefined;
}

export const sessionPathOf = (path: string): string => sessionFolderOf(path) ?? path.replace(EXTENSION, '');

/** The lines that a resumed session repeats may keep their first session's id, so the name is the better witness. */
export const sessionIdOf = (path: string): string | undefined => SESSION_NAME.exec(sessionPathOf(path))?.[1];

/** Empty for the session's own file. */
export function agentNameOf(path: string): string {
  const name = lastNameOf(path);
  return name.startsWith('agent-') || sessionFolderOf(path) !== undefined ? name.replace(/^agent-/, '') : '';
}
