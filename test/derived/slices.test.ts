import * as fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { sessionOf } from '../support/answers.ts';
import { hugeTurn } from '../support/load.ts';
import { inTurn } from '../support/records.ts';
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
