// One request that two traces of a session tell of, as an app's and its gateway's do.
import { beforeEach, describe, expect, test } from 'vitest';
import { reportOf, sessionOf, taskOf } from '../support/answers.ts';
import { EraseDocument, RebuildDocument } from '../support/documents.generated.ts';
import { AGENT, GPT_4O, inSession, inTrace, traceId, used } from '../support/records.ts';
import { attemptsIn, sendSpans, turnsOfTrace } from '../support/scoped-spans.ts';
import { useServer } from '../support/server.ts';

const server = useServer();
const erase = (input) => server.query(EraseDocument, { input });
const eraseAll = () => erase({ before: '9999-01-01T00:00:00Z' });
beforeEach(eraseAll);

const REQUEST = { ...GPT_4O, ...used(400, 20), 'gen_ai.response.id': 'reply-1', task_id: 'task' };
const told = (trace, teller, attributes = inSession('s')) =>
  inTrace(trace)(2, 1, [1, 8], { ...REQUEST, ...attributes }, teller);
const root = (trace, session) => inTrace(trace)(1, 0, [0, 9], { ...AGENT, ...inSession(session) });
const [APP, GATEWAY] = [{ scope: 'app' }, { scope: 'gateway' }];

async function sendInTurn(...spans) {
  for (const span of spans) await sendSpans(server, [span]);
}

/** Whether the request of trace 1, and that of trace 2, is a copy. */
async function copies() {
  const found = [];
  for (const trace of [1, 2]) found.push(attemptsIn((await turnsOfTrace(server, traceId(trace)))[0])[0].isCopy);
  return found;
}

async function expectRequests(requests) {
  await server.catchUp();
  const usd = { 1: '0.0012', 2: '0.0024' }[requests];
  const cost = { usd, certainty: 'EXACT' };
  expect((await reportOf(server, 'ATTEMPTS')).total).toMatchObject({ requests, inputTokens: 400 * requests, cost });
  expect((await taskOf(server, 'task')).cost).toMatchObject(cost);
}

async function checkAfterRebuildAndRestore(check) {
  await server.query(RebuildDocument);
  await check();
  const backup = await (await server.get('/v1/export')).text();
  await eraseAll();
  await server.append(backup);
  await check();
}

describe.each([2000, 0])('with turns pending above a weight of %i', (threshold) => {
  beforeEach(() => server.setPendingThreshold(threshold));

  test.each([
    [1, 2, [false, true]],
    [2, 1, [true, false]],
  ])('trace %i, which arrives before trace %i, holds the cost for good', async (first, second, expected) => {
    const spans = [told(first, APP), told(second, GATEWAY)];
    await sendInTurn(...spans, root(second, 's'), root(first, 's'));
    const check = async () => {
      expect((await sessionOf(server, 's')).totals).toMatchObject({ turns: 2, attempts: 1, costUsd: '0.0012' });
      expect(await copies()).toEqual(expected);
      await expectRequests(1);
    };
    await check();

    await sendInTurn(...spans.toReversed());
    await check();
    await sendInTurn(told(first, APP, { ...inSession('s'), 'user.id': 'mended' }));
    await check();
    await checkAfterRebuildAndRestore(check);
  });

  test('a trace that moves into the session takes the cost if it arrived first', async () => {
    await sendInTurn(told(2, APP, {}), told(1, GATEWAY));
    await expectRequests(2);
    await sendInTurn(root(2, 's'));
    expect((await sessionOf(server, 's')).totals.costUsd).toBe('0.0012');
    expect(await copies()).toEqual([true, false]);
    await expectRequests(1);
  });

  test('a trace that moves into the session becomes the copy if it arrived later', async () => {
    await sendInTurn(told(1, GATEWAY), told(2, APP, {}), root(2, 's'));
    expect(await copies()).toEqual([false, true]);
    await expectRequests(1);
  });

  test.each([1, 2])('when trace %i moves out of the session, neither is a copy', async (moved) => {
    await sendInTurn(told(1, APP), told(2, GATEWAY), root(moved, 'elsewhere'));
    for (const session of ['s', 'elsewhere']) expect((await sessionOf(server, session)).totals.costUsd).toBe('0.0012');
    expect(await copies()).toEqual([false, false]);
    await expectRequests(2);
  });
});

