import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { tidy } from '../../src/jobs/start.ts';
import { attributeSetId } from '../../src/model/digest.ts';
import { now } from '../../src/model/instant.ts';
import { fileOf, jsonOf } from '../cli/support.ts';
import { reportOf, sessionOf, stepsOf } from '../support/answers.ts';
import { EraseDocument, RebuildDocument } from '../support/documents.generated.ts';
import { range } from '../support/load.ts';
import { spawnServer, startCli } from '../support/processes.ts';
import { GPT_4O, inTrace, inTurn, used } from '../support/records.ts';
import { startTestServer } from '../support/server.ts';
import { emptyFolderStore, emptyStore, POSTGRES_URL } from '../support/stores.ts';
import { BATCHES, HIDDEN_TRACE, MENDED, MISREAD, SUPERSEDED, TURN_KEYS } from './batches.ts';
import { makeOldStore } from './old-store.ts';
import { hasRelease, NO_HISTORY } from './released.ts';
import { everyRow, storedSets } from './rows.ts';

const [MIGRATING, SUMMING] = ['Upgrading the store', 'Summing the upgraded records'];
const TWO_DAYS = 2n * 86_400_000_000n;
const isSkipped = !hasRelease();

describe.skipIf(isSkipped)(isSkipped ? `format 1, skipped since ${NO_HISTORY}` : 'format 1', () => {
  let old: Awaited<ReturnType<typeof makeOldStore>>;
  beforeAll(async () => {
    old = await makeOldStore();
  }, 600_000);
  afterAll(() => old?.drop());

  async function forThisTest(pending) {
    const store = await pending;
    onTestFinished(store.drop);
    return store;
  }

  async function serverOn(store) {
    const server = await startTestServer({}, store);
    onTestFinished(server.stop);
    return server;
  }

  const upgraded = async () => serverOn(await forThisTest(old.copy()));

  async function expectAnswers(client, expected = old.answers) {
    const answers = await old.answersOf(client);
    for (const [question, answer] of Object.entries(expected)) expect.soft(answers[question], question).toEqual(answer);
  }

  async function sendAgain(server, { moreHeaders = {}, except = [] } = {}) {
    for (const { records, headers, rejected = 0 } of BATCHES) {
      if (records.includes(MISREAD)) continue;
      const sent = records.filter((record) => !except.includes(record));
      expect(await server.append(sent, { ...headers, ...moreHeaders })).toMatchObject({ accepted: 0, rejected });
    }
    await server.catchUp();
  }

  async function expectRebuildToChangeNothing(server) {
    await server.catchUp();
    const before = await everyRow(server);
    await server.query(RebuildDocument);
    expect(await everyRow(server)).toEqual(before);
  }

  test('a store gives the answers that it gave, and the released version then refuses it', async () => {
    const store = await forThisTest(old.copy());
    const server = await startTestServer({}, store);
    try {
      await expectAnswers(server);
      await expectRebuildToChangeNothing(server);
      const sets = await storedSets(server);
      expect(sets.some(({ attributes }) => Object.hasOwn(attributes, '__proto__'))).toBe(true);
      expect(sets.map(({ id }) => id)).toEqual(sets.map(({ attributes }) => attributeSetId(attributes)));
    } finally {
      await server.stop();
    }
    await expect(old.withRelease(store, async () => {})).rejects.toThrow(
      /upgraded by a newer turnledger \(migration 0002-/,
    );
  });

  test('old requests get their range from what was stored, and old gaps take away the upper bound', async () => {
    const server = await upgraded();
    const calls = (await stepsOf(server, 'prices')).filter((step) => step.attempts);
    expect(calls.map(({ cost }) => [cost.usd, cost.atLeastUsd, cost.atMostUsd, ...cost.reasons])).toEqual([
      ['0.00035', '0.00035', '0.00035'],
      ['0.026', '0.0135', '0.026', 'CACHE_NOT_REPORTED'],
      ['0.021', '0.021', '0.021'],
      ['0.75', '0.75', '0.75'],
      [null, '0', null, 'NO_PRICE'],
      [null, '0', null, 'USAGE_MISSING'],
      ['0.0079', '0.0079', '0.0079'],
      ['0.0001', '0.0001', '0.0001'],
      [null, '0', null, 'USAGE_MISSING'],
      [null, '0', '0'],
    ]);

    const costOf = async (id) => (await sessionOf(server, id)).totals.cost;
    expect(await costOf('gaps')).toMatchObject({ certainty: 'FLOOR', reasons: ['CALLS_NOT_RECORDED'] });
    expect(await costOf('bad spans')).toMatchObject({ reasons: ['UNREADABLE_RECORDS'], unboundedParts: 2 });
    expect(await costOf('unread')).toMatchObject({ reasons: ['UNREADABLE_RECORDS'], unboundedParts: 2 });
    const { groups } = await reportOf(server, 'ATTEMPTS', {
      groupBy: [{ dimension: 'ATTRIBUTE', attributeName: 'task_id' }],
    });
    expect(groups.nodes.find(({ keys }) => keys[0] === 'only a gap').usage).toMatchObject({
      requests: 0,
      cost: { certainty: 'UNKNOWN' },
    });

    await server.append(MENDED);
    expect(await costOf('unread')).toMatchObject({ certainty: 'EXACT', usd: '0.02' });
  });

  test('the same records sent again change no answer, and a superseded settlement still loses', async () => {
    const server = await upgraded();
    for (const settlement of SUPERSEDED) expect(await server.append([settlement])).toMatchObject({ duplicates: 1 });
    await sendAgain(server);
    await expectAnswers(server);
    await expectRebuildToChangeNothing(server);
  });

  test('a span that was misread keeps its cost and status until it is sent again', async () => {
    const server = await upgraded();
    const totals = async () => (await sessionOf(server, 'misread')).totals;
    expect(await totals()).toMatchObject({ failedTurns: 0, cost: { certainty: 'FLOOR', usd: '0.00035' } });
    const halfChat = async () => (await sessionOf(server, 'half a chat')).totals.cost;
    expect(await halfChat()).toMatchObject({ certainty: 'UNKNOWN', reasons: ['NO_PRICE'] });
    await server.append([MISREAD]);
    expect(await halfChat()).toMatchObject({ atLeastUsd: '0.00025', reasons: ['USAGE_INCOMPLETE'] });
    expect(await totals()).toMatchObject({ failedTurns: 1, cost: { certainty: 'EXACT', usd: '0.0106' } });
    await expectRebuildToChangeNothing(server);
  });

  test('new records join old turns and traces, and a retag and an erasure leave no row behind', async () => {
    const server = await upgraded();
    for (const [index, [sessionId, turnId, runId]] of TURN_KEYS.entries()) {
      const before = (await sessionOf(server, sessionId)).totals;
      await server.append([inTurn(sessionId, turnId, runId).attempt(`new${index}`, 950)]);
      const { totals } = await sessionOf(server, sessionId);
      expect(totals).toMatchObject({ turns: before.turns, attempts: before.attempts + 1 });
    }
    expect(await sessionOf(server, 'was hidden')).toBeNull();
    await server.traces([inTrace(HIDDEN_TRACE)(2, 1, [10, 20], { ...GPT_4O, ...used(100, 10) })]);
    expect((await sessionOf(server, 'was hidden')).attributes).toContainEqual({ name: 'task_id', value: 'hidden' });

    await sendAgain(server, { moreHeaders: { 'x-turnledger-attribute-owner': 'leaving' } });
    await expectRebuildToChangeNothing(server);
    await server.query(EraseDocument, { input: { attribute: { name: 'owner', value: 'leaving' } } });
    // Format 1 kept no attributes of a bad span, so those that are alone in their traces go by session or by age.
    for (const sessionId of ['only a bad span', 'misread', 'half a chat'])
      await server.query(EraseDocument, { input: { sessionId } });
    await tidy(server.project, now() + TWO_DAYS);
    expect(Object.entries(await everyRow(server)).filter(([, rows]) => rows.length > 0)).toEqual([]);
  });

  test.for([['this store', emptyStore], ...(POSTGRES_URL ? [['the embedded store', emptyFolderStore]] : [])])(
    'an export restores every answer in %s, and its records may be sent again',
    async ([, makeStore]) => {
      const store = await forThisTest(makeStore());
      const result = await jsonOf(['import', fileOf(old.exported), ...store.args], {
        env: { TURNLEDGER_ERROR_TEXT: 'all' },
      });
      expect(result).toMatchObject({ rejected: 0, skipped: 0 });
      const server = await serverOn(store);
      await expectAnswers(server);
      // An export of format 1 does not say which settlements lost a tie, so those would win as the later arrivals.
      await sendAgain(server, { except: SUPERSEDED });
      await expectAnswers(server);
    },
  );

  test('an export loses only its error text by default, and adds nothing to its own upgraded store', async () => {
    const fresh = await serverOn(await forThisTest(emptyStore()));
    expect(await fresh.append(old.exported)).toMatchObject({ rejected: 0, skipped: 0 });
    await fresh.catchUp();
    const withoutText = JSON.stringify(old.answers, (key, value) => (/^(errorM|m)essage$/.test(key) ? null : value));
    expect(withoutText).not.toBe(JSON.stringify(old.answers));
    await expectAnswers(fresh, JSON.parse(withoutText));

    const server = await upgraded();
    const before = await everyRow(server);
    expect(await server.append(old.exported)).toMatchObject({ accepted: 0, rejected: 0 });
    expect(await everyRow(server)).toEqual(before);
  });

  /** Opens the store, and kills the command so long after `notice`, or at `nextNotice`. */
  async function killAfter(store, delayMs, notice, nextNotice?) {
    const { child, output, exited, kill } = startCli(['sessions', ...store.args]);
    const said = (text) =>
      new Promise((resolve) => child.stderr.on('data', () => text && output.stderr.includes(text) && resolve(text)));
    await Promise.race([said(notice).then(() => sleep(delayMs)), said(nextNotice), exited]);
    return kill('SIGKILL');
  }

  test('an upgrade that is killed again and again, ever later, loses nothing and ends', async () => {
    const store = await forThisTest(old.copy());
    const [migrating, summing] = [[], []];
    for (let delayMs = 0; !migrating.at(-1)?.stderr.includes(SUMMING); delayMs = delayMs * 4 + 100) {
      migrating.push(await killAfter(store, delayMs, MIGRATING, SUMMING));
      expect(migrating.at(-1)).toMatchObject({ code: null });
    }
    for (let delayMs = 200; (summing.at(-1)?.code ?? null) === null; delayMs *= 5)
      summing.push(await killAfter(store, delayMs, SUMMING));
    // A start that says it again shows that the kill before it fell within that phase.
    expect(migrating[1].stderr).toContain(MIGRATING);
    expect(summing[0].stderr).toContain(SUMMING);
    expect(summing[0].stderr).not.toContain(MIGRATING);
    expect(summing.at(-1)).toMatchObject({ code: 0 });

    const server = await serverOn(store);
    expect(server.logLines.join()).not.toContain(SUMMING);
    await expectAnswers(server);
    await expectRebuildToChangeNothing(server);
  });

  test.skipIf(!POSTGRES_URL)('several servers upgrade one database at once', async () => {
    const store = await forThisTest(old.copy());
    const total = (client) => reportOf(client, 'ATTEMPTS').then((report) => report.total);
    // Each is asked as soon as it listens, while others may still be summing.
    const totals = await Promise.all(range(3).map(async () => total(await spawnServer(store.args))));
    const server = await serverOn(store);
    expect(totals).toEqual(Array(3).fill(await total(server)));
    await expectAnswers(server);
    await expectRebuildToChangeNothing(server);
  });
});
