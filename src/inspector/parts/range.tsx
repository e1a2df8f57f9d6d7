import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { change, type Params } from '../route.ts';
import { daysOf, isDay, today } from '../scope.ts';
import { Choice, useApplied } from './fields.tsx';

const RANGES = {
  1: 'Today',
  7: 'Last 7 days',
  30: 'Last 30 days',
  90: 'Last 90 days',
  month: 'This month',
  'last-month': 'Last month',
  all: 'All time',
  dates: 'Dates…',
};

/** A date box reports each key, so it passes through the year 2 and through days beyond the range's other end. */
function Day({ label, name, params }: { label: string; name: 'from' | 'to'; params: Params }): VNode {
  const applied = isDay(params[name]) ? params[name] : '';
  const input = useApplied(applied);
  const isInHistory = useRef(false);

  function apply(isFinal: boolean): void {
    const box = input.current;
    if (!box || (box.value === applied && box.validity.valid)) return;
    if (!box.validity.valid) {
      if (isFinal) box.value = applied;
      return;
    }
    const range: Params = { from: params.from, to: params.to, [name]: box.value || undefined };
    const isBackwards = isDay(range.from) && isDay(range.to) && range.from > range.to;
    if (!isFinal && (isBackwards || !box.value)) return;
    change(
      { days: 'dates', ...(isBackwards ? { from: box.value, to: box.value } : range) },
      { replace: isInHistory.current },
    );
    isInHistory.current = true;
  }

  return (
    <label class="day-field">
      <span>{label}</span>
      <input
        ref={input}
        type="date"
        min="1970-01-01"
        max="2999-12-31"
        onChange={() => apply(false)}
        onKeyDown={(event) => event.key === 'Enter' && apply(true)}
        onBlur={() => {
          apply(true);
          isInHistory.current = false;
        }}
      />
    </label>
  );
}

export function Range({ params, defaultDays }: { params: Params; defaultDays: string }): VNode {
  const days = params.from || params.to ? 'dates' : (params.days ?? defaultDays);
  const pick = (value: string): void => {
    const { from, to = today() } = daysOf(params, defaultDays);
    change(value === 'dates' ? { days: value, from, to } : { days: value, from: undefined, to: undefined });
  };
  const options = Object.hasOwn(RANGES, days) ? RANGES : { ...RANGES, [days]: `Last ${days} days` };
  return (
    <>
      <Choice label="Time" name="days" params={{ days }} options={options} pick={pick} />
      {days === 'dates' && <Day label="From" name="from" params={params} />}
      {days === 'dates' && <Day label="Through" name="to" params={params} />}
    </>
  );
}
