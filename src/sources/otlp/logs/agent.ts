// What a coding agent's log can say, in our words.

import { saysCutOff } from '../../../model/outcome.ts';
import type { AttemptStatus } from '../../../model/records.ts';
import type { Counting } from '../emitter.ts';
import type { CountKeys } from '../usage.ts';
import type { Values } from '../values.ts';

export interface LoggedRequest {
  kind: 'request';
  status: AttemptStatus;
  callKind: string;
  requestId?: string | undefined;
  cost?: string | undefined;
  serviceTier?: string | undefined;
  httpStatus?: string | undefined;
  errorClass?: string | undefined;
  /** The agent logs only a call's last try. */
  isFinal?: true;
}

export type Logged =
  | LoggedRequest
  | { kind: 'prompt' }
  | { kind: 'sent' }
  | { kind: 'tool'; isError: boolean }
  | { kind: 'permission'; isAllowed: boolean };

/** A log's time is the end of what it tells, which lasted `duration_ms`. */
export interface LoggingAgent {
  /** The attribute `tool`. */
  name: string;
  provider: string;
  /** What its events' names start with. */
  prefix: string;
  keys: { session: string; prompt?: string; version?: string; toolName: string; callId?: string; agentRun?: string };
  counts: Partial<CountKeys>;
  counting: Counting;
  /** By name, without the prefix. */
  events: Record<string, (values: Values) => Logged[]>;
}

export const toolOf = (values: Values): Logged => ({ kind: 'tool', isError: values.text('success') === 'false' });

/** An error's text is never kept, though it may be all that tells a timeout from a refusal. */
export const cutOffClass = (httpStatus: string | undefined, message: string | undefined): string | undefined =>
  !Number(httpStatus) && saysCutOff(message?.split('\n', 1)[0]) ? 'timeout_or_abort' : undefined;
