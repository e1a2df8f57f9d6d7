import { expect } from 'vitest';
import { everyAnswer } from './answers.ts';
import { RebuildDocument } from './documents.generated.ts';
import { inTurn, receipt } from './records.ts';

export const range = (count) => Array.from({ length: count }, (_, index) => index);

/** For `expect.poll`, on a machine that may be busy. */
export const PATIENTLY = { timeout: 60_000, interval: 50 };

/** One whole turn that costs $0.01 by each meter: five records, which share a task with their session. */
export function wholeTurn(sessionId, turnId) {
  const turn = inTurn(sessionId, turnId);
  const attributes = { task_id: `task:${sessionId}` };
  return [
    turn.attempt(`${turnId}/call`, 0, { costUsd: 0.01, attributes }),
    turn.dispatch(`${turnId}/tool`, 100),
    turn.result(`${turnId}/tool`, 200),
    turn.status(300, 'completed'),
    receipt(`${sessionId}/${turnId}`, '0.01', attributes),
  ];
}

/** More records in one turn than an append summarizes, so the turn is left pending. */
export const hugeTurn = (sessionId, from, count) =>
  range(count).map((index) => inTurn(sessionId).attempt(`call${from + index}`, from + index, { costUsd: 0.001 }));

export async function expectFreshSummaries(client) {
  const before = await everyAnswer(client);
  await client.query(RebuildDocument);
  expect(await everyAnswer(client)).toEqual(before);
}

export const postQuery = (client, query, variables?, headers = {}) =>
  client.post('/graphql', 'application/json', JSON.stringify({ query: String(query), variables }), headers);

/** A query is interpreted at first and compiled later. Returns the reply, having checked that all runs agree. */
export async function steadyReply(client, query, variables?) {
  const first = await client.reply(query, variables);
  const gist = ({ data, errors }) => ({
    data,
    errors: errors?.map(({ message, path, extensions }) => ({ message, path, extensions })),
  });
  for (const _ of range(2)) expect(gist(await client.reply(query, variables))).toEqual(gist(first));
  return first;
}

export const codeOf = (reply) => reply.errors?.[0].extensions.code;
