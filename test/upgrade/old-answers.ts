// Asks a server every query of the released version's own tests.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { getOperationAST, parse, print, separateOperations } from 'graphql';
import { expect } from 'vitest';
import type { Client } from '../support/client.ts';
import { BATCHES } from './batches.ts';

const RECEIPT_IDS = BATCHES[0].records.flatMap((record) => record.receipt_id ?? []);
const TASK_IDS = ['odd', 'keys', 'short', 'only a gap', 'unread', 'bad spans', 'hidden', 'task:batch', 'task:many 1'];
const GROUPINGS = [
  [],
  ...['DAY', 'MODEL', 'PROVIDER'].map((dimension) => [{ dimension }]),
  ...['task_id', 'team', '__proto__', '😀'].map((attributeName) => [{ dimension: 'ATTRIBUTE', attributeName }]),
];

function queriesIn(releaseFolder: string): Map<string, string> {
  const documents = parse(readFileSync(join(releaseFolder, 'test/support/documents.graphql'), 'utf8'));
  return new Map(
    Object.entries(separateOperations(documents))
      .filter(([, document]) => getOperationAST(document).operation === 'query')
      .map(([name, document]) => [name, print(document)]),
  );
}

/** Reports now have groups that hold gaps and no request. Their cursors count positions, so those may move too. */
function withoutGapGroups({ usageReport: { groups, ...report } }) {
  return { ...report, groups: groups.nodes.filter(({ usage }) => usage.requests > 0) };
}

/** By query and variables. */
export async function oldAnswers(client: Client, releaseFolder: string): Promise<Record<string, unknown>> {
  const queries = queriesIn(releaseFolder);
  const unasked = new Set(queries.keys());
  const answers = {};
  async function ask(name: string, variables = {}) {
    unasked.delete(name);
    const answer = await client.query(queries.get(name), variables);
    answers[`${name} ${JSON.stringify(variables)}`] = name === 'Report' ? withoutGapGroups(answer) : answer;
    return answer;
  }

  const { sessions } = await ask('AllSessions');
  for (const { id, turns } of sessions.nodes) {
    await ask('SessionTurns', { id, last: 2 });
    const [{ id: turnId, steps }] = turns.nodes.length > 0 ? turns.nodes : [{}];
    if (turnId) await ask('Steps', { id: turnId, first: 3 });
    const call = steps?.nodes.find((step) => step.attempts);
    if (call) await ask('Call', { id: call.id });
  }
  await ask('Session', { id: 'spans' });
  for (const orderBy of ['LAST_ACTIVITY', 'STARTED_AT', 'COST']) await ask('Sessions', { orderBy });
  for (const orderBy of ['STARTED_AT', 'DURATION', 'COST']) await ask('Turns', { orderBy });
  for (const value of TASK_IDS) {
    const filter = { attributes: [{ name: 'task_id', value }] };
    await ask('Sessions', { filter });
    await ask('Turns', { filter });
    await ask('Report', { meter: 'ATTEMPTS', filter });
    await ask('Task', { taskId: value });
    await ask('TaskEvents', { taskId: value, first: 2 });
  }
  await ask('FailureCauses');
  for (const id of RECEIPT_IDS) await ask('Receipt', { id });
  for (const meter of ['ATTEMPTS', 'RECEIPTS'])
    for (const groupBy of GROUPINGS) await ask('Report', { meter, groupBy });
  expect([...unasked]).toEqual([]);
  return answers;
}
