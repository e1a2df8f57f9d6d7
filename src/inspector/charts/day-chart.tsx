import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { midnight } from '../scope.ts';
import { type Calendar, LONG_DAY, SHORT_DAY } from './calendar.ts';

/** One day. Its lengths are inexact, and so fit for nothing but drawing. */
export interface Bar {
  /** Absent where it is not known, which is never drawn as zero. */
  length?: number;
  /** Coloured stretches from the bottom up. What they leave has the bar's own colour. */
  parts?: { tone: string; length: number; title?: string }[];
  /** Whether the truth may lie any way above `length`. */
  isUnbounded?: boolean;
  summary: ComponentChildren;
}

interface ChartProps {
  calendar: Calendar;
  bars: ReadonlyMap<string, Bar>;
  /** The class that colours the bars. */
  tone: string;
  /** The caption while no day is pointed at. */
  hint: ComponentChildren;
  mostLabels?: number;
  tick(length: number): string;
  linkTo(day: string): string;
  /** The legend. */
  children?: ComponentChildren;
}

function roundedUp(value: number): number {
  const unit = 10 ** Math.floor(Math.log10(value));
  return unit * ([1, 2, 3, 4, 6, 8].find((multiple) => multiple * unit >= value) ?? 10);
}

const percent = (part: number, whole: number): string => `${whole ? (100 * part) / whole : 0}%`;

export const Swatch = ({ tone, children }: { tone: string; children?: ComponentChildren }): VNode => (
  <span class={`swatch ${tone}`}>{children}</span>
);

function Stack({
  bar: { length, parts = [], isUnbounded },
  tone,
  top,
}: {
  bar: Bar;
  tone: string;
  top: number;
}): VNode {
  return (
    <>
      {isUnbounded && <span class="unbounded" />}
      {length !== undefined && (
        <span class={`known ${tone}`} style={{ height: percent(length, top) }}>
          {parts.map((part) => (
            <span
              key={part.tone}
              class={part.tone}
              title={part.title}
              style={{ height: percent(part.length, length) }}
            />
          ))}
        </span>
      )}
    </>
  );
}

export function DayChart({ calendar, bars, tone, hint, mostLabels = 5, tick, linkTo, children }: ChartProps): VNode {
  const { days, isWhole } = calendar;
  const [pointed, setPointed] = useState('');
  const highest = [...bars.values()].reduce((most, { length = 0 }) => Math.max(most, length), 0);
  const top = highest > 0 ? roundedUp(highest) : 1;
  const labelEvery = Math.ceil(days.length / mostLabels);
  const summaryOf = (day: string): VNode => (
    <>
      {LONG_DAY.format(midnight(day))}: {bars.get(day)?.summary}
    </>
  );

  return (
    <figure class="card chart" onMouseLeave={() => setPointed('')}>
      <figcaption>{bars.has(pointed) ? summaryOf(pointed) : hint}</figcaption>
      <div class="scale muted" aria-hidden="true">
        {highest > 0 && [top, top / 2, 0].map((value) => <span key={value}>{tick(value)}</span>)}
      </div>
      <ol class="days">
        {days.map((day, at) => {
          const bar = bars.get(day);
          const point = (): void => setPointed(day);
          return (
            <li key={day}>
              {bar && (
                <a href={linkTo(day)} onMouseEnter={point} onFocus={point}>
                  <span class="unseen">{summaryOf(day)}</span>
                  <Stack bar={bar} tone={tone} top={top} />
                </a>
              )}
              {at % labelEvery === Math.floor(labelEvery / 2) && (
                <span class="day muted" aria-hidden="true">
                  {(isWhole ? SHORT_DAY : LONG_DAY).format(midnight(day))}
                </span>
              )}
            </li>
          );
        })}
      </ol>
      <p class="legend muted">
        {children}
        {[...bars.values()].some((bar) => bar.isUnbounded) && <Swatch tone="hatched">plus an unknown amount</Swatch>}
        {!isWhole && <span>Days with nothing are left out.</span>}
      </p>
    </figure>
  );
}
