import { type Cost, describeCost, sumOfRanges } from '../model/cost.ts';
import { callKeyOf } from '../model/ids.ts';
import type { Attempt } from '../model/records.ts';
import { rangeOfAttempt } from '../pricing/range.ts';
import { type AgentRun, agentRunsOf } from '../projection/agent-runs.ts';
import { isCounted, type LogicalCall, type Step, type StepKind, type StepStatus } from '../projection/steps.ts';
import { callsOf } from '../projection/turn.ts';
import type { Maybe, Position } from '../store/conditions.ts';
import { loadProjection } from './bundles.ts';
import type { Context } from './context.ts';
import { type Cursors, type Page, type PageArgs, pageOf, windowOf } from './paging.ts';
import { loadTurn, type TurnNode } from './turns.ts';

export function costOfAttempts(attempts: readonly Attempt[]): Cost {
  const counted = attempts.filter(isCounted);
  return describeCost(sumOfRanges(counted.map(rangeOfAttempt)), counted.length);
}

export async function loadAgentRuns(turn: TurnNode): Promise<AgentRun[]> {
  const projected = await loadProjection(turn);
  return projected ? agentRunsOf(projected) : [];
}

const STEP_CURSORS: Cursors<Step> = {
  list: 'steps',
  parts: ['int8', 'text', 'text'],
  positionOf: (step) => [String(step.startedAt), step.kind, step.stepId],
};

function indexAfter(steps: readonly Step[], [start, kind, stepId]: Position): number {
  const startedAt = BigInt(start as string);
  const at = steps.findIndex((step) => step.startedAt === startedAt && step.kind === kind && step.stepId === stepId);
  // A step can move when one of its attempts arrives late.
  return (at >= 0 ? at : steps.findLastIndex((step) => step.startedAt < startedAt)) + 1;
}

export interface StepArgs extends PageArgs {
  kinds?: Maybe<readonly StepKind[]>;
  status?: Maybe<readonly StepStatus[]>;
}

export async function loadStepPage(turn: TurnNode, args: StepArgs): Promise<Page<Step>> {
  const window = windowOf(STEP_CURSORS, args);
  const steps = (await loadProjection(turn))?.steps ?? [];
  const isWanted = (step: Step): boolean =>
    (args.kinds?.includes(step.kind) ?? true) && (args.status?.includes(step.status) ?? true);
  const rest = window.after ? steps.slice(indexAfter(steps, window.after)) : steps;
  return pageOf(STEP_CURSORS, rest.filter(isWanted), window, () => steps.filter(isWanted).length);
}

export async function loadLogicalCall(context: Context, id: string): Promise<LogicalCall | null> {
  const key = callKeyOf(id);
  const turn = key && (await loadTurn(context, key));
  const projected = turn && (await loadProjection(turn));
  return (projected && callsOf(projected).find((call) => call.stepId === key.logicalCallId)) ?? null;
}
