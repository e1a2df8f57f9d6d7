import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { requests } from '../../display/cost.ts';
import { counted, duration } from '../../display/units.ts';
import { useQuery, useRefreshOn } from '../api/use-query.ts';
import { type TurnHeadFragment, TurnStepsDocument } from '../documents.generated.ts';
import { CostFigure } from '../parts/figures.tsx';
import { Await } from '../parts/layout.tsx';
import { Status, Time } from '../parts/values.tsx';
import { useNear } from '../parts/windowed.tsx';
import { FailureBanner } from './failure.tsx';
import { Copy } from './line.tsx';
import { turnHref } from './turn-facts.tsx';
import { ROW_HEIGHT, Waterfall } from './waterfall.tsx';

const STEPS_IN_CARD = 100;
const HEADER_HEIGHT = 60;

const guessBodyHeight = ({ totals }: TurnHeadFragment): number =>
  ROW_HEIGHT * (1 + Math.min(totals.attempts + totals.toolCalls, STEPS_IN_CARD));

export const guessHeight = (head: TurnHeadFragment): number => HEADER_HEIGHT + guessBodyHeight(head);

function Header({ head }: { head: TurnHeadFragment }): VNode {
  const { cost, attempts } = head.totals;
  return (
    <header>
      <h3>
        <a href={turnHref(head)}>{head.turnId}</a>
      </h3>
      <Status status={head.status} />
      {head.isCopy && <Copy />}
      <span class="muted when">
        <Time at={head.startedAt} />
      </span>
      <span class="numeric muted">{duration(head.durationMs)}</span>
      <b class="numeric cost">
        {head.isCopy && cost.certainty === 'NONE' ? (
          <span class="none">counted elsewhere</span>
        ) : (
          <CostFigure cost={cost} summed={requests(attempts)} />
        )}
      </b>
    </header>
  );
}

/**
 * One turn of a session. Its header comes with the session's totals, so the two agree. Its steps are asked for only
 * while it is near the viewport, and again while it is in it.
 */
export function TurnCard({ head }: { head: TurnHeadFragment }): VNode {
  const slot = useRef<HTMLDivElement>(null);
  const paused = !useNear(slot);
  const once = !useNear(slot, { marginPx: 0 });
  const loaded = useQuery(TurnStepsDocument, { id: head.id, first: STEPS_IN_CARD }, { paused, once });
  useRefreshOn(loaded, JSON.stringify(head));
  return (
    <div ref={slot} class="turn-slot" data-place={head.id}>
      <article class="card turn" aria-label={head.turnId}>
        <Header head={head} />
        <div style={{ height: loaded.data || loaded.error ? '' : `${guessBodyHeight(head)}px` }}>
          <Await from={loaded}>
            {({ turn }) =>
              turn && (
                <>
                  <FailureBanner turn={turn} />
                  <Waterfall turn={turn} steps={turn.steps.nodes} isPartial={turn.steps.pageInfo.hasNextPage} />
                  {turn.steps.pageInfo.hasNextPage && (
                    <a class="more" href={turnHref(turn)}>
                      The time axis ends with these first {STEPS_IN_CARD}. See all{' '}
                      {counted(turn.steps.totalCount, 'step')}
                    </a>
                  )}
                </>
              )
            }
          </Await>
        </div>
      </article>
    </div>
  );
}
