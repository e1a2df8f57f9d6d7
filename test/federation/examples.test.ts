import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { startGateway } from '../../examples/federation/gateway.ts';
import { startTickets } from '../../examples/federation/tickets.ts';
import { taskOf } from '../support/answers.ts';
import { clientFor } from '../support/client.ts';
import { wholeTurn } from '../support/load.ts';
import { spawnServer } from '../support/processes.ts';
import { startTestServer } from '../support/server.ts';
import { ADMIN, SIGNED, signed } from '../support/tokens.ts';

test('the examples run against the demo', async () => {
  const { url } = await spawnServer(['--demo'], { env: { TURNLEDGER_READ_TOKENS: 'reader' } });
  const run = async (name) => {
    const args = [`examples/${name}/main.ts`, url];
    return (await promisify(execFile)(process.execPath, args, { env: { ...process.env, TURNLEDGER_TOKEN: 'reader' } }))
      .stdout;
  };

  const { knownTotalCostUsd } = await taskOf(clientFor(url, 'reader'), 'bug_9281');
  const { data, errors } = JSON.parse(await run('federation'));
  expect(errors).toBeUndefined();
  expect(data).toMatchObject({
    tickets: [{ transaction: { cost: { certainty: 'EXACT', atLeastUsd: knownTotalCostUsd } } }, { transaction: null }],
    session: { totals: { failedTurns: 1 }, tickets: [{ title: 'Login fails' }] },
  });

  const lines = (await run('apollo-client')).trim().split('\n');
  expect(lines.map((line) => JSON.parse(line))).toMatchObject(
    Array(3).fill({ cost: { certainty: expect.any(String) }, inputTokens: expect.any(Number) }),
  );
});

test("the gateway passes each caller's token on, and lends none of its own", async () => {
  const ledger = await startTestServer(SIGNED);
  await clientFor(ledger.url, ADMIN).append([...wholeTurn('mine', 'turn'), ...wholeTurn('theirs', 'turn')]);
  const tickets = await startTickets(['mine', 'theirs'].map((name) => ({ id: `task:${name}`, title: name })));
  const gateway = await startGateway([
    { name: 'turnledger', url: `${ledger.url}/graphql`, token: ADMIN },
    { name: 'tickets', url: tickets.url },
  ]);
  onTestFinished(async () => void (await Promise.all([gateway.close(), tickets.close(), ledger.stop()])));
  const costsFor = async (token) => {
    const { data } = await clientFor(new URL(gateway.url).origin, token).reply(
      '{ tickets { transaction { costUsd } } }',
    );
    return data.tickets.map(({ transaction }) => transaction?.costUsd ?? null);
  };
  expect(await costsFor(ADMIN)).toEqual(['0.01', '0.01']);
  expect(await costsFor(await signed({ only: { task_id: 'task:mine' } }))).toEqual(['0.01', null]);
  expect(await costsFor(undefined)).toEqual([null, null]);
});
