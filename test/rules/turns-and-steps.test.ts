import { describe, expect, test } from 'vitest';
import { sessionOf, stepsOf, turnOf } from '../support/answers.ts';
import { inTurn, iso, REFUSED } from '../support/records.ts';
import { useServer } from '../support/server.ts';

const server = useServer({ errorText: 'runtime' });

describe('turns', () => {
  test('are a run and a turn id, sorted by start, run and turn', async () => {
    const keys = [
      ['z', 'r9', 0],
      ['same', 'r1', 5],
      ['a', 'r2', 5],
      ['same', 'r2', 5],
    ];
    await server.append(
      keys.toReversed().map(([turnId, runId, ms]) => inTurn('runs', turnId, runId).event(turnId + runId, ms)),
    );
    const { nodes } = (await sessionOf(server, 'runs')).turns;
    expect(nodes.map(({ turnId, runId }) => [turnId, runId])).toEqual(keys.map((key) => key.slice(0, 2)));
  });

  test('are bounded by any record, with or without steps', async () => {
    const [talk, work] = [inTurn('talk'), inTurn('work')];
    await server.append([talk.event('text', 3), talk.usage(40), work.attempt('a', 0), work.event('text', 10)]);
    expect(await turnOf(server, 'talk')).toMatchObject({
      startedAt: iso(3),
      endedAt: iso(40),
      durationMs: 37,
      steps: { nodes: [] },
    });
    expect(await turnOf(server, 'work')).toMatchObject({ startedAt: iso(0), endedAt: iso(50) });
  });

  test.each([
    [
      'the first terminal status',
      (turn) => [turn.status(9, 'failed'), turn.status(5, 'cancelled'), turn.status(1, 'streaming')],
      'CANCELLED',
    ],
    ['a last event that is an error', (turn) => [turn.error('e', 5, 'x'), turn.attempt('a', 10)], 'FAILED'],
    ['an error that something follows', (turn) => [turn.error('e', 5, 'x'), turn.event('text', 6)], 'OPEN'],
  ])('take their status from %s', async (name, write, status) => {
    await server.append(write(inTurn(name)));
    expect((await turnOf(server, name)).status).toBe(status);
  });
});

describe('steps', () => {
  test('sort by start; on a tie calls come first, by step and id, then event order', async () => {
    const turn = inTurn('tie');
    await server.append([
      turn.error('z', 5, 'x'),
      turn.dispatch('y', 5),
      turn.attempt('a', 5, { step: 1 }),
      turn.attempt('c', 5),
      turn.attempt('b', 5),
      turn.dispatch('early', 4),
    ]);
    expect((await stepsOf(server, 'tie')).map((step) => step.stepId)).toEqual(['early', 'b', 'c', 'a', 'z', 'y']);
  });

  test('a logical call spans its attempts, with the status of the last and the names of the first', async () => {
    const turn = inTurn('retried');
    const attempt = (ordinal, fields) =>
      turn.attempt(`try ${9 - ordinal}`, ordinal * 100, { logicalCallId: 'call', attempt: ordinal, ...fields });
    await server.append([
      attempt(2, { costUsd: 0.5, modelId: 'fallback', providerId: 'other', step: 7, callKind: 'other' }),
      attempt(0, { ...REFUSED, step: 3, httpStatus: 429, connectionSlug: 'primary' }),
      attempt(1, { status: 'interrupted', costUsd: 0.25 }),
    ]);
    expect(await stepsOf(server, 'retried')).toMatchObject([
      {
        ...{ stepId: 'call', status: 'COMPLETED', durationMs: 250, costUsd: '0.75' },
        ...{ modelId: 'model-a', providerId: 'vendor', stepIndex: 3, callKind: 'main', connectionSlug: 'primary' },
        attempts: [
          { ordinal: 0, httpStatus: 429, usageBasis: 'MISSING' },
          { ordinal: 1, status: 'INTERRUPTED' },
          { ordinal: 2, modelId: 'fallback' },
        ],
      },
    ]);
  });

  const same = { callId: 'call' };
  test.each([
    [
      'the latest dispatch before it',
      (t) => [t.dispatch('a', 0, same), t.dispatch('b', 5, same), t.result('call', 9, true)],
      [
        ['IN_FLIGHT', null],
        ['FAILED', 4],
      ],
    ],
    [
      'its own dispatch when ids are reused',
      (t) => [t.dispatch('a', 0, same), t.result('call', 2, true), t.dispatch('b', 5, same), t.result('call', 9)],
      [
        ['FAILED', 2],
        ['COMPLETED', 4],
      ],
    ],
    [
      'the next dispatch when none is before it',
      (t) => [t.result('call', 3), t.dispatch('a', 5, same)],
      [['COMPLETED', 0]],
    ],
    ['nothing when there is no dispatch', (t) => [t.result('call', 3, true)], []],
  ])('a result answers %s', async (name, write, expected) => {
    await server.append(write(inTurn(name)));
    expect((await stepsOf(server, name)).map((step) => [step.status, step.durationMs])).toEqual(expected);
  });

  test('every tool has a recovery policy, and is recovered only by a decision that names it', async () => {
    const turn = inTurn('recovery');
    const recovery = (id, kind) =>
      turn.event(`about ${id}`, 9, {
        actions: {
          toolRecovery: { kind, payload: { operationId: `op:${id}`, disposition: 'parked', reasonCode: 'why' } },
        },
      });
    await server.append([
      turn.dispatch('a', 0),
      turn.dispatch('b', 1),
      recovery('a', 'maka.tool.recovery_decision'),
      recovery('b', 'maka.tool.probe'),
    ]);
    expect(await stepsOf(server, 'recovery')).toMatchObject([
      {
        stepId: 'a',
        recoveryPolicy: 'reconcile',
        recovered: { disposition: 'parked', reasonCode: 'why' },
        endedAt: null,
      },
      { stepId: 'b', recoveryPolicy: 'reconcile', recovered: null },
    ]);
  });

  test('a denial and a checkpoint complete, an error fails, and the summarizer is a call of its own', async () => {
    const turn = inTurn('instants');
    await server.append([
      turn.event('p', 1, { actions: { permissionDecision: { decision: 'deny', toolName: 'rm' } } }),
      turn.event('history-compact:cp:7', 2),
      { ...turn.error('e', 3, 'oops', 'E7'), status: 'completed' },
      turn.attempt('summary', 4, { callKind: 'history_compact' }),
    ]);
    expect(await stepsOf(server, 'instants')).toMatchObject([
      {
        kind: 'PERMISSION',
        status: 'COMPLETED',
        decision: 'deny',
        requestedTool: 'rm',
        endedAt: iso(1),
        durationMs: 0,
      },
      { kind: 'COMPACTION', status: 'COMPLETED', checkpointId: 'cp:7' },
      { kind: 'ERROR', status: 'FAILED', code: 'E7', message: 'oops' },
      { kind: 'MODEL_CALL', callKind: 'history_compact' },
    ]);
  });
});

