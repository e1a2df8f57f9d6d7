import { beforeAll, describe, expect, test } from 'vitest';
import { EraseDocument } from '../support/documents.generated.ts';
import {
  AGENT,
  FAILS,
  GPT_4O,
  inSession,
  inTrace,
  inTurn,
  iso,
  REFUSED,
  receipt,
  toolNamed,
  used,
} from '../support/records.ts';
import { useServer } from '../support/server.ts';

const server = useServer();
const tagged = (records, attributes) => records.map((record) => ({ ...record, attributes }));
const only = (value, more = '') => `filter: { attributes: [{ name: "case", value: "${value}" }] ${more} }`;
const near = (millis) => expect.toSatisfy((found) => Math.abs(found - millis) <= 0.02 * millis);
const rows = ({ groups }) => groups.nodes.map(({ keys, use }) => [...keys, ...Object.values(use)]);

describe.each([
  ['before', async () => {}],
  ['after', () => server.catchUp()],
])('%s the deltas are merged', (name, merge) => {
  const header = (value) => ({ 'x-turnledger-attribute-case': `${value} ${name}` });
  const mine = (value, more?) => only(`${value} ${name}`, more);
  beforeAll(() => server.stopJobs());

  test('retries, outcomes, reasoning and the latency of completed requests', async () => {
    const turn = inTurn(`retries ${name}`);
    await server.append(
      [
        turn.attempt('a', 0, { logicalCallId: 'c', ...REFUSED, latencyMs: 90_000 }),
        turn.attempt('b', 60, { logicalCallId: 'c', attempt: 1, status: 'interrupted', costUsd: 1 }),
        turn.attempt('c', 120, {
          logicalCallId: 'c',
          attempt: 2,
          costUsd: 2,
          latencyMs: 700,
          timeToFirstTokenMs: 80,
          reasoningTokens: 5,
        }),
        turn.attempt('d', 200, REFUSED),
        receipt(`retried ${name}`, 1, {}, { retry_count: 3 }),
      ],
      header('retries'),
    );
    await merge();
    const { attempts, receipts } = await server.query(`{
      attempts: usageReport(${mine('retries')}, groupBy: [{ dimension: OUTCOME }]) {
        meter
        total { retries reasoningTokens latency { count p99 } timeToFirstToken { p50 } }
        groups { nodes { keys use: usage { requests knownCostUsd } } } }
      receipts: usageReport(${mine('retries')}, groupBy: [{ dimension: ROUTE }]) { meter total { retries timeToFirstToken { p50 } } } }`);
    expect(attempts).toMatchObject({
      meter: 'ATTEMPTS',
      total: {
        retries: 2,
        reasoningTokens: 5,
        latency: { count: 1, p99: near(700) },
        timeToFirstToken: { p50: near(80) },
      },
    });
    expect(rows(attempts)).toEqual([
      ['SUCCEEDED', 1, '2'],
      ['RETRIED', 2, '1'],
      ['FAILED', 1, null],
    ]);
    expect(receipts).toEqual({ meter: 'RECEIPTS', total: { retries: 3, timeToFirstToken: null } });
  });

  test('a request that was not timed is in no percentile', async () => {
    const turn = inTurn(`untimed ${name}`);
    const untimed = (id) => turn.attempt(id, 0, { startedAt: undefined, latencyMs: undefined });
    const receipts = [receipt(`timed ${name}`, 1), receipt(`untimed ${name}`, 1, {}, { total_latency_ms: undefined })];
    await server.append([untimed('a'), untimed('b'), turn.attempt('c', 0), ...receipts], header('untimed'));
    await merge();
    for (const meter of ['ATTEMPTS', 'RECEIPTS']) {
      const { usageReport } = await server.query(
        `{ usageReport(${mine('untimed')}, meter: ${meter}) { total { latency { count p50 } } } }`,
      );
      expect(usageReport.total.latency).toEqual({ count: 1, p50: near(50) });
    }
  });

  test('the cache saves on reads and loses on writes, and without rates nothing is known', async () => {
    const turn = inTurn(`cache ${name}`);
    const pricingRates = { inputUsdPer1M: 3, outputUsdPer1M: 15, cacheReadUsdPer1M: 0.3, cacheWriteUsdPer1M: 3.75 };
    const million = { inputTokens: 1_000_000, costUsd: 1 };
    await server.append(
      [
        turn.attempt('a', 0, { ...million, modelId: 'reads', pricingRates, cacheReadInputTokens: 1_000_000 }),
        turn.attempt('b', 0, { ...million, modelId: 'writes', pricingRates, cacheWriteInputTokens: 1_000_000 }),
        turn.attempt('c', 0, { ...million, modelId: 'unrated', cacheReadInputTokens: 1_000_000 }),
      ],
      header('cache'),
    );
    await merge();
    const { usageReport } = await server.query(`{ usageReport(${mine('cache')}, groupBy: [{ dimension: MODEL }]) {
      total { cacheSavingsUsd } groups { nodes { keys use: usage { cacheSavingsUsd } } } } }`);
    expect(rows(usageReport)).toEqual([
      ['reads', '2.7'],
      ['unrated', null],
      ['writes', '-0.75'],
    ]);
    expect(usageReport.total.cacheSavingsUsd).toBe('1.95');
  });

  test('tool calls count whatever became of their turn, and one in flight has no duration', async () => {
    const [span, turn] = [inTrace(name.length), inTurn(`tools ${name}`)];
    await server.traces(
      [
        span(1, 0, [0, 900], { ...AGENT, 'gen_ai.agent.name': 'helper', ...inSession(`traced ${name}`) }),
        span(2, 1, [0, 200], { ...toolNamed('search'), 'error.type': 'Timeout' }, FAILS),
        span(3, 1, [300, 300], toolNamed('search')),
      ],
      header('tools'),
    );
    await server.append([turn.dispatch('d', 0)], header('tools'));
    await merge();
    const { toolReport, plain } = await server.query(`{
      toolReport(${mine('tools')}, groupBy: [{ dimension: TOOL }, { dimension: AGENT }]) {
        groups { nodes { keys use { calls failedCalls duration { count p50 p99 } } } } }
      plain: toolReport(${mine('tools', 'toolName: "search"')}, groupBy: [{ dimension: ERROR_CLASS }]) {
        groups { nodes { keys use { calls } } } } }`);
    expect(rows(toolReport)).toEqual([
      ['search', 'helper', 2, 1, { count: 2, p50: 0, p99: near(200) }],
      ['shell', null, 1, 0, null],
    ]);
    expect(rows(plain)).toEqual([
      ['Timeout', 1],
      [null, 1],
    ]);
  });

  test('a turn with two values is in both groups and once in the total; a filter needs both, or either', async () => {
    const [both, one] = [inTurn(`two ${name}`, 'both'), inTurn(`two ${name}`, 'one')];
    const team = `team_${name}`;
    await server.append([
      ...tagged([both.attempt('a', 0, { costUsd: 1 }), one.attempt('c', 0, { costUsd: 4 })], { [team]: 'red' }),
      ...tagged([both.attempt('b', 0, { costUsd: 2 })], { [team]: 'blue' }),
    ]);
    await merge();
    const pairs = `[{ name: "${team}", value: "red" }, { name: "${team}", value: "blue" }]`;
    const use = '{ turns cost { usd } costPerTurn { usd } }';
    const { either, all, requests } = await server.query(`{
      either: turnReport(filter: { anyAttributes: ${pairs} }, groupBy: [{ dimension: ATTRIBUTE, attributeName: "${team}" }]) {
        total ${use} groups { nodes { keys use { turns } } } }
      all: turnReport(filter: { attributes: ${pairs} }) { total { turns } }
      requests: usageReport(filter: { attributes: ${pairs} }) { total { requests } } }`);
    expect(either.total).toEqual({ turns: 2, cost: { usd: '7' }, costPerTurn: { usd: '3.5' } });
    expect(rows(either)).toEqual([
      ['red', 2],
      ['blue', 1],
    ]);
    expect([all.total.turns, requests.total.requests]).toEqual([1, 3]);
  });

  test('failures group by what failed first, or last', async () => {
    const turn = inTurn(`causes ${name}`);
    const records = [
      turn.dispatch('d', 0),
      turn.result('d', 5, true),
      turn.attempt('a', 10, REFUSED),
      turn.status(99, 'failed'),
    ];
    await server.append(records, header('causes'));
    await merge();
    const causes = (by) => `${by}: failureCauses(${mine('causes')}, by: ${by}) { code causeName turnCount }`;
    expect(await server.query(`{ ${causes('FIRST')} ${causes('LAST')} }`)).toEqual({
      FIRST: [{ code: 'TOOL_FAILED', causeName: 'shell', turnCount: 1 }],
      LAST: [{ code: 'MODEL_CALL_FAILED', causeName: 'model-a', turnCount: 1 }],
    });
  });

  test('a name with dots finds the one with underscores, unless it is stored as it is', async () => {
    const root = { ...GPT_4O, ...used(9, 9), ...inSession(`dots ${name}`), 'user.id': `ada ${name}` };
    await server.traces([inTrace(40 + name.length)(1, 0, [0, 9], root)]);
    await server.append([receipt(`dotted ${name}`, 1, { 'app.name': name, app_name: 'other' })]);
    await merge();
    const filter = `filter: { attributes: [{ name: "user.id", value: "ada ${name}" }] }`;
    expect(
      await server.query(`{
        usageReport(${filter}, groupBy: [{ dimension: ATTRIBUTE, attributeName: "user.id" }]) { groups { nodes { keys } } }
        sessions(${filter}) { totalCount } turns(${filter}) { totalCount }
        users: attributeValues(name: "user.id", prefix: "ada ${name[0]}") apps: attributeValues(name: "app.name", prefix: "${name[0]}") }`),
    ).toEqual({
      usageReport: { groups: { nodes: [{ keys: [`ada ${name}`] }] } },
      sessions: { totalCount: 1 },
      turns: { totalCount: 1 },
      users: [`ada ${name}`],
      apps: [name],
    });
  });
});

