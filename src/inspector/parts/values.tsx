import type { ComponentChildren, VNode } from 'preact';
import { COVERAGE } from '../../display/coverage.ts';
import { UNKNOWN } from '../../display/figure.ts';
import { words } from '../../display/units.ts';
import type { CoverageState } from '../documents.generated.ts';
import { moment, period } from '../local-time.ts';
import { FigureText } from './figures.tsx';

export const Coverage = ({ state }: { state: CoverageState }): VNode => (
  <span class={state === 'PARTIAL' || state === 'ABSENT' ? 'badge warn' : 'muted'}>{COVERAGE[state]}</span>
);

/** By the status of a turn, a step or a task's event. */
export const TONE = {
  COMPLETED: 'good',
  SUCCESS: 'good',
  FAILED: 'bad',
  ERROR: 'bad',
  ABORTED: 'warn',
  CANCELLED: 'warn',
  INTERRUPTED: 'warn',
  PARTIAL: 'warn',
  NO_RESULT: 'warn',
  OPEN: 'live',
  IN_FLIGHT: 'live',
};

export const Status = ({ status }: { status: keyof typeof TONE }): VNode => (
  <span class={`badge ${TONE[status]}`}>{words(status)}</span>
);

export const Time = ({ at }: { at: string | null }): VNode =>
  at === null ? (
    <FigureText of={UNKNOWN} />
  ) : (
    <time dateTime={at} title={at}>
      {moment(at)}
    </time>
  );

export const Period = ({ from, to }: { from: string | null; to: string | null }): VNode => (
  <span class="muted">{from && to ? period(from, to) : 'No record with a time.'}</span>
);

/** Labelled values. One that is null was not sent, and is left out. */
export const Facts = ({ of }: { of: Record<string, ComponentChildren> }): VNode => (
  <dl class="facts">
    {Object.entries(of).map(
      ([label, value]) =>
        value !== null &&
        value !== undefined && (
          <div key={label} class={label === 'Message' ? 'wide' : undefined}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ),
    )}
  </dl>
);

/** A length to compare by eye. It shows no number of its own. */
export const Share = ({ part, of }: { part: number; of: number }): VNode => (
  <span class="share" aria-hidden="true">
    {part > 0 && <span style={{ width: `${(100 * part) / of}%` }} />}
  </span>
);