describe('failure', () => {
  const failedTool = (t, id, from, to) => [t.dispatch(id, from, { toolName: `tool ${id}` }), t.result(id, to, true)];
  const retry = { logicalCallId: 'a', attempt: 1 };
  const blames = (code, stepId, causeName, message = null) => ({
    code,
    causeName,
    message,
    step: stepId && { stepId },
  });
  test.each([
    ['a completed turn has none', 'completed', (t) => failedTool(t, 'a', 0, 5), null],
    ['an open turn has none', 'streaming', (t) => failedTool(t, 'a', 0, 5), null],
    [
      'an aborted turn blames no step',
      'aborted',
      (t) => [...failedTool(t, 'a', 0, 5), t.error('e', 6, 'stop')],
      blames('TURN_ABORTED', null, null, 'stop'),
    ],
    [
      'a cancelled turn blames no step',
      'cancelled',
      (t) => failedTool(t, 'a', 0, 5),
      blames('TURN_CANCELLED', null, null),
    ],
    [
      'the first to fail, not to start',
      'failed',
      (t) => [...failedTool(t, 'a', 0, 90), ...failedTool(t, 'b', 5, 20)],
      blames('TOOL_FAILED', 'b', 'tool b'),
    ],
    [
      'a tie goes by step order',
      'failed',
      (t) => [...failedTool(t, 'b', 5, 20), ...failedTool(t, 'a', 0, 20)],
      blames('TOOL_FAILED', 'a', 'tool a'),
    ],
    [
      'a call fails with its last attempt',
      'failed',
      (t) => [
        t.attempt('a', 0, REFUSED),
        t.attempt('a2', 100, { ...REFUSED, ...retry }),
        ...failedTool(t, 'b', 60, 70),
      ],
      blames('TOOL_FAILED', 'b', 'tool b'),
    ],
    [
      'a failed call',
      'failed',
      (t) => [t.attempt('a', 0, REFUSED), t.error('e', 60, 'one'), t.error('f', 70, 'two')],
      blames('MODEL_CALL_FAILED', 'a', 'model-a', 'two'),
    ],
    [
      'a call that succeeded on a retry did not fail',
      'failed',
      (t) => [t.attempt('a', 0, REFUSED), t.attempt('a2', 100, retry)],
      blames('TURN_FAILED', null, null),
    ],
    [
      'an error that came first',
      'failed',
      (t) => [t.error('e', 3, 'boom', 'E1'), ...failedTool(t, 'a', 0, 5)],
      blames('TURN_FAILED', 'e', 'E1', 'boom'),
    ],
  ])('%s', async (name, status, write, failure) => {
    const turn = inTurn(name);
    await server.append([...write(turn), turn.status(999, status)]);
    expect((await turnOf(server, name)).failure).toEqual(failure);
  });
});
