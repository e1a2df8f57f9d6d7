import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useQuery } from '../api/use-query.ts';
import { CostWithNote } from '../parts/figures.tsx';
import { Await, Empty, Heading, Stat, Stats } from '../parts/layout.tsx';
import { Period, Status } from '../parts/values.tsx';
import { amended, href, type ViewProps } from '../route.ts';
import { attributeParam, rangeOf } from '../scope.ts';
import { type Meter, type TaskCostFragment, TaskDocument } from './documents.generated.ts';
import { TaskEvents } from './task-events.tsx';
import { TaskSessions } from './task-sessions.tsx';
import { METERS } from './usage.tsx';

const FIRST_SESSIONS = 20;
const MOST_SESSIONS = 1000;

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

export function TaskView({ route }: ViewProps): VNode {
  const { id = '', name = 'task_id', meter } = route.params;
  const [sessions, setSessions] = useState(FIRST_SESSIONS);
  const variables = { id, name, meter: meter as Meter | undefined, sessions };
  const loaded = useQuery(TaskDocument, variables, { keepPrevious: true });
  const moreSessions = (): void => setSessions(Math.min(sessions * 4, MOST_SESSIONS));
  const back = { meter, ...rangeOf(route.params) };
  const above = (
    <>
      <a href={href('costs', back)}>Costs</a> /{' '}
      <a href={href('costs', { ...back, by: attributeParam(name) })}>{name}</a>
    </>
  );
  return (
    <>
      <Heading above={above} title={id} link={loaded.link} />
      <Await from={loaded}>
        {({ taskTransaction: task, ...shares }) =>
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
                    <span class="muted none">no record of this task</span>
                  </Stat>
                )}
                <Stat label="How its events ended">
                  <Status status={task.status} />
                </Stat>
                {task.outcome && (
                  <Stat label="Its last turn">
                    <Status status={task.outcome} />
                  </Stat>
                )}
              </Stats>
              <p class="muted footnote">
                These figures cover all time. Both meters may have seen the same request, so they are never added
                together.{' '}
                <a
                  href={href('costs', {
                    meter: task.meter,
                    ...rangeOf(route.params, 'all'),
                    [attributeParam(name)]: id,
                  })}
                >
                  See its costs by day
                </a>
              </p>
              <TaskSessions
                sessions={task.sessions}
                shares={shares[task.meter]}
                more={sessions < MOST_SESSIONS ? moreSessions : undefined}
              />
              <TaskEvents first={task.events} of={{ id, name, meter: task.meter }} />
            </>
          ) : (
            <Empty>No recorded request carries this {name}, so its cost is unknown.</Empty>
          )
        }
      </Await>
    </>
  );
}
