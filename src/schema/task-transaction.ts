import type { ArgBuilder, ArgumentRef } from '@pothos/core';
import { describeCost } from '../model/cost.ts';
import type { EconomicStatus, Meter } from '../model/records.ts';
import {
  loadTask,
  loadTaskCost,
  loadTaskCoverage,
  loadTaskEvents,
  loadTaskOutcome,
  loadTaskSessions,
  loadTransactionId,
  taskGlobalId,
} from '../resolvers/tasks.ts';
import type { ListedEvent } from '../store/reads/tasks.ts';
import { bulkPageArgs, pageArgs } from './arguments.ts';
import { builder, type SchemaTypes } from './builder.ts';
import { connectionOf } from './connection.ts';
import { CostRef } from './cost.ts';
import { describedEnum } from './enums.ts';
import { SessionConnectionRef, TaskTransactionRef } from './refs.ts';
import { TurnStatusRef } from './turn.ts';

export const MeterRef = describedEnum<Meter>(
  'Meter',
  'The two meters. They may both have seen one request, so they are never added together.',
  {
    RECEIPTS: "A gateway's receipts.",
    ATTEMPTS: 'The model call attempts of sessions, those from OpenTelemetry included.',
  },
);

export const EconomicStatusRef = describedEnum<EconomicStatus>(
  'EconomicStatus',
  'How an event, or all the events of a task, ended.',
  {
    SUCCESS: 'It, or every one, succeeded.',
    PARTIAL: 'It was cut off, or the events ended in different ways.',
    ERROR: 'It, or every one, failed.',
  },
);

const EventTypeRef = describedEnum('EconomicEventType', 'What money was spent on.', {
  INFERENCE: 'A request to a model.',
});

const EventRef = builder.objectRef<ListedEvent>('EconomicEventRef').implement({
  description: 'A pointer to an event, never a copy.',
  fields: (t) => ({
    eventType: t.field({
      type: EventTypeRef,
      description: 'What the money was spent on.',
      resolve: () => 'INFERENCE' as const,
    }),
    eventId: t.exposeID('eventId', { description: 'The id of an InferenceReceipt or of a LogicalCall.' }),
    startedAt: t.expose('startedAt', { type: 'DateTime', description: "When a call began, or a receipt's timestamp." }),
    modelId: t.exposeString('modelId', { description: 'The model of its first request.' }),
    cost: t.field({ type: CostRef, description: 'What it cost.', resolve: (event) => describeCost(event, 1) }),
    costUsd: t.expose('cost', {
      type: 'Decimal',
      nullable: true,
      description: 'US dollars. Null when it has no price.',
    }),
    status: t.expose('status', {
      type: EconomicStatusRef,
      description: 'How it ended. A call that succeeded on a retry is a SUCCESS.',
    }),
  }),
});

const EventConnectionRef = connectionOf<ListedEvent>('EconomicEventRef', EventRef, 'events');

TaskTransactionRef.implement({
  description: 'What one task cost: the events of one meter that carry its attribute.',
  fields: (t) => ({
    id: t.id({ description: 'Opaque and stable: the task, the attribute and the meter.', resolve: taskGlobalId }),
    transactionId: t.string({
      description: 'A digest of the task id and its event ids. Changes when an event joins.',
      resolve: loadTransactionId,
    }),
    taskId: t.exposeString('taskId', { description: "The attribute's value." }),
    attributeName: t.exposeString('attributeName', { description: 'The attribute that names the task.' }),
    meter: t.expose('meter', { type: MeterRef, description: 'Whose events these are.' }),
    status: t.expose('status', { type: EconomicStatusRef, description: 'How its events ended.' }),
    outcome: t.field({
      type: TurnStatusRef,
      nullable: true,
      description:
        "The status of the task's last turn. `status` speaks of its requests alone. Null when no turn carries it.",
      resolve: (task, _args, context) => loadTaskOutcome(context, task),
    }),
    cost: t.field({ type: CostRef, description: 'What it cost, with its gaps.', resolve: loadTaskCost }),
    knownTotalCostUsd: t.expose('knownTotalCost', {
      type: 'Decimal',
      description:
        'US dollars, summed over priced events. 0 when none is priced, so read it with unknownCostEventCount.',
    }),
    costUsd: t.expose('cost', {
      type: 'Decimal',
      nullable: true,
      description: 'As knownTotalCostUsd, but null when no event is priced.',
    }),
    unknownCostEventCount: t.exposeInt('unknownCostEventCount', {
      description: 'Requests of its events that succeeded without a price.',
    }),
    turnsWithGaps: t.int({
      nullable: true,
      description:
        'Turns that carry the attribute and whose coverage has a gap: spend that it cannot show. Null on RECEIPTS.',
      resolve: async (task) => (await loadTaskCoverage(task))?.turnsWithGaps,
    }),
    unreadableRecords: t.int({
      nullable: true,
      description:
        'Unreadable records of the sessions that carry the attribute, any of which may be its own. Null on RECEIPTS.',
      resolve: async (task) => (await loadTaskCoverage(task))?.unreadableRecords,
    }),
    startedAt: t.expose('startedAt', { type: 'DateTime', description: 'The earliest instant of any event.' }),
    endedAt: t.expose('endedAt', { type: 'DateTime', description: 'The latest instant of any event.' }),
    events: t.field({
      type: EventConnectionRef,
      description: 'By time, then id.',
      args: bulkPageArgs(t.arg, 200),
      resolve: loadTaskEvents,
    }),
    sessions: t.field({
      type: SessionConnectionRef,
      description:
        "Those that carry the attribute or that the task's receipts name in `session_id`, most recently active first.",
      args: pageArgs(t.arg, 20),
      resolve: (task, args, context) => loadTaskSessions(context, task, args),
    }),
    otherMeter: t.field({
      type: TaskTransactionRef,
      nullable: true,
      description: 'The same task as the other meter saw it. Null when that one holds nothing of it.',
      resolve: (task, _args, context) => loadTask(context, task, task.meter === 'RECEIPTS' ? 'ATTEMPTS' : 'RECEIPTS'),
    }),
  }),
});

export const attributeNameArg = (arg: ArgBuilder<SchemaTypes>): ArgumentRef<SchemaTypes, string> =>
  arg.string({ required: true, defaultValue: 'task_id', description: 'The attribute that names tasks.' });

export const meterArg = (arg: ArgBuilder<SchemaTypes>): ArgumentRef<SchemaTypes, Meter | null | undefined> =>
  arg({ type: MeterRef, description: 'Without it: the meter that saw more events, receipts on a tie.' });

builder.queryField('taskTransaction', (t) =>
  t.field({
    type: TaskTransactionRef,
    nullable: true,
    description: 'What a task cost. Null when nothing carries the attribute: a typo is not a task that cost nothing.',
    args: {
      taskId: t.arg.string({ required: true, description: "The attribute's value." }),
      attributeName: attributeNameArg(t.arg),
      meter: meterArg(t.arg),
    },
    resolve: (_root, args, context) => loadTask(context, args, args.meter),
  }),
);
