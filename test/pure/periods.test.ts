import { expect, test } from 'vitest';
import { DAY_MS, labelOfPeriod, stretchesOver } from '../../src/model/periods.ts';
import { DAY, HOUR, MONTH } from '../../src/store/rollups/grains.ts';
import { tilesOver } from '../../src/store/rollups/tiles.ts';

/** Each stretch as its label and its length in hours. */
function cut(period, timeZone, date, days) {
  const starts = Array.from({ length: days }, (_, index) => Date.parse(date) + index * DAY_MS);
  return stretchesOver(starts, [period], timeZone).map(({ from, to, numbers }) => [
    labelOfPeriod(period, numbers[0]),
    (to - from) / 3_600_000,
  ]);
}

test.each([
  [
    'WEEK',
    'UTC',
    '2027-01-03',
    2,
    [
      ['2026-12-28', 168],
      ['2027-01-04', 168],
    ],
  ],
  [
    'MONTH',
    'Asia/Tokyo',
    '2028-02-29',
    1,
    [
      ['2028-02', 696],
      ['2028-03', 744],
    ],
  ],
  // Summer time ends at 03:00, so the day has 25 hours.
  [
    'DAY',
    'Europe/Paris',
    '2026-10-25',
    1,
    [
      ['2026-10-25', 3],
      ['2026-10-25', 22],
      ['2026-10-26', 24],
    ],
  ],
  // Samoa had no 30 December 2011.
  [
    'DAY',
    'Pacific/Apia',
    '2011-12-30',
    1,
    [
      ['2011-12-29', 24],
      ['2011-12-31', 24],
    ],
  ],
])('%s in %s from %s', (period, timeZone, date, days, expected) => {
  expect(cut(period, timeZone, date, days)).toEqual(expected);
});

test('the hour that happens twice has two names', () => {
  expect(cut('HOUR', 'Europe/Paris', '2026-10-25', 1).slice(0, 2)).toEqual([
    ['2026-10-25T02:00+02:00', 1],
    ['2026-10-25T02:00+01:00', 1],
  ]);
});

test('a month in Paris is a month in UTC, with an hour added and two taken away', () => {
  const micros = (text) => BigInt(Date.parse(text)) * 1000n;
  const tiles = tilesOver(micros('2026-03-01T00:00+01:00'), micros('2026-04-01T00:00+02:00'), [MONTH, DAY, HOUR]);
  expect(tiles.map(({ grain, sign, from, to }) => [grain, (sign * Number(to - from)) / 3.6e9])).toEqual([
    [MONTH, 744],
    [HOUR, 1],
    [HOUR, -2],
  ]);
});
