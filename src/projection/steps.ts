import type { Attributes } from '../model/attributes.ts';
import { groupBy, lastOf, type NonEmpty } from '../model/collections.ts';
import { compareInstants, earlier, type Instant, later, plusMillis } from '../model/instant.ts';
import { addKnown, type Money } from '../model/money.ts';
import { outcomeOf, outcomeRank } from '../model/outcome.ts';
import type { Attempt, AttemptStatus, RuntimeEvent } from '../model/records.ts';
import { compareCodePoints } from '../model/text.ts';
import { pairToolResults, withImpliedDispatches } from './tool-pairs.ts';

export type StepStatus = AttemptStatus | 'IN_FLIGHT';

interface StepOf<Kind extends string> {
  kind: Kind;
  stepId: string;
  status: StepStatus;
  startedAt: Instant;
  endedAt: Instant | null;
  agentRunId: string | null;
}

export interface LogicalCall extends StepOf<'MODEL_CALL'> {
  status: AttemptStatus;
  endedAt: Instant;
  callKind: string;
  providerId: string;
  modelId: string;
  stepIndex: number;
  attempts: NonEmpty<Attempt>;
  cost: Money | null;
}

export interface ToolStep extends StepOf<'TOOL'> {
  toolName: string;
  toolCallId: string | null;
  operationId: string | null;
  recoveryPolicy: string | null;
  recovered: { disposition: string; reasonCode: string } | null;
  errorClass: string | null;
  errorMessage: string | null;
  isCopy: boolean;
  attributes: Attributes;
}

export interface PermissionStep extends StepOf<'PERMISSION'> {
  requestedTool: string | null;
  decision: string;
}

export interface CompactionStep extends StepOf<'COMPACTION'> {
  checkpointId: string | null;
}

export interface ErrorStep extends StepOf<'ERROR'> {
  code: string | null;
  message: string | null;
}

export type Step = LogicalCall | ToolStep | PermissionStep | CompactionStep | ErrorStep;
export type StepKind = Step['kind'];

function compareAttempts(left: Attempt, right: Attempt): number {
  return (
    left.ordinal - right.ordinal ||
    outcomeRank(outcomeOf(left.status)) - outcomeRank(outcomeOf(right.status)) ||
    compareInstants(left.startedAt, right.startedAt) ||
    compareCodePoints(left.attemptId, right.attemptId)
  );
}

/** Takes the attempts of one logical call, and sorts them in place. */
export function projectCall(attempts: NonEmpty<Attempt>): LogicalCall {
  const [first] = attempts.sort(compareAttempts);
  const call: LogicalCall = {
    kind: 'MODEL_CALL',
    stepId: first.logicalCallId,
    status: lastOf(attempts).status,
    startedAt: first.startedAt,
    endedAt: first.completedAt,
    agentRunId: first.details.agentRunId ?? null,
    callKind: first.callKind,
    providerId: first.providerId,
    modelId: first.modelId,
    stepIndex: first.details.step,
    attempts,
    cost: null,
  };
  for (const attempt of attempts) {
    call.startedAt = earlier(call.startedAt, attempt.startedAt);
    call.endedAt = later(call.endedAt, attempt.completedAt);
    if (isCounted(attempt)) call.cost = addKnown(call.cost, attempt.cost);
  }
  return call;
}

/** A copy adds to no count or sum. */
export const isCounted = (attempt: Attempt): boolean => !attempt.details.copy;

export const countedAttempts = ({ attempts }: LogicalCall): Attempt[] =>
  attempts.every(isCounted) ? attempts : attempts.filter(isCounted);

export const endOfEvent = ({ ts, facts }: RuntimeEvent): Instant => plusMillis(ts, facts.durationMs);

function eventSteps(given: readonly RuntimeEvent[]): Step[] {
  const events = withImpliedDispatches(given);
  const answers = pairToolResults(events);
  const recoveries = new Map<string | undefined, ToolStep['recovered']>();
  const toolNames = new Map<string, string>();
  for (const { facts } of events) {
    if (facts.recovery) recoveries.set(facts.recovery.operationId, facts.recovery);
    const tool = facts.dispatch ?? facts.toolRequest;
    if (tool?.callId !== undefined) toolNames.set(tool.callId, tool.toolName);
  }

  const steps: Step[] = [];
  for (const event of events) {
    const { id: stepId, ts } = event;
    const { dispatch, permission, checkpoint, error, agentRunId = null } = event.facts;
    if (dispatch) {
      const answer = answers.get(event);
      const result = answer?.facts.result;
      const answeredStatus = result?.isError ? 'FAILED' : 'COMPLETED';
      steps.push({
        kind: 'TOOL',
        stepId,
        status: answer ? answeredStatus : 'IN_FLIGHT',
        startedAt: ts,
        // A result stamped before its dispatch is clock skew, not a negative duration.
        endedAt: answer ? later(ts, endOfEvent(answer)) : null,
        agentRunId,
        toolName: dispatch.toolName,
        toolCallId: dispatch.callId ?? null,
        operationId: dispatch.operationId ?? null,
        recoveryPolicy: dispatch.recoveryPolicy ?? null,
        recovered: recoveries.get(dispatch.operationId) ?? null,
        errorClass: result?.errorClass ?? null,
        errorMessage: result?.errorMessage ?? null,
        isCopy: event.facts.copy === true,
        attributes: event.attributes,
      });
    }
    if (!(permission ?? checkpoint ?? error)) continue;
    const instant = { stepId, startedAt: ts, endedAt: ts, agentRunId };
    if (permission) {
      const { decision, toolName, callId = '' } = permission;
      const requestedTool = toolName ?? toolNames.get(callId) ?? null;
      steps.push({ ...instant, kind: 'PERMISSION', status: 'COMPLETED', requestedTool, decision });
    }
    if (checkpoint)
      steps.push({ ...instant, kind: 'COMPACTION', status: 'COMPLETED', checkpointId: checkpoint.id ?? null });
    if (error) {
      const { code = null, message = null } = error;
      steps.push({ ...instant, kind: 'ERROR', status: 'FAILED', code, message });
    }
  }
  return steps;
}

/** Takes a turn's events in time order. */
export function projectSteps(events: readonly RuntimeEvent[], attempts: readonly Attempt[]): Step[] {
  const calls: Step[] = Array.from(groupBy(attempts, (attempt) => attempt.logicalCallId).values(), projectCall).sort(
    (left, right) => left.stepIndex - right.stepIndex || compareCodePoints(left.stepId, right.stepId),
  );
  // The sort is stable, so on a tie calls stay ahead of event steps, and both keep their own order.
  return calls.concat(eventSteps(events)).sort((left, right) => compareInstants(left.startedAt, right.startedAt));
}
