import { compareInstants, type Instant } from '../model/instant.ts';
import type { TerminalStatus } from '../model/records.ts';
import type { Step, StepKind } from './steps.ts';

export type TurnStatus = TerminalStatus | 'OPEN';
export type FailureCode = 'TOOL_FAILED' | 'MODEL_CALL_FAILED' | 'TURN_FAILED' | 'TURN_ABORTED' | 'TURN_CANCELLED';

export interface Failure {
  code: FailureCode;
  /** The tool's name, the model's id or the error's code. */
  causeName: string | null;
  message: string | null;
  step: Step | null;
  /** The failed model call or tool that ended last, and its name. */
  lastStep: Step | null;
  lastCode: FailureCode;
  lastCauseName: string | null;
}

const CODE_OF_KIND: Partial<Record<StepKind, FailureCode>> = { TOOL: 'TOOL_FAILED', MODEL_CALL: 'MODEL_CALL_FAILED' };

function nameOf(step: Step | null): string | null {
  if (step?.kind === 'TOOL') return step.toolName;
  if (step?.kind === 'MODEL_CALL') return step.modelId;
  return step?.kind === 'ERROR' ? step.code : null;
}

/** `failureClass` is the runtime's own word for why, which names the cause where no step does. */
export function attributeFailure(status: TurnStatus, steps: readonly Step[], failureClass?: string): Failure | null {
  if (status === 'COMPLETED' || status === 'OPEN') return null;
  const failed = (status === 'FAILED' ? steps.filter((step) => step.status === 'FAILED') : []).sort((left, right) =>
    compareInstants(left.endedAt as Instant, right.endedAt as Instant),
  );
  const step = failed[0] ?? null;
  const lastStep = failed.findLast(({ kind }) => kind !== 'ERROR') ?? null;
  const codeOf = (blamed: Step | null): FailureCode => (blamed && CODE_OF_KIND[blamed.kind]) ?? `TURN_${status}`;
  return {
    code: codeOf(step),
    causeName: nameOf(step) ?? (status === 'FAILED' ? (failureClass ?? null) : null),
    message: steps.findLast((each) => each.kind === 'ERROR')?.message ?? null,
    step,
    lastStep,
    lastCode: codeOf(lastStep),
    lastCauseName: nameOf(lastStep),
  };
}
