// What a rollout's first `session_meta` says.
import { digestOfParts } from '../../model/digest.ts';
import type { JsonObject } from '../../model/fields.ts';
import type { LinePlace } from '../transcript.ts';
import { countOf, idOf, nameOf, objectOf, UUID } from '../transcript-values.ts';

export interface Session {
  id: string;
  parentId: string | undefined;
  providerId: string;
  /** For a fork, which starts with its source's history. */
  fork?: { at: number; firstOwnOrdinal: number | undefined } | undefined;
}

const UUID_V7 = /^[0-9a-f]{8}-[0-9a-f]{4}-7/;
// The history is written all at once, as the fork is made.
const REPLAY_MS = 1000;

export const fileNameOf = (path: string): string => path.replace(/^.*[\\/]/, '').replace(/\.jsonl(\.\w+)?$/, '');

/** Where its `session_meta` is damaged. It may be a fork, which the ids of its turns will show. */
function sessionWithoutMeta(id: string): Session {
  const fork = UUID_V7.test(id) ? { at: 0, firstOwnOrdinal: undefined } : undefined;
  return { id, parentId: undefined, providerId: 'openai', fork };
}

/** Takes the first line that could be read. After a damaged one, that may be the start of a fork's history. */
export function sessionOf(meta: JsonObject, at: number, { file, line }: LinePlace): Session {
  const [id, named] = [idOf(meta.id), UUID.exec(fileNameOf(file))?.[0]];
  if (id === undefined || (line > 1 && named !== undefined && named !== id))
    return sessionWithoutMeta(named ?? digestOfParts([fileNameOf(file), String(at)]));
  const spawn = objectOf(objectOf(objectOf(meta.source).subagent).thread_spawn);
  const firstOwnOrdinal = countOf(meta.subagent_history_start_ordinal);
  return {
    id,
    parentId: idOf(meta.parent_thread_id) ?? idOf(spawn.parent_thread_id),
    providerId: nameOf(meta.model_provider) ?? 'openai',
    fork: idOf(meta.forked_from_id) || firstOwnOrdinal !== undefined ? { at, firstOwnOrdinal } : undefined,
  };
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
