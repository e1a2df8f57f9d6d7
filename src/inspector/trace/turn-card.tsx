import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { requests } from '../../display/cost.js';
import { COPY_NOTE } from '../../display/step-rows.js';
import { counted, duration } from '../../display/units.js';
import { useQuery } from '../api/use-query.js';
import { TurnDocument } from '../documents.generated.js';
import { CostFigure } from '../parts/figures.js';
import { Await } from '../parts/layout.js';
import { Status, Time } from '../parts/values.js';
import { useNear } from '../parts/windowed.js';
import { FailureLine, turnHref } from './turn-facts.js';
import { ROW_HEIGHT, Waterfall } from './waterfall.js';

const STEPS_IN_CARD = 100;
const FRAME_HEIGHT = 88;

export interface TurnStub {
  id: string;
  totals: { attempts: number; toolCalls: number };
}

export const guessHeight = ({ totals }: TurnStub): number =>
  FRAME_HEIGHT + ROW_HEIGHT * Math.min(totals.attempts + totals.toolCalls, STEPS_IN_CARD);

/** One turn of a session. Its steps are asked for only while it is near the viewport. */
export function TurnCard({ stub }: { stub: TurnStub }): VNode {
  const slot = useRef<HTMLDivElement>(null);
  const paused = !useNear(slot);
  const loaded = useQuery(TurnDocument, { id: stub.id, first: STEPS_IN_CARD }, { paused });
  return (
    <div ref={slot} class="turn-slot" style={{ height: loaded.data || loaded.error ? '' : `${guessHeight(stub)}px` }}>
      <Await from={loaded}>
        {({ turn }) =>
          turn && (
            <article class="card turn" aria-label={turn.turnId}>
              <header>
                <h3>
                  <a href={turnHref(turn.id)}>{turn.turnId}</a>
                </h3>
                <Status status={turn.status} />
                <span class="muted when">
                  <Time at={turn.startedAt} />
                </span>
                <span class="numeric muted">{duration(turn.durationMs)}</span>
                <b class="numeric cost">
                  {turn.isCopy && turn.totals.cost.certainty === 'NONE' ? (
                    COPY_NOTE
                  ) : (
                    <CostFigure cost={turn.totals.cost} summed={requests(turn.totals.attempts)} />
                  )}
                </b>
              </header>
              <FailureLine turn={turn} />
              <Waterfall turn={turn} steps={turn.steps.nodes} />
              {turn.steps.pageInfo.hasNextPage && (
                <a class="more" href={turnHref(turn.id)}>
                  See all {counted(turn.steps.totalCount, 'step')}
                </a>
              )}
            </article>
          )
        }
      </Await>
    </div>
  );
}
