import { expect, test } from 'vitest';
import { having, reportOf, sessionOf } from '../support/answers.ts';
import { SessionTurnsDocument } from '../support/documents.generated.ts';
import { inTurn, REFUSED } from '../support/records.ts';
import { useServer } from '../support/server.ts';

const server = useServer();

test("a session's totals are the sum of its turns', without idle time and whatever the page", async () => {
  const [one, two] = [inTurn('sums', 'one'), inTurn('sums', 'two')];
  await server.append([
    one.attempt('a', 0, REFUSED),
    one.attempt('a again', 50, {
      logicalCallId: 'a',
      attempt: 1,
      costUsd: 0.5,
      cacheReadInputTokens: 60,
      cacheWriteInputTokens: 7,
      reasoningTokens: 3,
    }),
    one.usage(100, { costUsd: 99 }),
    two.attempt('b', 9000, { callKind: 'history_compact' }),
    two.attempt('c', 9000, { callKind: 'semantic_compact', costUsd: 0.25 }),
    ...[two.dispatch('d', 9000), two.result('d', 9010, true), two.dispatch('e', 9020), two.status(9060, 'failed')],
  ]);
  expect((await sessionOf(server, 'sums')).totals).toEqual({
    ...{ durationMs: 160, turns: 2, failedTurns: 1, logicalCalls: 3, attempts: 4, retries: 1, compactionCalls: 2 },
    ...{ toolCalls: 2, failedToolCalls: 1, inputTokens: 300, outputTokens: 60, reasoningTokens: 3 },
    ...{ cacheReadInputTokens: 60, cacheWriteInputTokens: 7 },
    ...{ costUsd: '0.75', unpricedAttempts: 2, unknownCostCalls: 1, usageMissingAttempts: 1 },
    cost: {
      certainty: 'FLOOR',
      usd: '0.75',
      atLeastUsd: '0.75',
      atMostUsd: null,
      reasons: ['NO_PRICE'],
      unboundedParts: 1,
    },
  });
  expect((await server.query(SessionTurnsDocument, { id: 'sums', first: 1 })).session.totals).toEqual({
    turns: 2,
    costUsd: '0.75',
  });
});

const idle = (turn) => [turn.dispatch(`tool ${turn.event().turnId}`, 0)];
const metered = (turn) => [turn.attempt('metered', 0), turn.usage(60, { runtimeSteps: 1, output: 9999 })];
const missing = (turn) => [turn.usage(0)];
const short = (turn) => [
  turn.attempt('main', 0),
  turn.attempt('title', 0, { callKind: 'session_title' }),
  ...[turn.usage(60, { runtimeSteps: 1 }), turn.usage(70, { runtimeSteps: 1 })],
];
const unreadable = (turn) => [turn.event('bad', 0, { ts: null })];

test.each([
  ['NONE', [idle], [], []],
  ['NO_KNOWN_GAP', [metered, idle], [], []],
  ['ABSENT', [missing, idle, missing], ['0', '2'], []],
  ['PARTIAL', [missing, metered], ['0'], []],
  ['PARTIAL', [idle, short], [], ['1']],
  ['PARTIAL', [missing, unreadable], ['0'], []],
  ['PARTIAL', [unreadable], [], []],
])('coverage is %s for %o', async (modelCalls, turns, missingTurns, shortTurns) => {
  const id = turns.map((write) => write.name).join();
  await server.append(
    turns.flatMap((write, index) => write(inTurn(id, String(index)))),
    { 'x-turnledger-attribute-case': id },
  );
  const listed = (turnIds) => ({ totalCount: turnIds.length, nodes: turnIds.map((turnId) => ({ turnId })) });
  expect((await sessionOf(server, id)).coverage).toMatchObject({
    modelCalls,
    turnsMissingModelCalls: listed(missingTurns),
    turnsWithFewerModelCallsThanSteps: listed(shortTurns),
    turnsWithUnexplainedUsage: listed([]),
  });
  const gapped = (await sessionOf(server, id)).turns.nodes.filter((turn) => turn.hasGap);
  expect(gapped.map((turn) => turn.turnId)).toEqual([...missingTurns, ...shortTurns]);
  expect((await reportOf(server, 'ATTEMPTS', having('case', id))).turnsWithGaps).toBe(
    missingTurns.length + shortTurns.length,
  );
});
