import { once } from 'node:events';
import { request } from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { reportOf, sessionOf } from '../support/answers.ts';
import { jsonLines } from '../support/client.ts';
import { expectFreshSummaries, PATIENTLY, range, wholeTurn } from '../support/load.ts';
import { spawnServer } from '../support/processes.ts';
import { emptyStore } from '../support/stores.ts';

test('every acknowledged record outlives 20 kills during parallel ingest', { timeout: 600_000 }, async () => {
  const store = await emptyStore();
  onTestFinished(store.drop);
  const [acknowledged, inDoubt] = [[], []];
  let sent = 0;

  for (const round of range(20)) {
    const server = await spawnServer(store.args);
    const before = acknowledged.length;
    const writers = range(4).map(async () => {
      for (;;) {
        const batch = range(2).flatMap(() => wholeTurn(`session${sent % 7}`, `turn${sent++}`));
        const response = await server.post('/v1/ledger', 'application/x-ndjson', jsonLines(batch)).catch(() => null);
        if (!response) return inDoubt.push(batch);
        expect(response.status).toBe(200);
        acknowledged.push(batch);
      }
    });
    await expect.poll(() => acknowledged.length, { ...PATIENTLY, interval: 5 }).toBeGreaterThan(before);
    await setTimeout(round * 3);
    await server.kill('SIGKILL');
    await Promise.all(writers);
  }

  const server = await spawnServer(store.args);
  await expectFreshSummaries(server);
  expect(await server.append(acknowledged.flat())).toMatchObject({ accepted: 0, duplicates: acknowledged.length * 10 });
  // A batch that was cut off is there whole or not at all, and sending it again counts it once.
  for (const batch of inDoubt) expect([0, 10]).toContain((await server.append(batch)).accepted);
  for (const meter of ['ATTEMPTS', 'RECEIPTS']) {
    expect((await reportOf(server, meter)).total).toMatchObject({ requests: sent, knownCostUsd: String(sent / 100) });
  }
});

test('SIGTERM takes no new request, and finishes the one in flight', async () => {
  const store = await emptyStore();
  onTestFinished(store.drop);
  const server = await spawnServer(store.args);
  const body = jsonLines(wholeTurn('session', 'turn'));
  const headers = { 'content-type': 'application/x-ndjson', expect: '100-continue' };
  const upload = request(`${server.url}/v1/ledger`, { method: 'POST', headers });
  await once(upload, 'continue');
  upload.write(body.slice(0, 50));

  const exited = server.kill('SIGTERM');
  const isListening = () => server.get('/health').then(Boolean, () => false);
  await expect.poll(isListening, PATIENTLY).toBe(false);
  const [response] = await once(upload.end(body.slice(50)), 'response');

  expect(await json(response)).toMatchObject({ accepted: 5 });
  expect((await exited).code).toBe(0);
  expect((await sessionOf(await spawnServer(store.args), 'session')).totals.costUsd).toBe('0.01');
});
