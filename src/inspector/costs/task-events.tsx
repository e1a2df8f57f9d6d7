import type { ComponentChildren, VNode } from 'preact';
import { duration } from '../../display/units.js';
import { useQuery } from '../api/use-query.js';
import { CostText } from '../parts/figures.js';
import { Await } from '../parts/layout.js';
import { Facts, Status, Time } from '../parts/values.js';
import { Windowed } from '../parts/windowed.js';
import { meteredFacts, StepDetails } from '../trace/details.js';
import { turnHref } from '../trace/turn-facts.js';
import { CallDocument, type Meter, ReceiptDocument, type TaskQuery } from './documents.generated.js';

type TaskEvent = NonNullable<TaskQuery['taskTransaction']>['events']['nodes'][number];

const EVENT_HEIGHT = 39;

function EventLine(props: { event: TaskEvent; at?: string; model?: string; children: ComponentChildren }): VNode {
  return (
    <details class="event">
      <summary>
        <bdi class="name">{props.model ?? '…'}</bdi>
        <span class="muted when">{props.at && <Time at={props.at} />}</span>
        <Status status={props.event.status} />
        <span class="numeric cost">
          <CostText cost={props.event.cost} />
        </span>
      </summary>
      <div class="details">{props.children}</div>
    </details>
  );
}

function ReceiptEvent({ event }: { event: TaskEvent }): VNode {
  const loaded = useQuery(ReceiptDocument, { id: event.eventId });
  const receipt = loaded.data?.inferenceReceipt;
  return (
    <EventLine event={event} at={receipt?.timestamp} model={receipt?.modelId}>
      <Await from={loaded}>
        {() =>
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
    </EventLine>
  );
}

function CallEvent({ event }: { event: TaskEvent }): VNode {
  const loaded = useQuery(CallDocument, { id: event.eventId });
  const call = loaded.data?.logicalCall;
  return (
    <EventLine event={event} at={call?.startedAt} model={call?.modelId}>
      <Await from={loaded}>
        {() =>
          call && (
            <>
              <StepDetails step={call} />
              <a href={turnHref(call.turn.id, call)}>
                See it in <bdi>{call.turn.turnId}</bdi> of <bdi>{call.turn.session.id}</bdi>
              </a>
            </>
          )
        }
      </Await>
    </EventLine>
  );
}

/** An event is only a pointer, so each one in view looks up what it points to. */
export function TaskEvents({ events, meter }: { events: TaskEvent[]; meter: Meter }): VNode {
  const Event = meter === 'RECEIPTS' ? ReceiptEvent : CallEvent;
  return (
    <div class="card">
      <Windowed items={events} batch={10} heightOf={() => EVENT_HEIGHT}>
        {(event) => <Event key={event.eventId} event={event} />}
      </Windowed>
    </div>
  );
}
