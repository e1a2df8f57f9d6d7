import { CommandFailure } from '../../app/errors.ts';
import { type Flags, isOn, setting, textSetting } from '../../app/setting.ts';
import { costNote, costText, costWithNote } from '../../display/cost.ts';
import { printable } from '../../display/printable.ts';
import { counted, words } from '../../display/units.ts';
import type { Query } from '../backend/backend.ts';
import { moment } from '../output/moment.ts';
import { type Column, table } from '../output/table.ts';
import { printJson, printLines } from '../output/terminal.ts';
import {
  MoreTaskEventsDocument,
  TaskDocument,
  type TaskQuery,
  type TaskQueryVariables,
} from './documents.generated.ts';
import { IN_BULK, readPages, readUntilConsistent } from './pages.ts';
import { otherAttributeNames, withRecords } from './receipts-file.ts';
import { meter } from './values.ts';

type Task = NonNullable<TaskQuery['taskTransaction']>;

const NOUNS = { RECEIPTS: 'receipt', ATTEMPTS: 'model call' };

async function loadTask(query: Query, wanted: TaskQueryVariables): Promise<Task | null> {
  const task = (await query(TaskDocument, wanted)).taskTransaction;
  if (!task?.events.pageInfo.hasNextPage) return task;
  const key = { ...wanted, meter: task.meter };
  const middle = await readPages(
    async (page) => (await query(MoreTaskEventsDocument, { ...key, ...page })).taskTransaction?.events,
    { size: IN_BULK, after: task.events.pageInfo.endCursor },
  );
  // The totals come with the last events, so that they agree even while the task grows.
  const latest = (await query(TaskDocument, { ...key, after: middle.endCursor })).taskTransaction;
  if (latest) latest.events.nodes = [...task.events.nodes, ...middle.nodes, ...latest.events.nodes];
  return latest;
}

/** Inferrail's keys, and then ours. */
const taskJson = (task: Task): object => ({
  transaction_id: task.transactionId,
  task_id: task.taskId,
  events: task.events.nodes.map((event) => ({
    event_type: words(event.eventType),
    event_id: event.eventId,
    cost_usd: event.costUsd,
    status: words(event.status),
    started_at: event.startedAt,
    model: event.modelId,
  })),
  known_total_cost_usd: task.knownTotalCostUsd,
  unknown_cost_event_count: task.unknownCostEventCount,
  status: words(task.status),
  started_at: task.startedAt,
  ended_at: task.endedAt,
  cost: task.cost,
  outcome: task.outcome && words(task.outcome),
});

// The id comes last: it can be wider than a terminal, and must stay whole to be looked up.
const COLUMNS: Column<Task['events']['nodes'][number]>[] = [
  { title: 'TIME (UTC)', cell: (event) => moment(event.startedAt) },
  { title: 'EVENT TYPE', cell: (event) => words(event.eventType) },
  { title: 'MODEL', fitsAll: true, cell: (event) => event.modelId },
  { title: 'STATUS', cell: (event) => words(event.status) },
  { title: 'COST', cell: (event) => costText(event.cost) },
  { title: 'COST NOTE', isOptional: true, fitsAll: true, cell: (event) => costNote(event.cost) },
  { title: 'EVENT ID', cell: (event) => event.eventId },
];

function taskLines({ events, otherMeter: other, ...task }: Task): string[] {
  return [
    `Task:        ${printable(task.taskId)}`,
    `Transaction: ${task.transactionId}`,
    `Status:      ${words(task.status)}`,
    ...(task.outcome ? [`Outcome:     ${words(task.outcome)} (its last turn)`] : []),
    `Meter:       ${words(task.meter)}`,
    '',
    ...table(COLUMNS, events.nodes),
    '',
    `Cost:    ${costWithNote(task.cost, { count: events.totalCount, noun: 'event' })}`,
    `Started: ${task.startedAt}`,
    `Ended:   ${task.endedAt}`,
    ...(other
      ? [
          '',
          `The other meter saw ${counted(other.events.totalCount, NOUNS[other.meter])}: --meter ${words(other.meter)}`,
        ]
      : []),
  ];
}

export async function transaction(flags: Flags, taskId: string): Promise<void> {
  const asJson = isOn(flags, 'json');
  const attributeName = textSetting(flags, 'attributeName') ?? 'task_id';
  const wanted = { taskId, attributeName, meter: setting(flags, 'meter', meter) };
  const task = await withRecords(flags, async (query) => {
    const found = await readUntilConsistent(
      () => loadTask(query, wanted),
      (read) => read?.events.totalCount === read?.events.nodes.length,
    );
    if (found) return found;
    const records = wanted.meter ? NOUNS[wanted.meter] : 'receipt or model call';
    const hint = await otherAttributeNames(query, attributeName);
    throw new CommandFailure(
      `No transaction found: no ${records} has the attribute ${attributeName}=${taskId}.${hint}`,
    );
  });
  return asJson ? printJson(taskJson(task)) : printLines(taskLines(task));
}
