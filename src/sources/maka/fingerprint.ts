// A branch repeats its source's turns under new ids, and keeps the turn ids and the times.
import { digestOfParts } from '../../model/digest.ts';
import type { Attempt, RuntimeEvent } from '../../model/records.ts';

// Unrelated sessions can share an id such as `t1`.
const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;

/** Leaves out the step and the ordinal, which the row that outlives a deleted session may lack. */
export function fingerprintOfAttempt(attempt: Attempt): string | undefined {
  const { turnId, startedAt, completedAt, modelId, inputTokens, outputTokens } = attempt;
  if (!UUID.test(turnId)) return undefined;
  return digestOfParts([turnId, 'attempt', modelId, `${startedAt} ${completedAt} ${inputTokens} ${outputTokens}`]);
}

/** Only for an event that something is counted by: the start of a tool step, or the end of a turn. */
export function fingerprintOfEvent({ turnId, ts, facts }: RuntimeEvent): string | undefined {
  const { status, dispatch, toolRequest } = facts;
  if (!(status || dispatch || toolRequest) || !UUID.test(turnId)) return undefined;
  const tool = dispatch ?? toolRequest;
  const kind = dispatch ? 'dispatch' : 'event';
  return digestOfParts([turnId, kind, String(ts), status ?? '', tool?.toolName ?? '', tool?.callId ?? '']);
}
