// Clients that take more than their share: queries that nobody waits for, long ones, and uploads that stall.
import { once } from 'node:events';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { STALLED_MS } from '../../src/http/body.ts';
import { HOLD_UP_MS } from '../../src/schema/execute.ts';
import { jsonLines } from '../support/client.ts';
import { codeOf, hugeTurn, PATIENTLY, range, wholeTurn } from '../support/load.ts';
import { spawnServer } from '../support/processes.ts';
import { receipt } from '../support/records.ts';
import { useServer } from '../support/server.ts';
import { emptyStore, POSTGRES_URL } from '../support/stores.ts';

const server = useServer();
const statements = () => server.project.store.statementCount();

function limitFor(limits, changed) {
  const before = { ...limits };
  Object.assign(limits, changed);
  onTestFinished(() => void Object.assign(limits, before));
}

const RECEIPTS = 10_000;
// No roll-up has two attributes, so each of these reads every receipt.
const BY_TWO = 'groupBy: [{ dimension: ATTRIBUTE, attributeName: "a" }, { dimension: ATTRIBUTE, attributeName: "b" }]';
const report = (fields) => `usageReport(meter: RECEIPTS, ${BY_TWO}, filter: { modelId: "heavy" }) { ${fields} }`;
const REPORTS = range(60).map((index) => `r${index}: ${report('groups(first: 1) { totalCount }')}`);

beforeAll(async () => {
  await server.stopJobs();
  await server.append(
    range(RECEIPTS).map((index) => receipt(`r${index}`, '0.01', { a: `${index}`, b: 'b' }, { model: 'heavy' })),
  );
  await server.catchUp();
});

async function begun(pending) {
  const before = statements();
  await expect.poll(statements, { ...PATIENTLY, interval: 1 }).toBeGreaterThan(before + 2);
  return { pending };
}

test('a query stops when its client has gone, and that is no fault to log', async () => {
  const [before, leave] = [statements(), new AbortController()];
  const body = JSON.stringify({ query: `{ ${REPORTS} }` });
  const headers = { 'content-type': 'application/json' };
  await begun(fetch(`${server.url}/graphql`, { method: 'POST', headers, body, signal: leave.signal }).catch(() => {}));
  leave.abort();
  await expect
    .poll(() => server.project.store.poolUse().every(({ open, idle }) => open === idle), PATIENTLY)
    .toBe(true);
  expect(statements() - before).toBeLessThan(REPORTS.length / 2);
  expect(server.logLines.filter((line) => JSON.parse(line).level > 30)).toEqual([]);
});

test.each(['query', 'subscription'])(
  'a client that leaves in the middle of a large %s does not keep the server from stopping',
  async (kind) => {
    const store = await emptyStore();
    onTestFinished(store.drop);
    const own = await spawnServer(store.args);
    await own.append(hugeTurn('large', 0, 1000));
    const steps = range(100).map(
      (index) => `s${index}: steps(first: 1000) { nodes { stepId startedAt endedAt kind status } }`,
    );
    const query = `${kind} { ${kind === 'query' ? 'session' : 'sessionChanged'}(id: "large") { turns { nodes { ${steps} } } } }`;
    const headers = { 'content-type': 'application/json', accept: 'application/json, text/event-stream' };
    const asking = request(`${own.url}/graphql`, { method: 'POST', headers, agent: false });
    const [response] = await once(asking.end(JSON.stringify({ query })), 'response');
    await expect.poll(() => response.readableLength, PATIENTLY).toBeGreaterThan(1000);
    asking.destroy();
    await setTimeout(200);
    expect((await own.kill('SIGTERM')).code).toBe(0);
  },
);

