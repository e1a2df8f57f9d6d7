import { cleanValue } from '../model/attributes.ts';
import { groupBy, unique } from '../model/collections.ts';
import { type Cost, describeCost } from '../model/cost.ts';
import { decodeId, encodeId } from '../model/ids.ts';
import type { Meter } from '../model/records.ts';
import { cleanText, compareCodePoints } from '../model/text.ts';
import type { TurnStatus } from '../projection/failure.ts';
import {
  fullerMeter,
  type TaskKey,
  type TaskTotals,
  totalsOfTask,
  transactionIdOf,
} from '../projection/transaction.ts';
import type { Maybe } from '../store/conditions.ts';
import type { ProjectDb } from '../store/project-db.ts';
import {
  countSessionsOfTasks,
  findTaskCoverage,
  findTaskEventIds,
  findTaskOutcomes,
  findTaskRanges,
  findTasksNamedByReceipts,
  type ListedEvent,
  listSessionsOfTasks,
  listTaskEvents,
  type TaskCoverage,
  tallyTasks,
} from '../store/reads/tasks.ts';
import { viewOfTask } from './caught-up.ts';
import type { Context, InView, View } from './context.ts';
import { type Cursors, type Page, type PageArgs, pageOf, windowOf } from './paging.ts';
import { loadSessionAttributes, type SessionNode, sessionCursors } from './sessions.ts';

export type TaskNode = InView<TaskTotals>;

function loadForTask<Value>(
  task: InView<TaskKey>,
  name: string,
  batch: (db: ProjectDb, tasks: readonly TaskKey[]) => Promise<Value[]>,
): Promise<Value> {
  const mapKey = (key: TaskKey): string => `${key.attributeName}\0${key.taskId}`;
  return task.view.loader(name, (tasks: readonly TaskKey[]) => batch(task.view.db, tasks), mapKey).load(task);
}

const viewOf = (context: Context, { attributeName, taskId }: TaskKey): Promise<View> =>
  viewOfTask(context, { name: attributeName, value: taskId });

export async function loadTask(context: Context, given: TaskKey, meter: Maybe<Meter>): Promise<TaskNode | null> {
  const key = { taskId: cleanValue(given.taskId), attributeName: cleanText(given.attributeName) };
  if (!meter) {
    return fullerMeter(
      ...(await Promise.all([loadTask(context, key, 'RECEIPTS'), loadTask(context, key, 'ATTEMPTS')])),
    );
  }
  // A receipt is never pending.
  const view = await (meter === 'RECEIPTS' ? context.stored() : viewOf(context, key));
  const tally = await loadForTask({ ...key, view }, `tally ${meter}`, (db, tasks) => {
    context.rows.spend(tasks.length);
    return tallyTasks(db, meter, tasks);
  });
  return tally && view.hold(totalsOfTask(key, meter, tally));
}

export const taskGlobalId = (task: TaskTotals): string =>
  encodeId('task', [task.meter, task.attributeName, task.taskId]);

export async function loadTaskById(context: Context, id: string): Promise<TaskNode | null> {
  const [meter, attributeName = '', taskId = ''] = decodeId('task', id, 3) ?? [];
  return meter === 'RECEIPTS' || meter === 'ATTEMPTS' ? loadTask(context, { taskId, attributeName }, meter) : null;
}

export async function loadTaskCost(task: TaskNode): Promise<Cost> {
  const range = await loadForTask(task, `range ${task.meter}`, (db, tasks) => findTaskRanges(db, task.meter, tasks));
  return describeCost(range, task.eventCount);
}

export function loadTransactionId(task: TaskNode): Promise<string> {
  return loadForTask(task, `transaction id ${task.meter}`, async (db, tasks) => {
    const eventIds = await findTaskEventIds(db, task.meter, tasks);
    return tasks.map(({ taskId }, index) => transactionIdOf(taskId, eventIds[index] ?? []));
  });
}

export async function loadTaskCoverage(task: TaskNode): Promise<TaskCoverage | null> {
  return task.meter === 'RECEIPTS' ? null : loadForTask(task, 'task coverage', findTaskCoverage);
}

export async function loadTaskOutcome(context: Context, key: TaskKey): Promise<TurnStatus | null> {
  return loadForTask({ ...key, view: await viewOf(context, key) }, 'task outcome', findTaskOutcomes);
}

const spendOnAll = <Row>({ context }: View, lists: Row[][]): Row[][] => lists.map((rows) => context.rows.spendOn(rows));

export async function loadTaskEvents(task: TaskNode, args: PageArgs): Promise<Page<ListedEvent>> {
  const { meter, view } = task;
  const cursors: Cursors<ListedEvent> = {
    list: `events-${meter.toLowerCase()}`,
    parts: meter === 'RECEIPTS' ? ['int8', 'text'] : ['int8', 'text', 'text', 'text', 'text'],
    positionOf: (event) => event.position,
  };
  const window = windowOf(cursors, args);
  const rows = await loadForTask(task, `events ${meter} ${JSON.stringify(args)}`, async (db, tasks) =>
    spendOnAll(view, await listTaskEvents(db, meter, tasks, window, view.context.rows.ceiling)),
  );
  return pageOf(cursors, rows, window, () => task.eventCount);
}

export async function loadTaskSessions(context: Context, key: TaskKey, args: PageArgs): Promise<Page<SessionNode>> {
  const cursors = sessionCursors('LAST_ACTIVITY');
  const window = windowOf(cursors, args);
  const view = await viewOf(context, key);
  const task = { ...key, view };
  const rows = await loadForTask(task, `task sessions ${JSON.stringify(args)}`, async (db, tasks) =>
    spendOnAll(view, await listSessionsOfTasks(db, tasks, window, context.rows.ceiling)),
  );
  return pageOf(cursors, rows.map(view.hold), window, () =>
    loadForTask(task, 'task session count', countSessionsOfTasks),
  );
}

export async function loadSessionTasks(session: SessionNode, name: string, meter: Maybe<Meter>): Promise<TaskNode[]> {
  const { view } = session;
  const { context } = view;
  const attributeName = cleanText(name);
  const named = async (ids: readonly string[]): Promise<string[][]> => {
    const rows = await findTasksNamedByReceipts((await context.stored()).db, ids, attributeName, context.rows.ceiling);
    const found = groupBy(context.rows.spendOn(rows), (row) => row.sessionId);
    return ids.map((id) => (found.get(id) ?? []).map((row) => row.taskId));
  };
  const [carried, byReceipts] = await Promise.all([
    loadSessionAttributes(session, attributeName),
    context.loader(`tasks named by receipts ${attributeName}`, named).load(session.id),
  ]);
  const taskIds = unique([...carried.map((attribute) => attribute.value), ...byReceipts]).sort(compareCodePoints);
  const tasks = await Promise.all(
    context.nodes.spendOn(taskIds).map((taskId) => loadTask(context, { taskId, attributeName }, meter)),
  );
  return tasks.filter((task) => task !== null);
}
