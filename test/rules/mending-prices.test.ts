import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { reportOf, sessionOf, stepsOf } from '../support/answers.ts';
import { FillPricesDocument, RebuildDocument } from '../support/documents.generated.ts';
import { EPOCH, GPT_4O, inSession, inTrace, inTurn, iso, NO_TOKENS, used } from '../support/records.ts';
import { startTestServer } from '../support/server.ts';
import { emptyStore, scratchFolder } from '../support/stores.ts';

const MILLION_IN = { inputTokens: 1_000_000, outputTokens: 0 };

function pricesOf(usdByModel) {
  const models = Object.entries(usdByModel).map(([model, usd]) => ({
    model,
    inputUsdPerMillion: usd,
    outputUsdPerMillion: usd,
  }));
  const path = join(scratchFolder(), 'prices.json');
  writeFileSync(path, JSON.stringify({ models }));
  return { prices: path };
}

/** Fills a store under the first prices, and serves it under the second. */
async function afterPriceChange(before, after, fill) {
  const store = await emptyStore();
  const first = await startTestServer(pricesOf(before), store);
  await fill(first);
  await first.stop();
  const server = await startTestServer(pricesOf(after), store);
  onTestFinished(async () => {
    await server.stop();
    await store.drop();
  });
  return server;
}

const call = (id, ms, model, more = {}) =>
  inTrace(1)(id, 1, [ms, ms + 1], {
    ...GPT_4O,
    'gen_ai.request.model': model,
    ...used(1_000_000, 0),
    ...inSession('spans'),
    ...more,
  });
const oneLine = (id, ms, model) => ({ sessionId: 'lines', requestId: id, model, ts: EPOCH + ms, ...MILLION_IN });
const costsOf = async (server, sessionId) => (await stepsOf(server, sessionId)).map((step) => step.costUsd);
const redo = async (server, args) =>
  (await server.query(`mutation { pricesRedo(${args}) { changed beforeUsd afterUsd } }`)).pricesRedo;

test('filling prices a ledger attempt that has tokens and no cost, which a resend does not undo', async () => {
  const turn = inTurn('ledger');
  const records = [
    turn.attempt('unpriced', 0, { modelId: 'late', ...MILLION_IN }),
    turn.attempt('own cost', 100, { modelId: 'late', ...MILLION_IN, costUsd: 9 }),
    turn.attempt('no tokens', 200, { modelId: 'late', ...NO_TOKENS }),
    turn.attempt('no price', 300, { modelId: 'never' }),
    oneLine('line', 0, 'late'),
  ];
  const server = await afterPriceChange({ other: 1 }, { late: 2 }, (first) => first.append(records));
  expect((await server.query(FillPricesDocument)).pricesFill).toEqual({ priced: 2, stillUnpriced: 1 });
  expect(await server.append(records)).toMatchObject({ accepted: 0, rejected: 0 });
  await server.query(RebuildDocument);
  expect(await costsOf(server, 'ledger')).toEqual(['2', '9', null, null]);
  expect((await reportOf(server, 'ATTEMPTS')).total.knownCostUsd).toBe('13');
});

test("a redo changes what we priced, for one model and range, and never a sender's cost", async () => {
  const server = await afterPriceChange({ a: 1, b: 1 }, { a: 3, b: 3 }, async (first) => {
    await first.traces([call(2, 0, 'a'), call(3, 5000, 'a'), call(4, 6000, 'b')]);
    await first.traces([call(5, 7000, 'a', { 'gen_ai.usage.cost': 0.5 })]);
    await first.append([
      oneLine('line', 5000, 'a'),
      inTurn('ledger').attempt('own cost', 5000, { modelId: 'a', costUsd: 9 }),
      inTurn('ledger').attempt('left unpriced', 6000, { modelId: 'a' }),
    ]);
  });
  const later = `modelId: "a", from: "${iso(1000)}"`;
  const difference = { changed: 2, beforeUsd: '2', afterUsd: '6' };
  expect(await redo(server, `${later}, dryRun: true`)).toEqual(difference);
  expect(await costsOf(server, 'spans')).toEqual(['1', '1', '1', '0.5']);

  expect(await redo(server, later)).toEqual(difference);
  expect(await costsOf(server, 'spans')).toEqual(['1', '3', '1', '0.5']);
  expect(await costsOf(server, 'ledger')).toEqual(['9', null]);
  expect((await sessionOf(server, 'lines')).totals.costUsd).toBe('3');
  expect(await redo(server, later)).toEqual({ changed: 0, beforeUsd: null, afterUsd: null });

  expect(await redo(server, `modelId: "a", to: "${iso(1000)}"`)).toMatchObject({ changed: 1 });
  await server.query(RebuildDocument);
  expect((await reportOf(server, 'ATTEMPTS')).total.knownCostUsd).toBe('19.5');
});

test('a model that has lost its price keeps its old costs', async () => {
  const server = await afterPriceChange({ a: 1 }, { b: 1 }, (first) => first.traces([call(2, 0, 'a')]));
  expect(await redo(server, 'modelId: "a"')).toMatchObject({ changed: 0 });
  expect(await costsOf(server, 'spans')).toEqual(['1']);
});
