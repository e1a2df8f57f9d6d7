import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { parse } from 'graphql';
import { expect, test } from 'vitest';
import { EXAMPLE_QUERIES } from '../src/http/example-queries.ts';
import { sessionOf, taskOf } from './support/answers.ts';
import { spawnServer } from './support/processes.ts';

test('the demo shows each kind of story, and every example query finds something in it', async () => {
  const demo = await spawnServer(['--demo']);
  expect(demo.url).toMatch(/^http:\/\/127\.0\.0\.1:/);

  const login = await sessionOf(demo, 'fix-login-bug');
  expect(login.totals).toMatchObject({ retries: 1, failedTurns: 1 });
  expect(login.turns.nodes.map((turn) => turn.failure?.causeName)).toEqual([undefined, 'Lint', undefined]);
  const billing = (await sessionOf(demo, 'migrate-billing')).turns.nodes[1].steps.nodes;
  expect(billing.map((step) => step.kind)).toContain('COMPACTION');
  expect(billing.at(-1).recovered.disposition).toBe('parked');
  expect((await sessionOf(demo, 'summarize-docs')).totals).toMatchObject({ costUsd: null, unknownCostCalls: 2 });
  expect((await sessionOf(demo, 'external-backend')).coverage.modelCalls).toBe('ABSENT');
  expect((await sessionOf(demo, 'support-chat')).totals).toMatchObject({ inputTokens: 4300, costUsd: '0.01141' });
  expect(await taskOf(demo, 'bug_9281')).toMatchObject({ meter: 'RECEIPTS', otherMeter: { meter: 'ATTEMPTS' } });

  for (const { name } of parse(EXAMPLE_QUERIES).definitions.filter(({ operation }) => operation === 'query')) {
    const body = JSON.stringify({ query: EXAMPLE_QUERIES, operationName: name.value });
    const { data, errors } = await (await demo.post('/graphql', 'application/json', body)).json();
    expect(errors).toBeUndefined();
    expect(Object.values(data)).not.toContain(null);
  }
});

test('the history has ten weeks, a cache that pays, a tool that got slow, and sessions with a parent', async () => {
  const demo = await spawnServer(['--demo']);
  const daysAgo = (days) => JSON.stringify(new Date(Date.now() - days * 86_400_000));
  const lookups = (range) =>
    `toolReport(filter: { toolName: "lookup_order", ${range} }) { total { duration { p50 } } }`;
  const data = await demo.query(`{
    weeks: usageReport(groupBy: [{ dimension: WEEK }]) { total { cacheSavingsUsd } groups { totalCount } }
    acme: usageReport(filter: { attributes: [{ name: "customer", value: "acme" }] }, groupBy: [{ dimension: AGENT }]) {
      groups { nodes { keys } }
    }
    before: ${lookups(`to: ${daysAgo(12)}`)}
    since: ${lookups(`from: ${daysAgo(9)}`)}
    sessions(first: 6) { nodes { id } }
    session(id: "pull-request-1252-review") { parent { id } }
  }`);
  expect(data.weeks.groups.totalCount).toBeGreaterThanOrEqual(10);
  expect(Number(data.weeks.total.cacheSavingsUsd)).toBeGreaterThan(10);
  expect(data.acme.groups.nodes.flatMap(({ keys }) => keys)).toEqual([null, 'support', 'refunds']);
  expect(data.since.total.duration.p50).toBeGreaterThan(3 * data.before.total.duration.p50);
  expect(data.sessions.nodes.map(({ id }) => id).join()).toBe(
    'fix-login-bug,market-research,support-chat,migrate-billing,summarize-docs,external-backend',
  );
  expect(data.session.parent.id).toBe('pull-request-1252');
});

test('ending `npm start` ends its server', async () => {
  const npm = spawn('npm', ['start', '--silent', '--ignore-scripts', '--', '--demo', '--port', '0']);
  let log = '';
  npm.stderr.on('data', (text) => {
    log += text;
  });
  await once(npm.stdout, 'data');
  npm.kill();
  // The pipes close only when the server has gone too.
  await once(npm, 'close');
  expect(log).toContain('stopping');
});
