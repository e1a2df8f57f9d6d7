import { beforeAll, expect, test } from 'vitest';
import { noteOf, READINGS, RECORDS } from '../display/certainties.ts';
import { useServer } from '../support/server.ts';
import { jsonOf, outputOf } from './support.ts';

const server = useServer();
const on = (...args) => [...args, '--url', server.url];
const NAMES = Object.keys(READINGS);
beforeAll(async () => expect(await server.append(RECORDS)).toMatchObject({ rejected: 1 }));

const cellsOf = (table, key) =>
  table
    .split('\n')
    .map((line) => line.split(/ {2,}/))
    .find(([first]) => first === key);

test('sessions and report read alike, for every certainty', async () => {
  const [sessions, report] = [await outputOf(on('sessions')), await outputOf(on('report', '--by', 'task_id'))];
  for (const name of NAMES) {
    const expected = expect.arrayContaining([READINGS[name][0], noteOf(name)].filter(Boolean));
    expect([cellsOf(sessions, name), cellsOf(report, name)]).toEqual([expected, expected]);
  }
  expect(cellsOf(sessions, 'none')).toContain('no model calls');
  expect(cellsOf(report, 'gap').slice(1, 5)).toEqual(['0', 'unknown', 'unknown', 'unknown']);
  expect(report).toMatch(/\nTOTAL .* at least \$0\.047 +4 parts open, 7 requests recorded: no price, /);
});

test('their JSON holds the same cost', async () => {
  const [sessions, report] = [await jsonOf(on('sessions')), await jsonOf(on('report', '--by', 'task_id'))];
  const ofSessions = sessions.filter(({ id }) => id !== 'none').map(({ id, totals }) => [id, totals.cost]);
  const ofReport = report.meters[0].groups.map(({ key, cost }) => [key, cost]);
  expect(Object.fromEntries(ofReport)).toEqual(Object.fromEntries(ofSessions));
  expect(report.meters[0].total.cost).toMatchObject({ certainty: 'FLOOR', atMostUsd: null, unboundedParts: 4 });
});

test('the CSV has the range after its older columns', async () => {
  const [header, ...rows] = (await outputOf(on('report', '--by', 'task_id', '--csv'))).split('\n');
  expect(header).toBe(
    'meter,task_id,requests,failed_requests,input_tokens,output_tokens,known_cost_usd,unknown_cost_requests,usage_missing_requests,' +
      'cost_certainty,cost_usd,cost_at_least_usd,cost_at_most_usd,cost_unbounded_parts,cost_reasons',
  );
  expect(rows).toEqual(
    expect.arrayContaining([
      'attempts,estimate,1,0,2000,100,0.006,0,0,ESTIMATE,0.006,0.0035,0.006,0,CACHE_NOT_REPORTED',
      'attempts,interrupted,2,1,900100,30020,0.0145,0,0,FLOOR,0.0145,0.0145,unknown,1,NO_PRICE',
      'attempts,gap,0,0,0,0,unknown,0,0,UNKNOWN,unknown,0,unknown,1,CALLS_NOT_RECORDED',
    ]),
  );
});

test('a report over nothing but a gap is unknown, not empty', async () => {
  expect(await outputOf(on('report', '--from', '2026-03-16'))).toMatch(/\nTOTAL +0 .* unknown +\d parts? open/);
});

test.each(NAMES)('trace gives the cost of "%s" with its note', async (name) => {
  const note = noteOf(name) && ` (${noteOf(name)})`;
  expect(await outputOf(on('trace', name))).toContain(`\nCost: ${READINGS[name][0]}${note}\n`);
});

test.each([
  ['exact', '$0.0145'],
  ['estimate', 'about $0.006 ($0.0035 to $0.006: cache use not reported)'],
  ['interrupted', 'at least $0.0145 (1 part open, 2 events recorded: no price)'],
  ['unreadable', 'at least $0.0145 (1 part open, 1 event recorded: unreadable records)'],
])('transaction gives the cost of "%s"', async (name, reading) => {
  expect(await outputOf(on('transaction', name))).toContain(`\nCost:    ${reading}\n`);
});
