import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { money, plural } from '../format.js';
import { amended, type Route } from '../route.js';
import { dayOf, isDay, midnight } from '../scope.js';
import { type Group, sizeOf, UsageCost } from './usage.js';

const MOST_DAYS = 370;
const MOST_LABELS = 5;

const SHORT_DAY = new Intl.DateTimeFormat(undefined, { month: 'short', day: 'numeric' });
const LONG_DAY = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium' });

/** Every day from first to last, or nothing if there are too many to draw. */
function calendar(first: string, last: string): string[] | undefined {
  const length = Math.round((Date.parse(last) - Date.parse(first)) / 86_400_000) + 1;
  if (!(length <= MOST_DAYS)) return undefined;
  return Array.from({ length }, (_, at) => dayOf(midnight(first, at)));
}

function roundedUp(value: number): number {
  const unit = 10 ** Math.floor(Math.log10(value));
  return unit * ([1, 2, 3, 4, 6, 8].find((multiple) => multiple * unit >= value) ?? 10);
}

const Reading = ({ day, group }: { day: string; group: Group }): VNode => (
  <>
    {LONG_DAY.format(midnight(day))}:{' '}
    <b>
      <UsageCost usage={group.usage} />
    </b>
    , {plural(group.usage.requests, 'request')}
  </>
);

export function DayChart(props: { groups: Group[]; range: { from?: string; to?: string }; route: Route }): VNode {
  const { groups, range, route } = props;
  const [pointed, setPointed] = useState<string>();
  const byDay = new Map(groups.map((group) => [group.keys[0] as string, group]));
  const used = [...byDay.keys()];
  const ends = [...used, range.from, range.to ?? (range.from && dayOf(new Date()))].filter(isDay).sort();
  const everyDay = calendar(ends[0] as string, ends.at(-1) as string);
  const days = everyDay ?? used;
  const highest = Math.max(...groups.map(sizeOf));
  const top = highest > 0 ? roundedUp(highest) : 1;
  const labelEvery = Math.ceil(days.length / MOST_LABELS);
  const pointedGroup = byDay.get(pointed ?? '');
  const lacksPrice = ({ usage }: Group): boolean => usage.unknownCostRequests > 0 || usage.knownCostUsd === null;

  return (
    <figure class="card chart">
      <figcaption>
        <span>
          {pointed && pointedGroup ? (
            <Reading day={pointed} group={pointedGroup} />
          ) : (
            <span class="muted">
              {everyDay ? 'Pick a day to see it alone.' : 'Days without requests are left out.'}
            </span>
          )}
        </span>
        {groups.some(lacksPrice) && <span class="legend muted">plus an unknown amount</span>}
      </figcaption>
      <div class="scale muted" aria-hidden="true">
        {highest > 0 &&
          [top, top / 2, 0].map((value) => (
            <span key={value}>
              {money(value.toLocaleString('en', { maximumSignificantDigits: 3, useGrouping: false }))}
            </span>
          ))}
      </div>
      <ol class="days">
        {days.map((day, at) => {
          const group = byDay.get(day);
          const point = (): void => setPointed(day);
          return (
            <li key={day}>
              {group && (
                <a href={amended(route, { from: day, to: day })} onMouseEnter={point} onFocus={point}>
                  <span class="unseen">
                    <Reading day={day} group={group} />
                  </span>
                  {lacksPrice(group) && <span class="unpriced" />}
                  {group.usage.knownCostUsd !== null && (
                    <span class="known" style={{ height: `${(100 * sizeOf(group)) / top}%` }} />
                  )}
                </a>
              )}
              {at % labelEvery === Math.floor(labelEvery / 2) && (
                <span class="day muted" aria-hidden="true">
                  {(everyDay ? SHORT_DAY : LONG_DAY).format(midnight(day))}
                </span>
              )}
            </li>
          );
        })}
      </ol>
    </figure>
  );
}
