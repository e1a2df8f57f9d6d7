import { setTimeout } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { clientFor } from '../support/client.ts';
import { codeOf, hugeTurn, PATIENTLY, range, wholeTurn } from '../support/load.ts';
import { AGENT, GPT_4O, inSession, inTrace, inTurn, used } from '../support/records.ts';
import { startTestServer, useServer } from '../support/server.ts';
import { POSTGRES_URL } from '../support/stores.ts';
import { subscribe } from '../support/subscribe.ts';
import { ADMIN, createProject, dropProject, inSeconds, SIGNED, signed } from '../support/tokens.ts';

const server = useServer({ ...SIGNED, maxRows: '3000' });
const admin = (project?) => clientFor(server.url, ADMIN, project);

const TOTALS = 'subscription ($id: ID!) { sessionChanged(id: $id) { totals { turns attempts costUsd } } }';
const totals = (some) => ({ data: { sessionChanged: { totals: expect.objectContaining(some) } } });
const NOTHING = { data: { sessionChanged: null } };
const erase = (id) => admin().query(`mutation { ledgerErase(input: { sessionId: "${id}" }) { sessions } }`);

test('it gives the session now and after each change, and null while there is none', async () => {
  const watch = await subscribe(admin(), TOTALS, { id: 'life' });
  await watch.latest().toEqual(NOTHING);
  await admin().append(wholeTurn('life', 'one'));
  await watch.latest().toEqual(totals({ turns: 1 }));
  await admin().append([...wholeTurn('life', 'one'), ...wholeTurn('another', 'one')]);
  await admin().append(wholeTurn('life', 'two'));
  await watch.latest().toEqual(totals({ turns: 2, costUsd: '0.02' }));
  await erase('life');
  await watch.latest().toEqual(NOTHING);
  expect(watch.events).toHaveLength(4);
});

test('a record that moves no sum and no bound is a change too', async () => {
  await admin().append(wholeTurn('quiet', 'turn'));
  const steps = 'subscription { sessionChanged(id: "quiet") { turns { nodes { steps { totalCount } } } } }';
  const counted = (totalCount) => ({ data: { sessionChanged: { turns: { nodes: [{ steps: { totalCount } }] } } } });
  const watch = await subscribe(admin(), steps);
  await watch.latest().toEqual(counted(2));
  await setTimeout(1000);
  await admin().append([inTurn('quiet').error('warning', 150, 'slow')]);
  await watch.latest().toEqual(counted(3));
});

test('a late parent takes a turn from one session to another, and both hear of it', async () => {
  const span = inTrace(7);
  const [before, after] = [
    await subscribe(admin(), TOTALS, { id: span(1, 0, [0, 0]).traceId }),
    await subscribe(admin(), TOTALS, { id: 'named' }),
  ];
  await admin().traces([span(2, 1, [1, 2], { ...GPT_4O, ...used(1000, 100) })]);
  await before.latest().toEqual(totals({ attempts: 1 }));
  await admin().traces([span(1, 0, [0, 3], { ...AGENT, ...inSession('named') })]);
  await before.latest().toEqual(NOTHING);
  await after.latest().toEqual(totals({ attempts: 1 }));
});

test('it does not wait for the job that sums a pending turn, and each event has limits of its own', async () => {
  const own = await startTestServer({ maxRows: '1000' });
  onTestFinished(own.stop);
  await own.stopJobs();
  await own.append(hugeTurn('huge', 0, 400));
  const watch = await subscribe(own, TOTALS, { id: 'huge' });
  for (const attempts of [401, 402, 403, 404]) {
    await own.append(hugeTurn('huge', attempts, 1));
    await watch.latest().toEqual(totals({ attempts }));
  }
});

test('a burst gives fewer events than appends, and the last is whole', async () => {
  const watches = await Promise.all(range(20).map(() => subscribe(admin(), TOTALS, { id: 'burst' })));
  await Promise.all(range(60).map((index) => admin().append(wholeTurn('burst', `turn${index}`))));
  for (const watch of watches) {
    await watch.latest().toEqual(totals({ turns: 60 }));
    expect(watch.events.length).toBeLessThan(30);
  }
});

test.skipIf(!POSTGRES_URL)('an append on another server is heard', async () => {
  const other = await startTestServer({}, server.store);
  onTestFinished(other.stop);
  const watch = await subscribe(admin(), TOTALS, { id: 'far' });
  await watch.latest().toEqual(NOTHING);
  await other.append(wholeTurn('far', 'turn'));
  await watch.latest().toEqual(totals({ turns: 1 }));
});

test('it needs read access and good arguments', async () => {
  const writer = clientFor(server.url, await signed({ scope: 'write' }));
  for (const [client, variables, code] of [
    [writer, { id: 'x' }, 'FORBIDDEN'],
    [admin(), {}, 'BAD_USER_INPUT'],
    [admin(), { id: 'x'.repeat(20_000) }, 'TOO_LARGE'],
  ]) {
    const watch = await subscribe(client, TOTALS, variables);
    expect([await watch.ended, watch.events.map(codeOf)]).toEqual(['complete', [code]]);
  }
  expect((await subscribe(server, TOTALS, { id: 'x' })).status).toBe(401);
  await (await subscribe(admin(), TOTALS, { id: 'no\0id' })).latest().toEqual(NOTHING);
});

test('it ends when its token does, and says so', async () => {
  const watch = await subscribe(clientFor(server.url, await signed({ exp: inSeconds(3) })), TOTALS, { id: 'none' });
  expect(await watch.ended).toBe('complete');
  expect(codeOf(watch.events.at(-1))).toBe('UNAUTHENTICATED');
});

test('it stays in its project, and ends with it', async () => {
  await createProject(admin(), 'watched');
  const watch = await subscribe(admin('watched'), TOTALS, { id: 'same' });
  await admin().append([...wholeTurn('same', 'one'), ...wholeTurn('same', 'two')]);
  await admin('watched').append(wholeTurn('same', 'one'));
  await watch.latest().toEqual(totals({ turns: 1 }));
  await dropProject(admin(), 'watched');
  expect([await watch.ended, codeOf(watch.events.at(-1))]).toEqual(['complete', 'PROJECT_NOT_FOUND']);
});

test('past the limit a subscriber is refused, until another leaves; and a server that stops does not wait for them', async () => {
  const own = await startTestServer({ maxSubscribers: '2' });
  const [first, second, third] = [
    await subscribe(own, TOTALS, { id: 'a' }),
    await subscribe(own, TOTALS, { id: 'b' }),
    await subscribe(own, TOTALS, { id: 'c' }),
  ];
  expect([first.status, second.status, third.status]).toEqual([200, 200, 503]);
  await third.latest().toMatchObject({ errors: [{ message: expect.stringContaining('limit of 2 subscribers') }] });
  await first.close();
  await expect.poll(async () => (await subscribe(own, TOTALS, { id: 'c' })).status, PATIENTLY).toBe(200);
  await own.stop();
  expect(await second.ended).toBe('broken');
});

test('one customer cannot take every place', async () => {
  const as = async (customer) =>
    subscribe(clientFor(server.url, await signed({ only: { customer } })), TOTALS, { id: 'x' });
  const statuses = (await Promise.all(range(101).map(() => as('acme')))).map(({ status }) => status);
  expect(statuses.filter((status) => status === 503)).toHaveLength(1);
  expect((await as('globex')).status).toBe(200);
});
