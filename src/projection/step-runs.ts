// The agent runs of a turn that has no spans: the steps that name a run, under the tool call that started it.
import { groupBy, indexBy, unique } from '../model/collections.ts';
import { REASON } from '../model/cost.ts';
import { later } from '../model/instant.ts';
import type { AgentRunRecord, RuntimeEvent, TurnKey } from '../model/records.ts';
import { isUnrecorded } from './coverage.ts';
import type { TurnStatus } from './failure.ts';
import type { Step } from './steps.ts';

function statusOfRun(last: Step | undefined, tool: Step | undefined, turn: TurnStatus): AgentRunRecord['status'] {
  if (tool?.status === 'FAILED' || last?.kind === 'ERROR') return 'FAILED';
  // A tool that starts an agent in the background is answered at once.
  const isAtWork = turn === 'OPEN' && (!tool || last?.status === 'IN_FLIGHT');
  return isAtWork || tool?.status === 'IN_FLIGHT' ? 'IN_FLIGHT' : 'COMPLETED';
}

/** Takes the steps in time order, and so gives each run before the runs beneath it. */
export function runsOfSteps(
  { sessionId, runId, turnId }: TurnKey,
  events: readonly RuntimeEvent[],
  steps: readonly Step[],
  turn: TurnStatus,
): AgentRunRecord[] {
  const stepsByRun = groupBy(steps, (step) => step.agentRunId);
  const gapsByRun = indexBy(events.filter(isUnrecorded), ({ facts }) => facts.agentRunId);
  const ids = unique([...stepsByRun.keys(), ...gapsByRun.keys()]).filter((id) => typeof id === 'string');
  if (ids.length === 0) return [];
  const starters = groupBy(events, ({ facts }) => facts.startsRun?.agentRunId);
  const tools = indexBy(steps, (step) => step.kind === 'TOOL' && step.stepId);
  const listed = new Set<string | null>();
  return ids.map((agentRunId) => {
    const [own = [], gap] = [stepsByRun.get(agentRunId), gapsByRun.get(agentRunId)];
    const starter = starters.get(agentRunId)?.[0];
    const tool = starter && tools.get(starter.id);
    const status = statusOfRun(own.at(-1), tool, turn);
    const startedAt = own[0]?.startedAt ?? (gap as RuntimeEvent).ts;
    const endedAt = own.reduce((latest, step) => later(step.endedAt, latest), startedAt);
    const parentAgentRunId = tool && listed.has(tool.agentRunId) ? tool.agentRunId : null;
    listed.add(agentRunId);
    return {
      sessionId,
      runId,
      turnId,
      agentRunId,
      name: starter?.facts.startsRun?.name ?? null,
      parentAgentRunId,
      startedByStepId: tool?.stepId ?? null,
      status,
      startedAt,
      endedAt: status === 'IN_FLIGHT' || own.length === 0 ? null : endedAt,
      gapReasons: gap ? REASON.CALLS_NOT_RECORDED : 0,
    };
  });
}
