// How a coding agent's logs are stored. Each log is read alone, so its turn is worked out only when it is projected.
import { digestOfParts } from './digest.ts';
import type { TurnKey } from './records.ts';

/** What a log's event marks. `sent` is the start of a request whose end another log tells. */
export type LogMark = 'prompt' | 'sent' | 'permission' | 'dispatch' | 'result';

const PREFIX = 'log-';

export const logEventId = (mark: LogMark, digest: string): string => `${PREFIX}${mark}-${digest}`;

/** Undefined for an event from any other source. */
export const markOfEvent = ({ id }: { id: string }): LogMark | undefined =>
  /^log-([a-z]+)-[0-9a-f]{32}$/.exec(id)?.[1] as LogMark | undefined;

/** The ids have a trace's shape, so the turns that are split from them are found in the same bundle. */
export const logTurnId = (digest: string): string => digest.slice(0, 16);

/** Without a prompt's id, all of the session's logs are one bundle, whose `turnId` is its `runId`. */
export function logTurnKey(sessionId: string, promptId: string | undefined): TurnKey {
  const runId = digestOfParts(['logs', sessionId, promptId ?? '']);
  return { sessionId, runId, turnId: promptId === undefined ? runId : logTurnId(runId) };
}

/** The instrumentation scopes under which the same agents send traces. */
export const AGENT_SCOPES = { claudeCode: /claude[_-]code/, geminiCli: /^gemini-cli/ };
