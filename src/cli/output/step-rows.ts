import type { DrawnStepFragment } from '../commands/documents.generated.js';
import { counted, dollars, sumOfDollars, words } from './format.js';

type Call = Extract<DrawnStepFragment, { __typename: 'LogicalCall' }>;
type Attempt = Call['attempts'][number];

/** One line of a drawn turn. */
export interface StepRow {
  label: string;
  status: DrawnStepFragment['status'];
  startedAt: string;
  durationMs: number | null;
  cost?: string;
  notes: (string | null | false)[];
}

function attemptNotes({ inputTokens, outputTokens, httpStatus, status, ...attempt }: Attempt): StepRow['notes'] {
  return [
    (inputTokens !== null || outputTokens !== null) && `${inputTokens ?? '?'} in/${outputTokens ?? '?'} out`,
    status !== 'COMPLETED' && httpStatus !== null && `HTTP ${httpStatus}`,
    attempt.errorClass,
    attempt.errorMessage,
  ];
}

function callRows({ modelId, callKind, costUsd, attempts, status, startedAt, durationMs }: Call): StepRow[] {
  const isPartial = attempts.some((attempt) => attempt.costUsd === null && attempt.status === 'COMPLETED');
  const label = callKind === 'main' ? `model ${modelId}` : `model ${modelId} (${callKind})`;
  const call = { label, status, startedAt, durationMs, cost: sumOfDollars(costUsd, isPartial) };
  if (attempts.length === 1) return [{ ...call, notes: attempts.flatMap(attemptNotes) }];
  return [
    { ...call, notes: [counted(attempts.length - 1, 'retry', 'retries')] },
    ...attempts.map((attempt, index) => ({
      label: `${index === attempts.length - 1 ? '└' : '├'} attempt ${attempt.ordinal + 1}`,
      status: attempt.status,
      startedAt: attempt.startedAt,
      durationMs: attempt.latencyMs,
      cost: dollars(attempt.costUsd),
      notes: attemptNotes(attempt),
    })),
  ];
}

/** The step's own row, then those of its attempts where it was retried. */
export function rowsOfStep(step: DrawnStepFragment): StepRow[] {
  const { status, startedAt, durationMs } = step;
  const row = (label: string, ...notes: StepRow['notes']): StepRow[] => [
    { label, status, startedAt, durationMs, notes },
  ];
  switch (step.__typename) {
    case 'LogicalCall':
      return callRows(step);
    case 'ToolStep': {
      const recovery = step.recovered && `recovery: ${step.recovered.disposition} (${step.recovered.reasonCode})`;
      return row(`tool ${step.toolName}`, step.errorClass, step.errorMessage, recovery);
    }
    case 'PermissionStep':
      return row(`permission ${step.decision}`, step.requestedTool);
    case 'CompactionStep':
      return row(words(step.kind), step.checkpointId);
    case 'ErrorStep':
      return row(words(step.kind), step.code, step.message);
  }
}
