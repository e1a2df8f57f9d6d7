import type { AgentRun } from '../projection/agent-runs.ts';
import { builder } from './builder.ts';
import { CostRef } from './cost.ts';
import { StepStatusRef } from './step.ts';

export const AgentRunRef = builder.objectRef<AgentRun>('AgentRun').implement({
  description: 'One run of an agent.',
  fields: (t) => ({
    agentRunId: t.exposeString('agentRunId', {
      description: "Its span's id, or a coding agent's own. It repeats across turns, so it is no cache key.",
    }),
    name: t.exposeString('name', { nullable: true, description: "The agent's name. Null when not sent." }),
    parentAgentRunId: t.exposeString('parentAgentRunId', {
      nullable: true,
      description: 'The run that it is beneath. Null for an outermost one.',
    }),
    startedByStepId: t.exposeString('startedByStepId', {
      nullable: true,
      description: 'The tool step that it ran within. Null with none.',
    }),
    status: t.expose('status', { type: StepStatusRef, description: 'How it ended, or IN_FLIGHT.' }),
    startedAt: t.expose('startedAt', { type: 'DateTime', description: 'When it began.' }),
    endedAt: t.expose('endedAt', {
      type: 'DateTime',
      nullable: true,
      description: 'When it ended. Null while that is not known.',
    }),
    cost: t.expose('cost', { type: CostRef, description: 'What it cost, with the runs beneath it.' }),
    ownCost: t.expose('ownCost', { type: CostRef, description: 'What it cost, without the runs beneath it.' }),
  }),
});