test('a date alone is its first moment in UTC, and attribute names follow the range', async () => {
  const on = (date, attributes) => receipt(date, 1, attributes, { timestamp: `${date}T00:00:00Z` });
  await server.append([on('2020-01-01', { old: 'x' }), on('2020-01-02', { newer: 'x' })]);
  expect(
    await server.query(`{
      usageReport(filter: { from: "2020-01-01", to: "2020-01-02" }) { total { requests } }
      attributeNames(meter: RECEIPTS, from: "2020-01-02", to: "2021-01-01") }`),
  ).toEqual({ usageReport: { total: { requests: 1 } }, attributeNames: ['newer'] });
});

test('absurd times and far-off dates stop no report', async () => {
  const turn = inTurn('absurd');
  const on = (id, millis, latencyMs) => turn.attempt(id, 0, { startedAt: millis, completedAt: millis, latencyMs });
  const records = [on('first', 1, 1e-300), on('last', Date.UTC(9999, 11, 31, 23), 1e300)];
  expect(await server.append(tagged(records, { case: 'absurd' }))).toMatchObject({ accepted: 2 });
  await server.catchUp();
  const { usageReport } = await server.query(`{
    usageReport(${only('absurd')}, groupBy: [{ dimension: HOUR }], timeZone: "America/New_York") {
      groups { nodes { keys use: usage { latency { count } } } } } }`);
  expect(rows(usageReport)).toEqual([
    ['1969-12-31T19:00-05:00', { count: 1 }],
    ['9999-12-31T18:00-05:00', { count: 1 }],
  ]);
});

