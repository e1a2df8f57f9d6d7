import type { ComponentChildren, VNode } from 'preact';
import type { CoverageState, EconomicStatus, SpendFragment, StepStatus, TurnStatus } from '../documents.generated.js';
import { count, moment, money, period, plural, words } from '../format.js';

export const Unknown = (): VNode => <span class="unknown">unknown</span>;

const Floor = ({ children }: { children: string }): VNode => (
  <span>
    <span class="floor">at least</span> {children}
  </span>
);

/** `lacking` says that some spend is known to be missing from the amount. */
export function Cost({ usd, lacking }: { usd: string | null; lacking?: boolean }): VNode {
  if (usd === null || (lacking && usd === '0')) return <Unknown />;
  return lacking ? <Floor>{money(usd)}</Floor> : <span>{money(usd)}</span>;
}

export function Tokens({ value, lacking }: { value: number | null; lacking?: boolean }): VNode {
  if (value === null || (lacking && value === 0)) return <Unknown />;
  return lacking ? <Floor>{count(value)}</Floor> : <span>{count(value)}</span>;
}

export const unreported = (requests: number, noun: string): string | false =>
  requests > 0 && `${plural(requests, noun)} reported no tokens`;

export function Spend({ totals, hasGap }: { totals: SpendFragment; hasGap: boolean }): VNode {
  if (totals.attempts === 0 && !hasGap) return <span class="muted none">no model calls</span>;
  return <Cost usd={totals.costUsd} lacking={hasGap || totals.unknownCostCalls > 0} />;
}

export const isGap = (state: CoverageState): boolean => state === 'PARTIAL' || state === 'ABSENT';

export const COVERAGE: Record<CoverageState, string> = {
  NO_KNOWN_GAP: 'no known gap',
  PARTIAL: 'partial',
  ABSENT: 'no calls recorded',
  NONE: 'no model activity',
};

export const Coverage = ({ state }: { state: CoverageState }): VNode => (
  <span class={isGap(state) ? 'badge warn' : 'muted'}>{COVERAGE[state]}</span>
);

type AnyStatus = TurnStatus | StepStatus | EconomicStatus;

export const TONE: Record<AnyStatus, string> = {
  COMPLETED: 'good',
  SUCCESS: 'good',
  FAILED: 'bad',
  ERROR: 'bad',
  ABORTED: 'warn',
  CANCELLED: 'warn',
  INTERRUPTED: 'warn',
  PARTIAL: 'warn',
  OPEN: 'live',
  IN_FLIGHT: 'live',
};

export const Status = ({ status }: { status: AnyStatus }): VNode => (
  <span class={`badge ${TONE[status]}`}>{words(status)}</span>
);

export const Time = ({ at }: { at: string | null }): VNode =>
  at === null ? (
    <Unknown />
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
