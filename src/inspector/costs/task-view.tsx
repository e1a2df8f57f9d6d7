import type { VNode } from 'preact';
import { count } from '../../display/units.js';
import { usePages } from '../api/use-query.js';
import { CostWithNote } from '../parts/figures.js';
import { Await, Empty, Heading, Section, Stat, Stats } from '../parts/layout.js';
import { Table } from '../parts/table.js';
import { Period, Status } from '../parts/values.js';
import { More } from '../parts/windowed.js';
import { amended, href, type ViewProps } from '../route.js';
import { attributeParam } from '../scope.js';
import { SESSION_COLUMNS } from '../views/sessions.js';
import {
  type Meter,
  type TaskCostFragment,
  TaskDocument,
  type TaskQueryVariables,
  TaskSessionsDocument,
} from './documents.generated.js';
import { TaskEvents } from './task-events.js';
import { METERS } from './usage.js';

function MeterFigure({
  task,
  link,
}: {
  task: TaskCostFragment & { events: { totalCount: number } };
  link?: string;
}): VNode {
  return (
    <Stat label={METERS[task.meter]} note={link ? <a href={link}>See this meter's events</a> : 'Its events are below.'}>
      <CostWithNote cost={task.cost} summed={{ count: task.events.totalCount, noun: 'event' }} />
    </Stat>
  );
}

function TaskSessions({ task }: { task: TaskQueryVariables }): VNode {
  const list = usePages(TaskSessionsDocument, task, (result) => result.taskTransaction?.sessions);
  return (
    <Section title="Sessions" tools={list.data && <span class="tally">{count(list.data.totalCount)}</span>}>
      <Await from={list}>
        {({ items }) =>
          items.length > 0 ? (
            <Table rows={items} columns={SESSION_COLUMNS} />
          ) : (
            <Empty>No session is tied to this task.</Empty>
          )
        }
      </Await>
      <More of={list} onScroll={false} />
    </Section>
  );
}

export function TaskView({ route }: ViewProps): VNode {
  const { id = '', name = 'task_id', meter } = route.params;
  const variables = { id, name, meter: meter as Meter | undefined };
  const list = usePages(TaskDocument, variables, (result) => result.taskTransaction?.events);
  const above = (
    <>
      <a href={href('costs')}>Costs</a> / <a href={href('costs', { meter, by: attributeParam(name) })}>{name}</a>
    </>
  );
  return (
    <>
      <Heading above={above} title={id} link={list.link} />
      <Await from={list}>
        {({ head: { taskTransaction: task }, items, totalCount }) =>
          task ? (
            <>
              <p class="about">
                <Period from={task.startedAt} to={task.endedAt} />
              </p>
              <Stats>
                <MeterFigure task={task} />
                {task.otherMeter ? (
                  <MeterFigure task={task.otherMeter} link={amended(route, { meter: task.otherMeter.meter })} />
                ) : (
                  <Stat label="The other meter">
                    <span class="muted none">holds nothing of it</span>
                  </Stat>
                )}
                <Stat label="How its events ended">
                  <Status status={task.status} />
                </Stat>
              </Stats>
              <p class="muted footnote">
                These figures cover all time. Both meters may have seen the same request, so they are never added
                together.
              </p>
              <TaskSessions task={variables} />
              <Section title="Events" tools={<span class="tally">{count(totalCount)}</span>}>
                <TaskEvents events={items} meter={task.meter} />
              </Section>
            </>
          ) : (
            <Empty>No recorded request carries this {name}, so its cost is unknown.</Empty>
          )
        }
      </Await>
      <More of={list} />
    </>
  );
}
