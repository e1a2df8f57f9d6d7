import * as fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { having, reportOf, sessionOf } from '../support/answers.ts';
import { hugeTurn, range } from '../support/load.ts';
import { GPT_4O, inSession, inTrace, inTurn, receipt, used } from '../support/records.ts';
import { useServer } from '../support/server.ts';

const server = useServer();
beforeAll(() => server.stopJobs());

test('a batch of several commits sums each session once, and keeps the lines of its rejections', async () => {
  const [sizes] = await fc.sample(
    fc.array(fc.noBias(fc.integer({ min: 100, max: 900 })), { minLength: 12, maxLength: 12 }),
    {
      seed: 7,
      numRuns: 1,
    },
  );
  const sessions = sizes.map((size, index) => {
    const turn = inTurn(`s${index}`);
    return [
      turn.event('end', 0, { status: 'failed' }),
      ...hugeTurn(`s${index}`, 0, size),
      turn.event('end', 0, { status: 'completed' }),
    ];
  });
  const lastLines = sessions.map((_, index) => sessions.slice(0, index + 1).flat().length);
  expect(lastLines.at(-1)).toBeGreaterThan(4000);

  expect(await server.append(sessions.flat())).toMatchObject({
    accepted: lastLines.at(-1) - sessions.length,
    rejections: lastLines.map((line) => ({ line, code: 'CONFLICT' })),
  });
  // A turn that two commits shared would have been written, removed and written again, or left pending.
  expect(await server.sql('select weight from turnledger.turns_deltas')).toEqual(sizes.map(() => ({ weight: 1 })));
  expect(await server.sql('select from turnledger.pending')).toEqual([]);
  for (const [index, size] of sizes.entries())
    expect((await sessionOf(server, `s${index}`)).totals.attempts).toBe(size);
});

test('a large batch tells what it repeats, whichever of its sessions, traces and receipts are new', async () => {
  const [isKnown] = await fc.sample(fc.array(fc.boolean(), { minLength: 8, maxLength: 8 }), { seed: 3, numRuns: 1 });
  const known = isKnown.filter(Boolean).length;
  expect([0, isKnown.length]).not.toContain(known);
  const ofGroup = (group, count) => ({
    records: [
      ...hugeTurn(`mixed${group}`, 0, count),
      ...range(count).map((index) => receipt(`${index} of ${group}`, '0.001', { batch: 'mixed' })),
    ],
    spans: range(count).map((index) =>
      inTrace(group + 1)(index + 1, 0, [0, 1], { ...GPT_4O, ...inSession(`traced${group}`), ...used(10, 1) }),
    ),
  });
  const send = async (groups) => {
    await server.traces(groups.flatMap(({ spans }) => spans));
    return server.append(groups.flatMap(({ records }) => records));
  };

  await send(isKnown.flatMap((stored, group) => (stored ? ofGroup(group, 70) : [])));
  expect(await send(isKnown.map((_, group) => ofGroup(group, 100)))).toMatchObject({
    accepted: 1600 - 140 * known,
    duplicates: 140 * known,
    rejected: 0,
  });
  await server.catchUp();
  for (const id of range(8).flatMap((group) => [`mixed${group}`, `traced${group}`]))
    expect((await sessionOf(server, id)).totals.attempts).toBe(100);
  expect((await reportOf(server, 'RECEIPTS', having('batch', 'mixed'))).total).toMatchObject({
    requests: 800,
    knownCostUsd: '0.8',
  });
});
