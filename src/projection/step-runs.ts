// The agent runs of a turn that has no spans: the steps that name a run, under the tool call that started it.
import { groupBy, indexBy, lastOf, type NonEmpty } from '../model/collections.js';
import { later } from '../model/instant.js';
import type { AgentRunRecord, RuntimeEvent, TurnKey } from '../model/records.js';
import type { TurnStatus } from './failure.js';
import type { Step } from './steps.js';

function statusOfRun(own: NonEmpty<Step>, tool: Step | undefined, turn: TurnStatus): AgentRunRecord['status'] {
  if (tool?.status === 'FAILED' || lastOf(own).kind === 'ERROR') return 'FAILED';
  const isAwaited = tool ? tool.status === 'IN_FLIGHT' : turn === 'OPEN';
  return isAwaited || lastOf(own).status === 'IN_FLIGHT' ? 'IN_FLIGHT' : 'COMPLETED';
}

/** Takes the steps in time order, and so gives each run before the runs beneath it. */
export function runsOfSteps(
  { sessionId, runId, turnId }: TurnKey,
  events: readonly RuntimeEvent[],
  steps: readonly Step[],
  turn: TurnStatus,
): AgentRunRecord[] {
  const ofRuns = steps.filter((step) => step.agentRunId !== null);
  if (ofRuns.length === 0) return [];
  const starters = groupBy(events, ({ facts }) => facts.startsRun?.agentRunId);
  const tools = indexBy(
    steps.filter(({ kind }) => kind === 'TOOL'),
    (step) => step.stepId,
  );
  const listed = new Set<string | null>();
  return Array.from(
    groupBy(ofRuns, (step) => step.agentRunId as string),
    ([agentRunId, own]) => {
      const starter = starters.get(agentRunId)?.[0];
      const tool = starter && tools.get(starter.id);
      const status = statusOfRun(own, tool, turn);
      const endedAt = own.reduce((latest, step) => later(step.endedAt, latest), own[0].startedAt);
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
        startedAt: own[0].startedAt,
        endedAt: status === 'IN_FLIGHT' ? null : endedAt,
        gapReasons: 0,
      };
    },
  );
}
