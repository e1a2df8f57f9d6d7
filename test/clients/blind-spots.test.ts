// Where the spans hide something that changes the bill. The manual names each of these.
import { expect, test } from 'vitest';
import { useServer } from '../support/server.ts';
import { expectCost, onlyTurnOf } from './expectations.ts';
import { billOf, charge } from './provider/bill.ts';
import { runAgent } from './run-agent.ts';
import { aiSdk } from './stacks.ts';

const server = useServer();

test('without providerMetadata, AI SDK 7 has its one-hour cache writes priced as five-minute ones', async () => {
  const { bill, ...ids } = await runAgent(aiSdk('7', 'anthropic'), 'hour-cache', server.url);

  const atDefaultRate = billOf(
    bill.requests.map(({ tokens, ...request }) => ({
      ...request,
      ...charge('claude-sonnet-4-5', { ...tokens, cacheWrite: tokens.hourCacheWrite, hourCacheWrite: 0 }),
    })),
  );
  expect(atDefaultRate.picoUsd).toBeLessThan(bill.picoUsd);
  expectCost((await onlyTurnOf(server, ids)).totals.cost, atDefaultRate);
});
