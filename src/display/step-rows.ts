import { type Cost, requests, type Summed } from './cost.ts';
import { count, counted } from './units.ts';

type Status = 'COMPLETED' | 'FAILED' | 'ABORTED' | 'INTERRUPTED' | 'IN_FLIGHT' | 'NO_RESULT';
type Text = string | null;

interface Timing {
  status: Status;
  startedAt: string;
  durationMs: number | null;
}

/** The fields that a client must ask for. */
export interface Attempt extends Omit<Timing, 'durationMs'> {
  ordinal: number;
  isCopy: boolean;
  latencyMs: number;
  inputTokens: number | null;
  outputTokens: number | null;
  cost: Cost;
  httpStatus: number | null;
  errorClass: Text;
  errorMessage: Text;
}

export type Step<OwnAttempt = Attempt> = Timing &
  (
    | { __typename: 'LogicalCall'; modelId: string; callKind: string; cost: Cost; attempts: OwnAttempt[] }
    | {
        __typename: 'ToolStep';
        toolName: string;
        errorClass: Text;
        errorMessage: Text;
        recovered: { disposition: string; reasonCode: string } | null;
      }
    | { __typename: 'PermissionStep'; decision: string; requestedTool: Text }
    | { __typename: 'CompactionStep'; checkpointId: Text }
    | { __typename: 'ErrorStep'; code: Text; message: Text }
  );

/** One line of a drawn turn: a step, or an attempt under its call. */
export interface StepRow<OwnAttempt = Attempt> extends Timing {
  kind: 'model' | 'attempt' | 'tool' | 'permission' | 'compaction' | 'error';
  /** A model's or tool's own, and our words for the other kinds. */
  name: string;
  note: string;
  /** Only where the row is one request that reported some. */
  tokens?: string;
  /** Left out for what has no cost, as a copy has none. */
  spend?: { cost: Cost; summed: Summed };
  attempt?: OwnAttempt;
}

export const COPY_NOTE = 'copy, counted elsewhere';

const noteOf = (...parts: (string | null | false | undefined)[]): string => parts.filter(Boolean).join(', ');

const faultOf = ({ status, httpStatus, errorClass, errorMessage }: Attempt): string =>
  noteOf(status !== 'COMPLETED' && httpStatus !== null && `HTTP ${httpStatus}`, errorClass, errorMessage);

function tokensOf({ inputTokens, outputTokens }: Attempt): string | undefined {
  const side = (tokens: number | null): string => (tokens === null ? '?' : count(tokens));
  return (inputTokens ?? outputTokens) === null ? undefined : `${side(inputTokens)} in/${side(outputTokens)} out`;
}

function describe(step: Step): Omit<StepRow, keyof Timing | 'attempt'> {
  switch (step.__typename) {
    case 'LogicalCall': {
      const { modelId, callKind, cost, attempts } = step;
      const only = attempts.length === 1 ? attempts[0] : undefined;
      const outcome = only ? faultOf(only) : counted(attempts.length - 1, 'retry', 'retries');
      const isCopy = attempts.every((attempt) => attempt.isCopy);
      return {
        kind: 'model',
        name: modelId,
        note: noteOf(isCopy && COPY_NOTE, callKind !== 'main' && callKind, outcome),
        tokens: only && tokensOf(only),
        spend: isCopy ? undefined : { cost, summed: requests(attempts.filter((attempt) => !attempt.isCopy).length) },
      };
    }
    case 'ToolStep': {
      const recovery = step.recovered && `recovery: ${step.recovered.disposition} (${step.recovered.reasonCode})`;
      return { kind: 'tool', name: step.toolName, note: noteOf(recovery, step.errorClass, step.errorMessage) };
    }
    case 'PermissionStep':
      return { kind: 'permission', name: `permission ${step.decision}`, note: noteOf(step.requestedTool) };
    case 'CompactionStep':
      return { kind: 'compaction', name: 'compaction', note: noteOf(step.checkpointId) };
    case 'ErrorStep':
      return { kind: 'error', name: 'error', note: noteOf(step.code, step.message) };
  }
}

const attemptRow = <OwnAttempt extends Attempt>(attempt: OwnAttempt): StepRow<OwnAttempt> => ({
  kind: 'attempt',
  name: `attempt ${attempt.ordinal + 1}`,
  note: noteOf(attempt.isCopy && COPY_NOTE, faultOf(attempt)),
  tokens: tokensOf(attempt),
  spend: attempt.isCopy ? undefined : { cost: attempt.cost, summed: requests(1) },
  status: attempt.status,
  startedAt: attempt.startedAt,
  durationMs: attempt.latencyMs,
  attempt,
});

interface Run extends Omit<Timing, 'durationMs'> {
  endedAt: Text;
  cost: Cost;
}

/** What an agent run's own row has in common with a step's. */
export const rowOfRun = ({ status, startedAt, endedAt, cost }: Run): Timing & { spend?: { cost: Cost } } => ({
  status,
  startedAt,
  durationMs: endedAt === null ? null : Date.parse(endedAt) - Date.parse(startedAt),
  // "No model calls" would be untrue of a run whose calls are copies.
  spend: cost.certainty === 'NONE' ? undefined : { cost },
});

/** The API calls whatever has no result in flight, but nothing still runs in a turn that has ended. */
export const asOfTurn = <Row extends Pick<Timing, 'status'>>(row: Row, turn: { status: string }): Row =>
  row.status === 'IN_FLIGHT' && turn.status !== 'OPEN' ? { ...row, status: 'NO_RESULT' } : row;

/** The step's own row, then those of its attempts where it was retried. */
export function rowsOfStep<OwnAttempt extends Attempt>(step: Step<OwnAttempt>): StepRow<OwnAttempt>[] {
  const { status, startedAt, durationMs } = step;
  const attempts = step.__typename === 'LogicalCall' && step.attempts.length > 1 ? step.attempts : [];
  return [{ ...describe(step), status, startedAt, durationMs }, ...attempts.map(attemptRow)];
}
