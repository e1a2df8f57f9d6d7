// What a rollout's first `session_meta` says.
import type { JsonObject } from '../../model/fields.js';
import { countOf, idOf, nameOf, objectOf, UUID } from '../transcript-values.js';

export interface Session {
  id: string | undefined;
  parentId: string | undefined;
  providerId: string;
  /** For a fork, which starts with its source's history. */
  fork?: { at: number; firstOwnOrdinal: number | undefined } | undefined;
}

const UUID_V7 = /^[0-9a-f]{8}-[0-9a-f]{4}-7/;
// The history is written all at once, as the fork is made.
const REPLAY_MS = 1000;

export function sessionOf(meta: JsonObject, at: number): Session {
  const spawn = objectOf(objectOf(objectOf(meta.source).subagent).thread_spawn);
  const firstOwnOrdinal = countOf(meta.subagent_history_start_ordinal);
  return {
    id: idOf(meta.id),
    parentId: idOf(meta.parent_thread_id) ?? idOf(spawn.parent_thread_id),
    providerId: nameOf(meta.model_provider) ?? 'openai',
    fork: idOf(meta.forked_from_id) || firstOwnOrdinal !== undefined ? { at, firstOwnOrdinal } : undefined,
  };
}

export const fileNameOf = (path: string): string => path.replace(/^.*[\\/]/, '').replace(/\.jsonl(\.\w+)?$/, '');

/** For a file whose first line is damaged. It may be a fork, which the ids of its turns will show. */
export function sessionOfFile(path: string): Session {
  const id = UUID.exec(fileNameOf(path))?.[0];
  const fork = id && UUID_V7.test(id) ? { at: 0, firstOwnOrdinal: undefined } : undefined;
  return { id, parentId: undefined, providerId: 'openai', fork };
}

/** The leading digits of a UUIDv7 are its time. */
const timeDigitsOf = (id: string | undefined): string | undefined =>
  id && UUID_V7.test(id) ? id.slice(0, 13) : undefined;

/** Whether a fork's own part starts at this line. `turn` is the one that the line starts, if any. */
export function startsOwnPart(
  { id, fork }: Session,
  ordinal: number,
  at: number,
  turn?: { id: string | undefined },
): boolean {
  if (!fork) return true;
  if (fork.firstOwnOrdinal !== undefined) return ordinal >= fork.firstOwnOrdinal;
  if (!turn) return false;
  const [ofSession, ofTurn] = [timeDigitsOf(id), timeDigitsOf(turn.id)];
  return ofSession && ofTurn ? ofTurn >= ofSession : at > fork.at + REPLAY_MS;
}