test.each([
  ['another service with the same scope', told(2, { ...APP, service: 'proxy' }), true],
  ['a dated model', told(2, GATEWAY, { ...inSession('s'), 'gen_ai.response.model': 'gpt-4o-2024-08-06' }), true],
  ['the same scope and service', told(2, APP), false],
  ['another session', told(2, GATEWAY, inSession('other')), false],
  ['another response id', told(2, GATEWAY, { ...inSession('s'), 'gen_ai.response.id': 'reply-2' }), false],
  ['another model', told(2, GATEWAY, { ...inSession('s'), 'gen_ai.request.model': 'gpt-5' }), false],
  ['other counts', told(2, GATEWAY, { ...inSession('s'), ...used(400, 90) }), false],
])('whether a second telling is a copy: %s', async (_, second, isCopy) => {
  await sendInTurn(told(1, APP), second);
  expect(await copies()).toEqual([false, isCopy]);
});

test.each([
  [1, 2, 3],
  [2, 1, 3],
  [2, 3, 1],
])('a response id that one teller repeats is two requests in any order: %i, %i, %i', async (...order) => {
  await sendInTurn(...order.map((trace) => told(trace, trace === 1 ? GATEWAY : APP)));
  await expectRequests(2);
});

test('of two that arrive together, exactly one holds the cost', async () => {
  await Promise.all([told(1, APP), told(2, GATEWAY)].map((span) => sendSpans(server, [span])));
  expect((await copies()).sort()).toEqual([false, true]);
  await expectRequests(1);
});

describe('in a trace that names no session', () => {
  const LONG_ID = { 'gen_ai.response.id': 'chatcmpl-B9MBs8CjcvOU2jLn4n570S5qMJKcT' };
  const loose = (trace, teller, attributes = {}) => told(trace, teller, { ...LONG_ID, ...attributes });
  const named = (trace, teller) => loose(trace, teller, inSession('s'));
  const alone = (trace, teller) => inTrace(trace)(2, 0, [1, 8], { ...REQUEST, ...LONG_ID }, teller);

  describe.each([2000, 0])('with turns pending above a weight of %i', (threshold) => {
    beforeEach(() => server.setPendingThreshold(threshold));

    test.each([
      ["a session's telling", [named(1, APP), loose(2, GATEWAY, { 'user.id': 'ann' })]],
      ['one that counts the input otherwise', [named(1, APP), loose(2, GATEWAY, used(9000, 20))]],
      ['one with more attributes', [loose(1, APP, { 'user.id': 'ann' }), loose(2, GATEWAY)]],
      ['one beneath another span', [loose(1, APP), alone(2, GATEWAY)]],
      ['one whose root names a session', [loose(1, APP), loose(2, GATEWAY, { 'user.id': 'ann' }), root(1, 's')]],
    ])('a request is a copy of %s, in either order and for good', async (_, spans) => {
      const check = async () => {
        expect(await copies()).toEqual([false, true]);
        await expectRequests(1);
      };
      for (const order of [spans, spans.toReversed()]) {
        await eraseAll();
        await sendInTurn(...order);
        await check();
      }
      await checkAfterRebuildAndRestore(check);
    });

    test('it counts once its trace turns out to be of another session', async () => {
      await sendInTurn(named(1, APP), loose(2, GATEWAY), root(2, 'other'));
      await expectRequests(2);
    });

    test('it is a copy of another teller, whether or not its own has told of the response too', async () => {
      await sendInTurn(named(1, APP), loose(2, GATEWAY), loose(3, GATEWAY, inSession('other')));
      await expectRequests(2);
      await erase({ sessionId: 'other' });
      await expectRequests(1);
    });

    test('it counts once the session that held the cost is erased', async () => {
      await sendInTurn(named(1, APP), loose(2, GATEWAY));
      await erase({ sessionId: 's' });
      expect((await sessionOf(server, traceId(2))).totals.costUsd).toBe('0.0012');
      await expectRequests(1);
    });
  });

  test.each([
    ['its own teller', [named(1, APP), loose(2, APP)]],
    ['a response with a short id', [told(1, APP), told(2, GATEWAY, {})]],
    ['another output count', [named(1, APP), loose(2, GATEWAY, used(400, 90))]],
  ])('a request is no copy of %s', async (_, spans) => {
    await sendInTurn(...spans);
    expect(await copies()).toEqual([false, false]);
  });

  test('of many that arrive at once from three tellers, each counts once', async () => {
    const spans = Array.from({ length: 60 }, (_, index) => {
      const id = { 'gen_ai.response.id': `chatcmpl-${String(Math.floor(index / 3)).padStart(29, '0')}` };
      const session = index % 6 === 0 ? inSession(`s-${index}`) : {};
      return told(index + 1, { scope: `scope-${index % 3}` }, { ...id, ...session });
    });
    await Promise.all(spans.map((span) => sendSpans(server, [span])));
    await server.catchUp();
    expect((await reportOf(server, 'ATTEMPTS')).total).toMatchObject({ requests: 20, cost: { usd: '0.024' } });
  });
});

