import { randomUUID } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { jsonOf } from '../cli/support.ts';
import { sessionOf, stepsOf, turnOf } from '../support/answers.ts';
import { EPOCH, inTurn } from '../support/records.ts';
import { useServer } from '../support/server.ts';
import { LAYOUTS, makaDatabase } from './maka-database.ts';

const server = useServer();
const imported = ({ path }: { path: string }) => jsonOf(['import', '--url', server.url, path]);
const totalsOf = async (id: string) => (await sessionOf(server, id)).totals;

type Turn = ReturnType<typeof inTurn>;

const asks = (turn: Turn, id: string, ms: number, name: string) =>
  turn.event(`asks-${id}`, ms, { content: { kind: 'function_call', id, name, args: {} } });

const eventsOf = (turn: Turn) => [
  asks(turn, 'call', 60, 'shell'),
  turn.dispatch('call', 61),
  turn.result('call', 70),
  turn.usage(80, { runtimeSteps: 1 }),
  turn.status(90, 'completed'),
];

describe.each(LAYOUTS)('with attempts kept as %s', (layout) => {
  test('an attempt counts once and keeps its place, whether its session is deleted before or after', async () => {
    const [early, late] = [makaDatabase(layout), makaDatabase(layout)];
    for (const [db, id] of [
      [early, `deleted first, ${layout}`],
      [late, `deleted later, ${layout}`],
    ] as const) {
      const turn = inTurn(id, randomUUID());
      const attempt = turn.attempt('a', 0, { costUsd: 0.5, step: 3 });
      if (db === late) db.addEvents(...eventsOf(turn));
      if (db === late) db.addAttempt(attempt);
      else db.addRow(attempt);
      await imported(db);
      expect(await totalsOf(id)).toMatchObject({ turns: 1, attempts: 1, costUsd: '0.5' });

      if (db === late) db.deleteSession(id);
      else db.addEvents(...eventsOf(turn));
      if (db === early) db.addRunEvent(attempt);
      await imported(db);
      expect(await imported(db)).toMatchObject({ accepted: 0, rejected: 0 });
      expect(await sessionOf(server, id)).toMatchObject({
        totals: { turns: 1, attempts: 1, cost: { certainty: 'EXACT', usd: '0.5' } },
        turns: { nodes: [{ runId: 'run', steps: { nodes: [{ stepIndex: 3 }, { kind: 'TOOL' }] } }] },
      });
    }
  });

  test('a branch adds only its own turn, though its id sorts first', async () => {
    const [db, turnId] = [makaDatabase(layout), randomUUID()];
    const [sourceId, branchId] = [`z source, ${layout}`, `a branch, ${layout}`];
    const [source, copy, own] = [
      inTurn(sourceId, turnId),
      inTurn(branchId, turnId, 'r2'),
      inTurn(branchId, randomUUID(), 'r3'),
    ];
    const attempt = source.attempt('a', 0, { costUsd: 0.5 });
    db.addAttempt(attempt);
    if (layout === 'JSON') db.addRunEvent(attempt, copy.event('envelope', 0));
    else db.addAttempt(copy.attempt('new id', 0, { costUsd: 0.5 }));
    db.addAttempt(own.attempt('own', 100, { costUsd: 0.25 }));
    db.addEvents(...eventsOf(source), ...eventsOf(copy), own.status(200, 'completed'));

    for (const _ of [1, 2]) {
      await imported(db);
      expect(await totalsOf(sourceId)).toMatchObject({ turns: 1, attempts: 1, toolCalls: 1, costUsd: '0.5' });
      expect(await sessionOf(server, branchId)).toMatchObject({
        totals: { turns: 1, attempts: 1, toolCalls: 0, cost: { certainty: 'EXACT', usd: '0.25' } },
        turns: { totalCount: 2 },
      });
    }
  });
});

test('the row of a deleted source and the event of its branch are one request', async () => {
  const [db, turnId] = [makaDatabase('columns'), randomUUID()];
  db.addRow(inTurn('gone', turnId).attempt('a', 0, { costUsd: 1, step: 2, attempt: 1 }));
  db.addAttempt(inTurn('left', turnId).attempt('b', 0, { costUsd: 1, step: 2, attempt: 1 }));
  await imported(db);
  expect((await totalsOf('gone')).attempts + (await totalsOf('left')).attempts).toBe(1);
});

test('sessions that share a turn id such as t1 are no copies', async () => {
  await server.append(
    ['one', 'two'].flatMap((id) => [inTurn(id, 't1').attempt('a', 0), ...eventsOf(inTurn(id, 't1'))]),
  );
  for (const id of ['one', 'two']) expect(await totalsOf(id)).toMatchObject({ turns: 1, attempts: 1, toolCalls: 1 });
});

test('a row of a call that Maka could not read is a gap, unless its event tells of it', async () => {
  const db = makaDatabase('columns');
  for (const attemptId of ['lost', 'told']) db.addRow({ attemptId, sessionId: 'torn', completedAt: EPOCH });
  db.addRunEvent(inTurn('torn').attempt('told', 0, { costUsd: 1 }));
  await imported(db);
  expect(await sessionOf(server, 'torn')).toMatchObject({
    totals: { attempts: 1, cost: { certainty: 'FLOOR' } },
    coverage: { unreadableRecords: 1 },
  });
});

