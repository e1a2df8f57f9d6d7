import { callGlobalId } from '../model/ids.ts';
import { costOfAttempts, loadLogicalCall } from '../resolvers/steps.ts';
import { loadTurn, type TurnNode } from '../resolvers/turns.ts';
import { AttemptRef } from './attempt.ts';
import { builder } from './builder.ts';
import { CostRef } from './cost.ts';
import { LogicalCallRef, TraceStepRef, TurnRef } from './refs.ts';

LogicalCallRef.implement({
  description: 'One call to a model, with its retries nested in it.',
  interfaces: [TraceStepRef],
  fields: (t) => ({
    id: t.id({
      description: 'Opaque, stable and unique across sessions.',
      resolve: (call) => callGlobalId(call.attempts[0]),
    }),
    turn: t.field({
      type: TurnRef,
      description: 'The turn that made the call.',
      resolve: (call, _args, context) => loadTurn(context, call.attempts[0]) as Promise<TurnNode>,
    }),
    callKind: t.exposeString('callKind', {
      description: 'What it was for: `main`, `history_compact`, `session_title` and so on.',
    }),
    historyCompactRoute: t.string({
      nullable: true,
      description: 'How a compaction call was routed. Null when not sent.',
      resolve: (call) => call.attempts[0].details.historyCompactRoute,
    }),
    providerId: t.exposeString('providerId', { description: "The first attempt's provider." }),
    modelId: t.exposeString('modelId', { description: "The first attempt's model." }),
    connectionSlug: t.string({
      nullable: true,
      description: "The runtime's name for the connection. Null when not sent.",
      resolve: (call) => call.attempts[0].details.connectionSlug,
    }),
    stepIndex: t.exposeInt('stepIndex', { description: 'Its step in the tool loop, from 0.' }),
    attempts: t.field({
      type: [AttemptRef],
      description: 'Its physical requests, by ordinal.',
      resolve: (call, _args, context) => context.nodes.spendOn(call.attempts),
    }),
    cost: t.field({
      type: CostRef,
      description: 'What all its attempts cost.',
      resolve: (call) => costOfAttempts(call.attempts),
    }),
    costUsd: t.expose('cost', {
      type: 'Decimal',
      nullable: true,
      description: 'US dollars, summed over priced attempts. Null when none is.',
    }),
  }),
});

builder.queryField('logicalCall', (t) =>
  t.field({
    type: LogicalCallRef,
    nullable: true,
    description: 'One model call. Null when there is none with this id.',
    args: {
      id: t.arg.id({ required: true, description: "A `LogicalCall.id`, or a task event's `eventId` on ATTEMPTS." }),
    },
    resolve: (_root, { id }, context) => loadLogicalCall(context, id),
  }),
);