describe("a client's own trace of a request that a framework tells of with no response id", () => {
  const { 'gen_ai.response.id': _, ...UNNAMED } = REQUEST;
  const WITH_ID = { ...REQUEST, 'gen_ai.response.id': 'chatcmpl-B9MBs8CjcvOU2jLn4n570S5qMJKcT' };
  const [STRANDS, SDK] = [{ scope: 'strands-agents' }, { scope: 'sdk' }];
  const framework = (endMs = 10_100, attributes = {}, teller = STRANDS) =>
    inTrace(1)(2, 1, [1, endMs], { ...UNNAMED, ...inSession('s'), ...attributes }, teller);
  // It ends just before a multiple of ten seconds, and the framework's just after.
  const client = (attributes = {}, teller = SDK, parent = 0) =>
    inTrace(2)(2, parent, [2, 9990], { ...WITH_ID, ...attributes }, teller);

  describe.each([2000, 0])('with turns pending above a weight of %i', (threshold) => {
    beforeEach(() => server.setPendingThreshold(threshold));

    test.each([
      ['no session', {}],
      ["the framework's session", inSession('s')],
    ])('is a copy where it names %s, in either order and for good', async (_, attributes) => {
      const spans = [framework(), client(attributes), root(1, 's')];
      for (const order of [spans, spans.toReversed()]) {
        await eraseAll();
        await sendInTurn(...order);
        expect((await sessionOf(server, 's')).totals).toMatchObject({ attempts: 1, costUsd: '0.0012' });
        expect(await copies()).toEqual([false, true]);
        await expectRequests(1);
      }
      await server.query(RebuildDocument);
      expect(await copies()).toEqual([false, true]);
    });
  });

  test.each([
    ['another session', [framework(), client(inSession('other'))]],
    ['another service', [framework(), client({}, { ...SDK, service: 'other' })]],
    ['the same scope', [framework(), client({}, STRANDS)]],
    ['other counts', [framework(10_100, used(401, 20)), client()]],
    ['an end much later', [framework(12_000), client()]],
    ['an end before its own', [framework(9900), client()]],
    ['a span above its own', [framework(), client({}, SDK, 1)]],
  ])('is no copy with %s', async (_, spans) => {
    await sendInTurn(...spans);
    expect(await copies()).toEqual([false, false]);
  });

  test("still holds against a gateway's, which counts once the other two are erased", async () => {
    await sendInTurn(inTrace(3)(2, 1, [3, 9980], { ...WITH_ID, task_id: '' }, GATEWAY), client({ 'user.id': 'ann' }));
    await sendInTurn(framework());
    await expectRequests(1);
    await erase({ sessionId: traceId(2) });
    await erase({ sessionId: 's' });
    await server.catchUp();
    expect((await reportOf(server, 'ATTEMPTS')).total.requests).toBe(1);
  });
});
