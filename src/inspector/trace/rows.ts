import type { AttemptFactsFragment, StepFactsFragment, StepStatus } from '../documents.generated.js';
import { words } from '../format.js';
import { stepKey } from './turn-facts.js';

/** One line of a waterfall: a step, or an attempt under its call. */
export interface Row {
  key: string;
  step: StepFactsFragment;
  attempt?: AttemptFactsFragment;
  kind: string;
  name: string;
  note?: string | null;
  status: StepStatus;
  startedAt: string;
  durationMs: number | null;
  /** Left out for what has no cost, null where it is unknown. */
  costUsd?: string | null;
  lacksCost?: boolean;
}

function describe(step: StepFactsFragment): Pick<Row, 'kind' | 'name' | 'note' | 'costUsd' | 'lacksCost'> {
  switch (step.__typename) {
    case 'LogicalCall':
      return {
        kind: 'model',
        name: step.modelId,
        note: step.callKind === 'main' ? null : step.callKind,
        costUsd: step.costUsd,
        lacksCost: step.attempts.some(({ status, costUsd }) => status === 'COMPLETED' && costUsd === null),
      };
    case 'ToolStep':
      return { kind: 'tool', name: step.toolName, note: step.recovered?.disposition ?? step.errorClass };
    case 'PermissionStep':
      return { kind: 'permission', name: step.requestedTool ?? 'Permission', note: `permission: ${step.decision}` };
    case 'CompactionStep':
      return { kind: 'compaction', name: 'Compaction', note: step.checkpointId };
    case 'ErrorStep':
      return { kind: 'error', name: step.code ?? 'Error', note: step.message };
  }
}

function attemptRow(step: StepFactsFragment, attempt: AttemptFactsFragment): Row {
  const { status, startedAt, latencyMs, costUsd, httpStatus, errorClass } = attempt;
  return {
    key: `${stepKey(step)}:${attempt.attemptId}`,
    step,
    attempt,
    kind: 'attempt',
    name: `Attempt ${attempt.ordinal + 1}`,
    note: status === 'COMPLETED' ? null : [httpStatus, errorClass].filter(Boolean).join(' ') || words(status),
    status,
    startedAt,
    durationMs: latencyMs,
    costUsd,
  };
}

/** A call's only attempt gets no line of its own: the call's details hold it. */
export const rowsOf = (steps: readonly StepFactsFragment[]): Row[] =>
  steps.flatMap((step) => {
    const { status, startedAt, durationMs } = step;
    const attempts = step.__typename === 'LogicalCall' && step.attempts.length > 1 ? step.attempts : [];
    return [
      { key: stepKey(step), step, status, startedAt, durationMs, ...describe(step) },
      ...attempts.map((attempt) => attemptRow(step, attempt)),
    ];
  });
