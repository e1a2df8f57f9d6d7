import { expect, test } from 'vitest';
import { clientFor } from '../support/client.ts';
import { wholeTurn } from '../support/load.ts';
import { useServer } from '../support/server.ts';
import { createProject, dropProject } from '../support/tokens.ts';

const server = useServer();

test('each erasure and repricing is logged with its project and counts, and without what was erased', async () => {
  await createProject(server, 'shop');
  const shop = clientFor(server.url, undefined, 'shop');
  await shop.append(['private-one', 'private-two', 'old'].flatMap((id) => wholeTurn(id, 'turn')));
  const fields = [
    'ledgerErase(input: { sessionId: "private-one", dryRun: true }) { sessions }',
    'ledgerErase(input: { sessionId: "private-one" }) { sessions }',
    'ledgerErase(input: { attribute: { name: "task_id", value: "task:private-two" } }) { sessions }',
    'ledgerErase(input: { before: "2030-01-01T00:00:00Z" }) { sessions }',
    'pricesRedo(modelId: "gpt-4o", dryRun: true) { changed }',
    'pricesRedo(modelId: "gpt-4o", from: "2026-01-01T00:00:00Z") { changed }',
    'pricesFill { priced }',
  ];
  for (const field of fields) await shop.query(`mutation { ${field} }`);
  await dropProject(server, 'shop');

  const logged = server.logLines.map((line) => JSON.parse(line)).filter(({ level }) => level === 30);
  expect(logged).toMatchObject([
    { msg: 'project created', project: 'shop' },
    { msg: 'erased', project: 'shop', by: 'sessionId', sessions: 1, receipts: 0, requestId: expect.any(String) },
    { msg: 'erased', by: 'attribute', attribute: 'task_id', sessions: 1, receipts: 1 },
    { msg: 'erased', by: 'before', before: expect.stringContaining('2030-01-01'), sessions: 1, receipts: 2 },
    { msg: 'prices redone', modelId: 'gpt-4o', from: expect.stringContaining('2026-01-01'), changed: 0 },
    { msg: 'prices filled', priced: 0, stillUnpriced: 0 },
    { msg: 'project dropped', project: 'shop' },
  ]);
  expect(server.logLines.join()).not.toContain('private');
});

test('/live answers without the store', async () => {
  await server.stopJobs();
  const before = server.project.store.statementCount();
  const response = await clientFor(server.url, undefined, 'nowhere').get('/live');
  expect([await response.json(), server.project.store.statementCount()]).toEqual([{ status: 'ok' }, before]);
});
