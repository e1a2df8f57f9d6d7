import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { costNote, requests } from '../../display/cost.ts';
import { roundedDollars } from '../../display/rounding.ts';
import { count, duration } from '../../display/units.ts';
import { usePages, useQuery } from '../api/use-query.ts';
import { CostText } from '../parts/figures.tsx';
import { Await, Section } from '../parts/layout.tsx';
import { Facts, Status, Time } from '../parts/values.tsx';
import { More, Windowed } from '../parts/windowed.tsx';
import { meteredFacts, StepDetails } from '../trace/details.tsx';
import { turnHref } from '../trace/turn-facts.tsx';
import {
  CallDocument,
  CallModelsDocument,
  type EventsFragment,
  type Meter,
  ReceiptDocument,
  TaskEventsDocument,
  type TaskEventsQueryVariables,
} from './documents.generated.ts';

type TaskEvent = EventsFragment['nodes'][number];

const EVENT_HEIGHT = 39;

function ReceiptDetails({ id }: { id: string }): VNode {
  return (
    <Await from={useQuery(ReceiptDocument, { id })}>
      {({ inferenceReceipt: receipt }) =>
        receipt && (
          <Facts
            of={{
              ...meteredFacts(receipt),
              Duration: duration(receipt.latencyMs),
              Route: receipt.route,
              Retries: receipt.retryCount,
              'Receipt id': receipt.id,
              'Request id': receipt.requestId,
            }}
          />
        )
      }
    </Await>
  );
}

function CallDetails({ id }: { id: string }): VNode {
  return (
    <Await from={useQuery(CallDocument, { id })}>
      {({ logicalCall: call }) =>
        call ? (
          <>
            <StepDetails step={call} />
            <a href={turnHref(call.turn.id, call)}>
              See it in <bdi>{call.turn.turnId}</bdi> of <bdi>{call.turn.session.id}</bdi>
            </a>
          </>
        ) : (
          <span class="muted">Its session is not shown to this token.</span>
        )
      }
    </Await>
  );
}

/** An event names only its first model, which need not be the one that lacks the price. */
function ModelsTried({ event }: { event: TaskEvent }): ComponentChildren {
  const attempts = useQuery(CallModelsDocument, { id: event.eventId }).data?.logicalCall?.attempts ?? [event];
  return [...new Set(attempts.map(({ modelId }) => modelId))].join(' → ');
}

/** An event is only a pointer, so one that is opened looks up what it points to. */
function EventLine({ event, meter }: { event: TaskEvent; meter: Meter }): VNode {
  const [isOpen, setOpen] = useState(false);
  const Details = meter === 'RECEIPTS' ? ReceiptDetails : CallDetails;
  const mayHaveFallenBack = meter === 'ATTEMPTS' && event.cost.reasons.includes('NO_PRICE');
  const note = costNote(event.cost, requests(1), roundedDollars);
  return (
    <details class="event" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        <bdi class="name">{mayHaveFallenBack ? <ModelsTried event={event} /> : event.modelId}</bdi>
        {note && <span class="cost-note">{note}</span>}
        <span class="muted when">
          <Time at={event.startedAt} />
        </span>
        <Status status={event.status} />
        <span class="numeric cost">
          <CostText cost={event.cost} />
        </span>
      </summary>
      <div class="details">{isOpen && <Details id={event.eventId} />}</div>
    </details>
  );
}

/** The first events come with the task's figures. A longer list is read apart, so that no page sums the task again. */
export function TaskEvents({ first, of: task }: { first: EventsFragment; of: TaskEventsQueryVariables }): VNode {
  const isLong = first.pageInfo.hasNextPage;
  const list = usePages(TaskEventsDocument, task, (result) => result.taskTransaction?.events, { paused: !isLong });
  return (
    <Section title="Events" tools={<span class="tally">{count(first.totalCount)}</span>}>
      <div class="card">
        <Windowed items={(isLong && list.data?.items) || first.nodes} batch={10} heightOf={() => EVENT_HEIGHT}>
          {(event) => <EventLine key={event.eventId} event={event} meter={task.meter} />}
        </Windowed>
      </div>
      {isLong && <More of={list} />}
    </Section>
  );
}
