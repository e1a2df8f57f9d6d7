import { expect, test } from 'vitest';
import { taskOf } from '../support/answers.ts';
import { receipt } from '../support/records.ts';
import { useServer } from '../support/server.ts';

const server = useServer();

test.each([
  ['a made-up price', { provider: 'demo', pricing: { source: 'DEMO, a round number' } }, true],
  ['no price', { provider: 'demo' }, true],
  ['a real provider named demo', { provider: 'demo', pricing: { source: 'contract' } }, false],
  ['another provider', { pricing: { source: 'DEMO' } }, false],
])('a receipt of %s is listed, and is spend unless simulated', async (task_id, fields, simulated) => {
  await server.append([receipt(task_id, '2', { task_id }, fields), receipt(`${task_id}, real`, '1', { task_id })]);
  expect(await server.query(`{ inferenceReceipt(id: "${task_id}") { simulated } }`)).toEqual({
    inferenceReceipt: { simulated },
  });
  expect(await taskOf(server, task_id)).toMatchObject({
    knownTotalCostUsd: simulated ? '1' : '3',
    events: { totalCount: 2 },
  });
});
