import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { DAY_MS, duration } from '../../display/units.ts';
import type { RunFactsFragment, StepFactsFragment, TurnRowFragment } from '../documents.generated.ts';
import { Windowed } from '../parts/windowed.tsx';
import { soughtKey } from '../place.ts';
import { Line, type LineProps } from './line.tsx';
import { useOutline } from './outline.ts';
import { type Row, rowsOf, runsHolding, unfolded } from './rows.ts';
import { stepKey } from './turn-facts.tsx';

export const ROW_HEIGHT = 28;

const MOST_TICKS = 5;
const TICKS_MS = [
  ...[1, 2, 5, 10, 20, 50, 100, 200, 500],
  ...[1, 2, 5, 10, 15, 30].flatMap((units) => [units * 1000, units * 60_000]),
  ...[1, 2, 6, 12].map((hours) => hours * 3_600_000),
].sort((left, right) => left - right);

const tickOf = (spanMs: number): number =>
  TICKS_MS.find((tick) => spanMs / tick <= MOST_TICKS) ?? Math.ceil(spanMs / MOST_TICKS / DAY_MS) * DAY_MS;

interface WaterfallProps {
  turn: TurnRowFragment & { agentRuns: readonly RunFactsFragment[] };
  steps: readonly StepFactsFragment[];
  /** Whether the turn has more steps than these. */
  isPartial: boolean;
  /** The key of a row to open and scroll to. */
  target?: string;
}

export function Waterfall({ turn, steps, isPartial, target }: WaterfallProps): VNode {
  const outline = useOutline(turn.id);
  const all = useMemo(() => rowsOf(steps, turn, isPartial), [steps, turn.agentRuns, turn.status, isPartial]);
  const rows = useMemo(() => unfolded(all, outline.folded), [all, outline.folded]);
  const [first, last] = [turn.failure?.step, turn.failure?.lastStep].map((step) => (step ? stepKey(step) : undefined));
  const aboveFirst = useMemo(() => runsHolding(all, first), [all, first]);

  // Once for each link, and not on Back: after that the place is the reader's.
  const element = useRef<HTMLDivElement>(null);
  const reached = useRef(soughtKey() && target);
  useLayoutEffect(() => {
    if (!target || reached.current === target) return;
    for (const run of runsHolding(all, target)) outline.set('folded', run.key, false);
    const line = element.current?.querySelector<HTMLElement>('.target');
    if (!line) return;
    reached.current = target;
    outline.set('open', target, true);
    line.focus({ preventScroll: true });
    line.scrollIntoView({ block: 'center' });
  }, [target, rows]);

  function blameOf(row: Row): LineProps['blame'] {
    if (row.key === first) return 'failed first';
    if (row.key === last) return 'failed last';
    return outline.folded.has(row.key) && aboveFirst.includes(row) ? 'holds the first failure' : undefined;
  }

  if (rows.length === 0) return <p class="muted no-steps">No steps were recorded.</p>;

  // The first steps of a long turn get the whole width.
  const lastEnd =
    isPartial && steps.reduce((end, step) => Math.max(end, Date.parse(step.startedAt) + (step.durationMs ?? 0)), 0);
  const spanMs = Math.max(lastEnd ? lastEnd - Date.parse(turn.startedAt) : turn.durationMs, 1);
  const percent = (ms: number): string => `${(100 * ms) / spanMs}%`;
  const tick = tickOf(spanMs);
  // A label at the very end would run out of the track.
  const ticks = Array.from({ length: Math.ceil((0.92 * spanMs) / tick) }, (_, at) => at * tick);
  return (
    <div ref={element} class="waterfall" style={{ '--tick': percent(tick) }}>
      <div class="line axis" aria-hidden="true">
        <span class="track">
          {ticks.map((ms) => (
            <span key={ms} style={{ left: percent(ms) }}>
              {ms === 0 ? '0' : duration(ms)}
            </span>
          ))}
        </span>
      </div>
      <Windowed items={rows} batch={40} keyOf={(row) => row.key} heightOf={() => ROW_HEIGHT} pinned={target}>
        {(row) => (
          <Line
            key={row.key}
            {...{ row, turn, percent }}
            blame={blameOf(row)}
            isTarget={row.key === target}
            isOpen={outline.open.has(row.key)}
            isFolded={outline.folded.has(row.key)}
            setOpen={(isOpen) => outline.set('open', row.key, isOpen)}
            setFolded={(isFolded) => outline.set('folded', row.key, isFolded)}
          />
        )}
      </Windowed>
    </div>
  );
}
