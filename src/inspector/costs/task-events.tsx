import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { costNote, requests } from '../../display/cost.js';
import { roundedDollars } from '../../display/rounding.js';
import { duration } from '../../display/units.js';
import { useQuery } from '../api/use-query.js';
import { CostText } from '../parts/figures.js';
import { Await } from '../parts/layout.js';
import { Facts, Status, Time } from '../parts/values.js';
import { Windowed } from '../parts/windowed.js';
import { meteredFacts, StepDetails } from '../trace/details.js';
import { turnHref } from '../trace/turn-facts.js';
import {
  CallDocument,
  CallModelsDocument,
  type Meter,
  ReceiptDocument,
  type TaskQuery,
} from './documents.generated.js';

type TaskEvent = NonNullable<TaskQuery['taskTransaction']>['events']['nodes'][number];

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

/** An event is only a pointer, so one that is opened looks up what it points to. */
export const TaskEvents = ({ events, meter }: { events: TaskEvent[]; meter: Meter }): VNode => (
  <div class="card">
    <Windowed items={events} batch={10} heightOf={() => EVENT_HEIGHT}>
      {(event) => <EventLine key={event.eventId} event={event} meter={meter} />}
    </Windowed>
  </div>
);