describe('the usage log', () => {
  const call = (id: string, fields = {}) => ({
    id: `usage_${id}`,
    callKind: 'session_title',
    providerId: 'openai',
    modelId: 'gpt-4o',
    startedAt: EPOCH + 100,
    latencyMs: 400,
    ts: EPOCH + 500,
    status: 'success',
    inputTokens: 1000,
    outputTokens: 100,
    cacheHitInputTokens: 400,
    costUsd: 0.25,
    ...fields,
  });

  test('has side calls, which are spend and no turn', async () => {
    const [db, sessionId] = [makaDatabase('JSON'), 'titled'];
    db.addEvents(inTurn(sessionId).status(0, 'completed'));
    db.addCall(call('title', { sessionId }));
    db.addCall(call('unpriced', { sessionId, costUsd: 0 }));
    const nothing = { inputTokens: 0, outputTokens: 0, cacheHitInputTokens: 0, costUsd: 0 };
    db.addCall(call('failed', { sessionId, status: 'error', ...nothing }));
    db.addCall(call('review', { callKind: 'daily_review' }));
    await imported(db);
    expect(await sessionOf(server, sessionId)).toMatchObject({
      totals: { turns: 1, attempts: 3, cacheReadInputTokens: 800, cost: { certainty: 'EXACT', usd: '0.253' } },
      turns: { nodes: [{ turnId: 'turn' }, { turnId: 'side-calls-2026-03-10', hasGap: false }] },
    });
    expect(await totalsOf('maka-background')).toMatchObject({ turns: 0, attempts: 1, costUsd: '0.25' });
    expect(await server.append([call('review', { callKind: 'daily_review' })])).toMatchObject({ duplicates: 1 });
  });

  test("has the sums of old turns, which fill their turns' gaps and stay when the session goes", async () => {
    const [db, turn] = [makaDatabase('JSON'), inTurn('old')];
    db.addEvents(turn.usage(600, { runtimeSteps: 3 }), turn.status(700, 'completed'));
    db.addCall(call('turn', { sessionId: 'old', turnId: 'turn', callKind: undefined }));
    for (const _ of [1, 2]) {
      await imported(db);
      expect(await sessionOf(server, 'old')).toMatchObject({
        totals: { turns: 1, attempts: 1, cost: { certainty: 'EXACT', usd: '0.25' } },
        turns: { totalCount: 1 },
      });
      db.deleteSession('old');
    }
  });
});

describe('events', () => {
  const failed = (turn: Turn) =>
    turn.event('end', 99, { status: 'failed', actions: { stateDelta: { failureClass: 'tool_step_cap_reached' } } });

  test("name a turn's cause, unless a tool that was never dispatched failed", async () => {
    const [capped, refused] = [inTurn('capped'), inTurn('refused')];
    await server.append([
      failed(capped),
      asks(refused, 'c', 0, 'Search'),
      refused.result('c', 5, true),
      failed(refused),
    ]);
    expect((await turnOf(server, 'capped')).failure).toMatchObject({ causeName: 'tool_step_cap_reached' });
    expect((await turnOf(server, 'refused')).failure).toMatchObject({ code: 'TOOL_FAILED', causeName: 'Search' });
  });

  test("make a permission step of the sandbox's decision, named by its tool call", async () => {
    const turn = inTurn('denied');
    const actions = { stateDelta: { sandboxBoundaryDecision: { decision: 'deny' } } };
    const decision = turn.event('decided', 2, { actions, refs: { toolCallId: 'c' } });
    await server.append([asks(turn, 'c', 0, 'shell'), turn.dispatch('c', 1), decision]);
    expect(await stepsOf(server, 'denied')).toMatchObject([
      { kind: 'TOOL' },
      { kind: 'PERMISSION', decision: 'deny', requestedTool: 'shell' },
    ]);
  });

  test('are kept when such a fact is unreadable', async () => {
    const stateDelta = { failureClass: 7, sandboxBoundaryDecision: { decision: 'maybe' } };
    const odd = { content: { kind: 'function_call' }, actions: { stateDelta }, refs: 1, parentSessionId: {} };
    expect(await server.append([inTurn('odd').event('e', 0, odd)])).toMatchObject({ accepted: 1 });
    expect(await stepsOf(server, 'odd')).toEqual([]);
  });

  test('link a sub-agent to its parent, and no session to itself', async () => {
    const db = makaDatabase('JSON');
    const opened = (id: string, parentSessionId: string) =>
      inTurn(id).event('e', 0, { content: { kind: 'invocation_opened', lineage: { parentSessionId } } });
    db.addEvents(
      inTurn('lead').event('e', 0),
      inTurn('listed').event('e', 0),
      opened('told', 'lead'),
      opened('fork', 'fork'),
    );
    db.addSession({ session_id: 'listed', subagent_parent_session_id: 'lead' });
    db.addSession({ session_id: 'fork', parent_session_id: 'lead' });
    await imported(db);
    const parentOf = (id: string) => `${id}: session(id: "${id}") { parent { id } }`;
    expect(await server.query(`{ ${['lead', 'listed', 'told', 'fork'].map(parentOf)} }`)).toEqual({
      lead: { parent: null },
      listed: { parent: { id: 'lead' } },
      told: { parent: { id: 'lead' } },
      fork: { parent: null },
    });
  });
});
