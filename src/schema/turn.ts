import { turnGlobalId } from '../model/ids.ts';
import { toMillis } from '../model/instant.ts';
import type { AggregateUsage, TurnGap } from '../projection/coverage.ts';
import type { TurnStatus } from '../projection/failure.ts';
import { loadProjection } from '../resolvers/bundles.ts';
import { loadSessionIn, type SessionNode } from '../resolvers/sessions.ts';
import { loadAgentRuns, loadStepPage } from '../resolvers/steps.ts';
import { gapOfTurn, loadTurnAttributes, loadTurnById } from '../resolvers/turns.ts';
import { AgentRunRef } from './agent-run.ts';
import { bulkPageArgs } from './arguments.ts';
import { AttributeRef } from './attribute.ts';
import { builder } from './builder.ts';
import { describedEnum } from './enums.ts';
import { FailureRef } from './failure.ts';
import { SessionRef, TraceStepConnectionRef, TurnRef } from './refs.ts';
import { StepKindRef, StepStatusRef } from './step.ts';
import { TotalsRef } from './totals.ts';

export const TurnStatusRef = describedEnum<TurnStatus>(
  'TurnStatus',
  'How a turn ended, by its first terminal status.',
  {
    COMPLETED: 'It ended well, even if some steps failed.',
    FAILED: 'It ended in failure, or its last event is an error.',
    ABORTED: 'It was aborted.',
    CANCELLED: 'It was cancelled.',
    OPEN: 'No end has been recorded.',
  },
);

const TurnGapRef = describedEnum<TurnGap>('TurnGap', 'How a turn is known to lack model calls.', {
  MISSING: 'It has aggregate usage and no attempt.',
  SHORT: 'It has fewer calls of kind `main` than the runtime counted steps, or than its spans show were made.',
  UNEXPLAINED: 'Its OpenTelemetry containers report more output than its attempts.',
});

const AggregateUsageRef = builder.objectRef<AggregateUsage>('AggregateUsage').implement({
  description: "The runtime's own account of a turn.",
  fields: (t) => ({
    inputTokens: t.expose('inputTokens', {
      type: 'SafeInt',
      nullable: true,
      description: 'Input tokens. Null when not stated.',
    }),
    outputTokens: t.expose('outputTokens', {
      type: 'SafeInt',
      nullable: true,
      description: 'Output tokens. Null when not stated.',
    }),
    runtimeSteps: t.expose('runtimeSteps', {
      type: 'SafeInt',
      nullable: true,
      description: 'Tool-loop steps. Null when not stated.',
    }),
  }),
});

TurnRef.implement({
  description: 'One exchange within a run of a session; for OpenTelemetry, as a rule one trace.',
  fields: (t) => ({
    id: t.id({ description: 'Opaque, stable and unique across sessions.', resolve: turnGlobalId }),
    runId: t.exposeString('runId', { description: "The sender's id of the run." }),
    turnId: t.exposeString('turnId', { description: "The sender's id of the turn. It may repeat in another run." }),
    session: t.field({
      type: SessionRef,
      description: 'The session that it belongs to.',
      resolve: (turn) => loadSessionIn(turn.view, turn.sessionId) as Promise<SessionNode>,
    }),
    attributes: t.field({
      type: [AttributeRef],
      description: 'Every pair that any of its records carries, sorted by name and value.',
      resolve: async (turn, _args, context) => context.nodes.spendOn(await loadTurnAttributes(turn)),
    }),
    status: t.expose('status', { type: TurnStatusRef, description: 'How it ended.' }),
    startedAt: t.expose('startedAt', { type: 'DateTime', description: 'The earliest instant of any of its records.' }),
    endedAt: t.expose('endedAt', {
      type: 'DateTime',
      description: 'The latest instant of any of its records, also while it is OPEN.',
    }),
    durationMs: t.float({
      description: 'Milliseconds from start to end.',
      resolve: (turn) => toMillis(turn.endedAt - turn.startedAt),
    }),
    steps: t.field({
      type: TraceStepConnectionRef,
      description: 'By start; on a tie, model calls first.',
      args: {
        ...bulkPageArgs(t.arg, 200),
        kinds: t.arg({ type: [StepKindRef], description: 'Only steps of one of these kinds.' }),
        status: t.arg({ type: [StepStatusRef], description: 'Only steps with one of these.' }),
      },
      resolve: loadStepPage,
    }),
    agentRuns: t.field({
      type: [AgentRunRef],
      description: 'By start. A run is listed once it has ended; `steps` stays a flat list.',
      resolve: async (turn, _args, context) => context.nodes.spendOn(await loadAgentRuns(turn)),
    }),
    isCopy: t.boolean({
      description: 'Whether it repeats a turn of another session, as a branch does. A copy adds to no count.',
      resolve: async (turn) => turn.uncountedTurns > 0 && ((await loadProjection(turn))?.isCopy ?? false),
    }),
    failure: t.field({
      type: FailureRef,
      nullable: true,
      description: 'Why it did not complete. Null for COMPLETED and OPEN turns, even with failed steps.',
      resolve: (turn) => (turn.failureCode === null ? null : { turn, code: turn.failureCode }),
    }),
    totals: t.field({ type: TotalsRef, description: 'The sums over all its steps.', resolve: (turn) => turn }),
    hasGap: t.boolean({
      description:
        'Whether it is missing model calls, short of them, or has unexplained usage. If so, its totals are a floor.',
      resolve: (turn) => gapOfTurn(turn) !== null,
    }),
    gap: t.field({
      type: TurnGapRef,
      nullable: true,
      description: 'Which gap it has. Null with none.',
      resolve: gapOfTurn,
    }),
    aggregateUsage: t.expose('aggregateUsage', {
      type: AggregateUsageRef,
      nullable: true,
      description:
        'What the runtime says the turn used. Evidence for coverage; never part of a total. Null when it says nothing.',
    }),
  }),
});

builder.queryField('turn', (t) =>
  t.field({
    type: TurnRef,
    nullable: true,
    description: 'One turn. Null when there is none with this id.',
    args: { id: t.arg.id({ required: true, description: 'A `Turn.id`.' }) },
    resolve: (_root, { id }, context) => loadTurnById(context, id),
  }),
);