test('a pending turn is a gap in the rolled-up sums, and the tool report says that it lags', async () => {
  const turn = inTurn('pending');
  await server.append(tagged([turn.attempt('a', 0, { costUsd: 1 })], { case: 'pending' }));
  await server.catchUp();
  server.setPendingThreshold(0);
  await server.append(tagged([turn.attempt('b', 60, { costUsd: 2 })], { case: 'pending' }));
  const cost = 'total { cost { atLeastUsd reasons } }';
  const ask = () =>
    server.query(
      `{ usageReport(${only('pending')}) { ${cost} } turnReport(${only('pending')}) { ${cost} } toolReport { turnsBeingSummed } }`,
    );
  const answer = (atLeastUsd, reasons) => ({
    usageReport: { total: { cost: { atLeastUsd, reasons } } },
    turnReport: { total: { cost: { atLeastUsd, reasons } } },
    toolReport: { turnsBeingSummed: reasons.length },
  });
  expect(await ask()).toEqual(answer('0', ['BEING_SUMMED']));
  await server.catchUp();
  expect(await ask()).toEqual(answer('3', []));
});

test('an attribute with a value on each request keeps no roll-up of them, and is still reported', async () => {
  const rolledUp = async () =>
    (await server.sql("select count(value)::int from turnledger.receipt_requests_rollups where name = 'ticket'"))[0]
      .count;
  const send = async (from, to) => {
    const numbers = Array.from({ length: to - from }, (_, index) => from + index);
    await server.append(
      numbers.map((number) => receipt(`t${number}`, 1, { ticket: `t${number}` }, { timestamp: iso(number * 1e6) })),
    );
    await server.catchUp();
  };
  await send(0, 100);
  expect(await rolledUp()).toBeGreaterThan(100);
  await send(100, 5100);
  expect(await rolledUp()).toBe(0);
  expect(
    await server.query(`{
      usageReport(meter: RECEIPTS, filter: { from: "${iso(1e6)}" }, groupBy: [{ dimension: ATTRIBUTE, attributeName: "ticket" }]) { groups { totalCount } }
      attributeNames(meter: RECEIPTS, from: "2026-04-01") attributeValues(name: "ticket", prefix: "t509", first: 3) }`),
  ).toEqual({
    usageReport: { groups: { totalCount: 5099 } },
    attributeNames: ['ticket'],
    attributeValues: ['t509', 't5090', 't5091'],
  });
});

test('erasing everything leaves nothing in the roll-ups', async () => {
  await server.query(EraseDocument, { input: { before: '9999-12-31T23:59' } });
  const tables = await server.sql(
    "select tablename from pg_tables where schemaname = 'turnledger' and tablename ~ 'rollups|deltas|spreads'",
  );
  expect(tables).toHaveLength(9);
  for (const { tablename } of tables) expect(await server.sql(`select * from turnledger.${tablename}`)).toEqual([]);
});
