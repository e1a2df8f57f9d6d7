import { expect, onTestFinished, test } from 'vitest';
import { reportOf, sessionOf } from '../support/answers.ts';
import { EraseDocument } from '../support/documents.generated.ts';
import { expectFreshSummaries, range, wholeTurn } from '../support/load.ts';
import { spawnServer } from '../support/processes.ts';
import { GPT_4O, inSession, inTrace, used } from '../support/records.ts';
import { emptyStore } from '../support/stores.ts';

async function serverOnEmptyStore() {
  const store = await emptyStore();
  onTestFinished(store.drop);
  return spawnServer(store.args);
}

const callSpan = (trace, sessionId) =>
  inTrace(trace)(1, 0, [0, 50], { ...GPT_4O, ...inSession(sessionId), ...used(1000, 100) });

test('an erasure that races appends leaves no half session', async () => {
  const server = await serverOnEmptyStore();
  const expectWhole = (session) => {
    if (!session) return;
    const turns = session.turns.nodes;
    expect(session.totals).toMatchObject({ turns: session.turns.totalCount, attempts: session.turns.totalCount });
    for (const turn of turns) expect(turn.steps.totalCount).toBe(turn.turnId.startsWith('turn') ? 2 : 1);
  };

  for (const round of range(8)) {
    const id = `session${round}`;
    await server.append(wholeTurn(id, 'turn-old'));
    const work = range(9).map((index) => async () => {
      if (index === round) return server.query(EraseDocument, { input: { sessionId: id } });
      if (index % 3 === 0) await server.traces([callSpan(round * 100 + index + 1, id)]);
      else await server.append(wholeTurn(id, `turn${index}`));
      expectWhole(await sessionOf(server, id));
    });
    await Promise.all(work.map((start) => start()));

    const session = await sessionOf(server, id);
    expectWhole(session);
    expect(session?.turns.nodes.map((turn) => turn.turnId) ?? []).not.toContain('turn-old');
  }
  await expectFreshSummaries(server);
});

test('records sent many times at once are counted once', async () => {
  const server = await serverOnEmptyStore();
  const records = range(20).flatMap((index) => wholeTurn(`session${index % 4}`, `turn${index}`));
  const spans = range(10).map((index) => callSpan(index + 1, 'traced'));

  const results = await Promise.all(
    range(8).map(async (copy) => {
      const inSomeOrder = (items) => (copy % 2 ? items.toReversed() : items);
      return (await Promise.all([server.append(inSomeOrder(records)), server.traces(inSomeOrder(spans))]))[0];
    }),
  );

  expect(results.reduce((sum, result) => sum + result.accepted, 0)).toBe(100);
  expect((await reportOf(server, 'ATTEMPTS')).total).toMatchObject({ requests: 30, knownCostUsd: '0.235' });
  expect((await reportOf(server, 'RECEIPTS')).total).toMatchObject({ requests: 20, knownCostUsd: '0.2' });
});