describe.skipIf(POSTGRES_URL)('on the embedded store', () => {
  test('appends get in between the fields of a long query, which says so', async () => {
    limitFor(HOLD_UP_MS, { whole: 20 });
    const query = `query ($no: Boolean = true) { ...Heavy skipped: ledgerProjects @skip(if: $no) missing: session(id: "x") { id } }
      fragment Heavy on Query { ${REPORTS} }`;
    let reply: unknown;
    const { pending } = await begun(server.reply(query).then((answer) => (reply = answer)));
    for (const index of range(3)) await server.append(wholeTurn('between', `turn${index}`));
    expect(reply).toBeUndefined();
    await pending;
    const reports = range(REPORTS.length).map((index) => [`r${index}`, { groups: { totalCount: RECEIPTS } }]);
    expect(JSON.stringify(reply)).toBe(
      JSON.stringify({ data: { ...Object.fromEntries(reports), missing: null }, extensions: { oneMoment: false } }),
    );
  });

  test('with no append waiting, a long query keeps its one moment', async () => {
    limitFor(HOLD_UP_MS, { whole: 0, field: 0 });
    expect(Object.keys(await server.reply(`{ ${REPORTS.slice(0, 3)} }`))).toEqual(['data']);
  });

  test('one field that keeps appends waiting too long is refused', async () => {
    limitFor(HOLD_UP_MS, { whole: 20, field: 40 });
    const pages = range(60).map((index) => `g${index}: groups(first: ${index}) { totalCount }`);
    let reply: unknown;
    const { pending } = await begun(server.reply(`{ ${report(pages)} }`).then((answer) => (reply = answer)));
    for (let index = 0; !reply; index++) await server.append(wholeTurn('meanwhile', `turn${index}`));
    expect([codeOf(await pending), reply.errors[0].extensions.limit]).toEqual(['LIMIT_EXCEEDED', 'seconds']);
  });
});

/** Sends so many bytes of a larger body, and then nothing. */
async function stall(path, bytes) {
  const headers = { 'content-type': 'application/json', 'content-length': bytes + 100 };
  const upload = request(server.url + path, { method: 'POST', headers, agent: false }).on('error', () => {});
  onTestFinished(() => void upload.destroy());
  const answered = once(upload, 'response').then(
    async ([response]) => `${response.statusCode} ${await text(response)}`,
    () => 'cut',
  );
  await new Promise((sent) => upload.write(Buffer.alloc(bytes, ' '), sent));
  return { answered };
}

test('uploads that stall take no place from writers', async () => {
  const paths = ['/v1/ledger', '/v1/traces', '/v1/logs', '/v1/imported-files', '/graphql'];
  await Promise.all(paths.flatMap((path) => range(65).map(() => stall(path, 10))));
  expect(await server.append(wholeTurn('past the stalled', 'turn'))).toMatchObject({ accepted: 5 });
  expect(await server.traces([])).toEqual({});
});

test('large ones give up their room to an upload that needs it', async () => {
  const stalled = await Promise.all(range(64).map(() => stall('/v1/ledger', 2 * 2 ** 20 - 1000)));
  await setTimeout(2 * STALLED_MS.givesWay);
  const body = `${jsonLines(wholeTurn('large', 'turn'))}${'\n'.repeat(2 ** 20)}`;
  expect(await server.append(body)).toMatchObject({ accepted: 5 });
  expect(await Promise.race(stalled.map(({ answered }) => answered))).toMatch(/^503 .*stalled/);
});

test('one that stalls for good is ended, and a slow one is not', async () => {
  limitFor(STALLED_MS, { ends: 1500 });
  const { answered } = await stall('/v1/ledger', 10);
  const slow = request(`${server.url}/v1/ledger`, { method: 'POST', headers: { 'content-type': 'application/json' } });
  const response = once(slow, 'response');
  for (const record of [...wholeTurn('slow', 'one'), ...wholeTurn('slow', 'two')]) {
    slow.write(`${JSON.stringify(record)}\n`);
    await setTimeout(200);
  }
  slow.end();
  expect(JSON.parse(await text((await response)[0]))).toMatchObject({ accepted: 10 });
  expect(await answered).toMatch(/^408 .*STALLED/);
});
