import { loadChildren, loadParent, loadTotalsWithChildren } from '../resolvers/lineage.ts';
import { loadSession, loadSessionAttributes, loadSessionPage } from '../resolvers/sessions.ts';
import { loadSessionTasks } from '../resolvers/tasks.ts';
import { loadSessionTurns } from '../resolvers/turns.ts';
import type { SessionOrder } from '../store/reads/sessions.ts';
import { afterArg, FILTER_TEXT, PAGE_SIZE, pageArgs } from './arguments.ts';
import { AttributeRef, attributesField } from './attribute.ts';
import { builder } from './builder.ts';
import { CoverageRef, CoverageStateRef } from './coverage.ts';
import { describedEnum } from './enums.ts';
import { SessionConnectionRef, SessionRef, TaskTransactionRef, TurnConnectionRef } from './refs.ts';
import { attributeNameArg, meterArg } from './task-transaction.ts';
import { TotalsRef } from './totals.ts';
import { TurnStatusRef } from './turn.ts';

SessionRef.implement({
  description: 'One conversation or job of an agent.',
  fields: (t) => ({
    id: t.exposeID('id', {
      description: "The sender's own id; for OpenTelemetry the trace id until a span names a session.",
    }),
    startedAt: t.expose('startedAt', {
      type: 'DateTime',
      nullable: true,
      description: "The first turn's start. Null when the session holds only unreadable records.",
    }),
    endedAt: t.expose('endedAt', {
      type: 'DateTime',
      nullable: true,
      description: 'The last activity. Null when the session holds only unreadable records.',
    }),
    attributes: t.field({
      type: [AttributeRef],
      description: 'Every pair that any of its records carries, sorted by name and value.',
      args: {
        name: t.arg.string({ validate: FILTER_TEXT, description: 'Only the pairs of this name, as it is stored.' }),
      },
      resolve: async (session, { name }, context) => context.nodes.spendOn(await loadSessionAttributes(session, name)),
    }),
    totals: t.field({ type: TotalsRef, description: 'The sums over all its turns.', resolve: (session) => session }),
    parent: t.field({
      type: SessionRef,
      nullable: true,
      description: 'The session whose agent started this one. Null with none, or while no record names it.',
      resolve: loadParent,
    }),
    children: t.field({
      type: SessionConnectionRef,
      description: 'The sessions that its agent started, most recently active first.',
      args: pageArgs(t.arg, 20),
      resolve: loadChildren,
    }),
    totalsWithChildren: t.field({
      type: TotalsRef,
      description: 'The sums over its turns and those of every session beneath it.',
      resolve: loadTotalsWithChildren,
    }),
    coverage: t.field({
      type: CoverageRef,
      description: 'What the totals are known to lack.',
      resolve: (session) => session,
    }),
    turns: t.field({
      type: TurnConnectionRef,
      description: 'Oldest first. The first 50 when neither `first` nor `last` is set.',
      args: {
        first: t.arg.int({ validate: PAGE_SIZE, description: 'How many to return from the start, up to 1,000.' }),
        after: afterArg(t.arg),
        last: t.arg.int({ validate: PAGE_SIZE, description: 'How many to return from the end, up to 1,000.' }),
        before: t.arg.string({ description: 'End before the turn with this cursor.' }),
        status: t.arg({ type: [TurnStatusRef], description: 'Only turns with one of these.' }),
      },
      validate: [
        ({ first, last }) => typeof first !== 'number' || typeof last !== 'number',
        { path: ['last'], message: 'cannot be given together with first' },
      ],
      resolve: loadSessionTurns,
    }),
    taskTransactions: t.field({
      type: [TaskTransactionRef],
      description: 'The tasks whose `sessions` include this one, by task id. Each is whole, not just its share here.',
      args: { attributeName: attributeNameArg(t.arg), meter: meterArg(t.arg) },
      resolve: (session, args) => loadSessionTasks(session, args.attributeName, args.meter),
    }),
  }),
});

const SessionOrderRef = describedEnum<SessionOrder>('SessionOrder', 'All descending.', {
  LAST_ACTIVITY: 'Most recently active first.',
  STARTED_AT: 'Most recently started first.',
  COST: 'Highest known cost first. Sessions with no price come last.',
});

const SessionFilterInput = builder.inputType('SessionFilter', {
  description: 'A session must meet every condition that is set.',
  fields: (t) => ({
    from: t.field({ type: 'DateTime', description: 'Last activity at or after this instant.' }),
    to: t.field({ type: 'DateTime', description: 'Last activity before this instant.' }),
    activeFrom: t.field({
      type: 'DateTime',
      description: 'With `activeTo`: a turn ran at some time from this instant on.',
    }),
    activeTo: t.field({
      type: 'DateTime',
      description: 'With `activeFrom`: a turn ran at some time before this instant.',
    }),
    hasFailedTurn: t.boolean({ description: 'Whether any turn is FAILED.' }),
    coverage: t.field({ type: [CoverageStateRef], description: 'Coverage is one of these.' }),
    hasUnknownCost: t.boolean({ description: 'Whether any call succeeded without a price.' }),
    minCostUsd: t.field({
      type: 'Decimal',
      description: 'Known cost of at least so many US dollars. No price never matches.',
    }),
    modelId: t.string({ validate: FILTER_TEXT, description: 'Some attempt used this model.' }),
    attributes: attributesField(t),
  }),
});

builder.queryFields((t) => ({
  session: t.field({
    type: SessionRef,
    nullable: true,
    description: 'One session. Null when no record names it.',
    args: { id: t.arg.id({ required: true, description: "The session's id." }) },
    resolve: (_root, { id }, context) => loadSession(context, id),
  }),
  sessions: t.field({
    type: SessionConnectionRef,
    description: 'The matching sessions.',
    args: {
      ...pageArgs(t.arg, 20),
      filter: t.arg({ type: SessionFilterInput, description: 'Which sessions.' }),
      orderBy: t.arg({
        type: SessionOrderRef,
        required: true,
        defaultValue: 'LAST_ACTIVITY',
        description: 'In which order.',
      }),
    },
    resolve: (_root, args, context) => loadSessionPage(context, args.filter ?? {}, args.orderBy, args),
  }),
}));

builder.subscriptionField('sessionChanged', (t) =>
  t.field({
    type: SessionRef,
    nullable: true,
    description: 'The session now, and again whenever it changes. Null while it does not exist.',
    args: { id: t.arg.id({ required: true, description: "The session's id." }) },
    subscribe: (_root, { id }, context) => context.watchSession(id),
    resolve: (_change, { id }, context) => loadSession(context, id),
  }),
);
