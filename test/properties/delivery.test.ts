import * as fc from 'fast-check';
import { beforeEach, expect, test } from 'vitest';
import {
  buildTaskTransaction,
  decodeRecord,
  describeCost,
  formatInstant,
  formatMoney,
  parseMoney,
  projectSessionTrace,
} from '../../src/index.ts';
import { everyAnswer, having, reportOf, sessionOf, taskOf } from '../support/answers.ts';
import { EraseDocument, RebuildDocument } from '../support/documents.generated.ts';
import { inTurn, traceId } from '../support/records.ts';
import { attemptsIn, sendSpans, turnsOfTrace } from '../support/scoped-spans.ts';
import { useServer } from '../support/server.ts';
import { agentTraces, TRACES } from './agent-traces.ts';
import { ledgers, spanSets, withDelivery } from './arbitraries.ts';

const server = useServer();
// At 0, every append to a turn that has records leaves it pending.
beforeEach(() => server.setPendingThreshold(0));
const RUNS = { seed: 20_260_310, numRuns: Number(process.env.PROPERTY_RUNS ?? 25) };

async function eraseAll() {
  await server.query(EraseDocument, { input: { before: '9999-01-01T00:00:00Z' } });
}

/** The reads that must be right at once, also while turns are pending. */
async function namedAnswers() {
  const answers = [];
  for (const id of ['s1', 's2', ...TRACES.map(traceId)]) answers.push(await sessionOf(server, id));
  // A task's sessions are a list, whose order may lag.
  const withoutOrder = (key, value) => (key === 'sessions' ? value.nodes.map(({ id }) => id).sort() : value);
  for (const id of ['t1', 't2']) answers.push(JSON.parse(JSON.stringify(await taskOf(server, id), withoutOrder)));
  return answers;
}

async function answersAfter(deliver) {
  await eraseAll();
  await deliver();
  return { named: await namedAnswers(), all: await everyAnswer(server) };
}

async function deliverAll(batches, inParallel, send) {
  const queue = batches.values();
  const writer = async () => {
    for (const batch of queue) await send(batch);
  };
  await Promise.all(Array.from({ length: inParallel ? 8 : 1 }, writer));
}

const sendScoped = (batch) => sendSpans(server, batch);
const THRESHOLDS = fc.constantFrom(0, 3, 2000);

test.each([
  ['records', ledgers, (batch) => server.append(batch)],
  ['spans', spanSets, (batch) => server.traces(batch)],
  ['split turns, nested runs and twins', agentTraces({ withCopies: false }), sendScoped],
])(
  'any order, batching and repetition of %s gives the same answers, which a rebuild leaves alone',
  async (_, sets, send) => {
    await fc.assert(
      fc.property(withDelivery(sets), fc.boolean(), THRESHOLDS, async ({ items, batches }, inParallel, threshold) => {
        server.setPendingThreshold(threshold);
        const expected = await answersAfter(() => send(items));
        const delivered = await answersAfter(() => deliverAll(batches, inParallel, send));
        expect(delivered).toEqual(expected);
        await server.query(RebuildDocument);
        expect(await everyAnswer(server)).toEqual(expected.all);
      }),
      RUNS,
    );
  },
);

/** Which copy holds the cost follows arrival, so only these do not. */
async function ungroupedSums() {
  const sessions = [];
  for (const id of ['s1', 's2', ...TRACES.map(traceId)]) {
    const { turns, attempts, toolCalls, inputTokens, outputTokens, cost } = (await sessionOf(server, id))?.totals ?? {};
    sessions.push({ turns, attempts, toolCalls, inputTokens, outputTokens, cost });
  }
  await server.catchUp();
  return { sessions, total: (await reportOf(server, 'ATTEMPTS')).total };
}

test('with copies across traces, any delivery gives the same sums, and a rebuild moves no cost', async () => {
  const seen = new Set();
  await fc.assert(
    fc.property(
      withDelivery(agentTraces({ withCopies: true })),
      fc.boolean(),
      THRESHOLDS,
      async ({ items, batches }, inParallel, threshold) => {
        server.setPendingThreshold(threshold);
        await eraseAll();
        await sendScoped(items);
        const expected = await ungroupedSums();
        await eraseAll();
        await deliverAll(batches, inParallel, sendScoped);
        expect(await ungroupedSums()).toEqual(expected);
        const answers = await everyAnswer(server);
        await server.query(RebuildDocument);
        expect(await everyAnswer(server)).toEqual(answers);

        for (const id of TRACES.map(traceId)) {
          const turns = await turnsOfTrace(server, id);
          const attempts = turns.flatMap(attemptsIn);
          if (turns.length > 1) seen.add('split turns');
          if (turns.some((turn) => turn.agentRuns.some((run) => run.parentAgentRunId))) seen.add('nested runs');
          if (attempts.length < items.filter((span) => span.traceId === id && span.name === 'chat').length)
            seen.add('twins');
          if (attempts.some((attempt) => attempt.isCopy)) seen.add('copies');
        }
      },
    ),
    RUNS,
  );
  expect([...seen].sort()).toEqual(['copies', 'nested runs', 'split turns', 'twins']);
});

const money = (amount) => (amount === null ? null : formatMoney(amount));
const costShown = (range, requests) => {
  const { usd, atLeast, atMost, ...rest } = describeCost(range, requests);
  return { ...rest, usd: money(usd), atLeastUsd: money(atLeast), atMostUsd: money(atMost) };
};
const shown = ({ durationMicros, cost, atLeast, atMost, reasons, unboundedParts, uncountedTurns, ...counts }) => ({
  ...counts,
  durationMs: Number(durationMicros) / 1000,
  costUsd: money(cost),
});

test("the server's summaries and tasks equal the library's fresh projection", async () => {
  await fc.assert(
    fc.property(withDelivery(ledgers), async ({ batches }) => {
      await eraseAll();
      for (const batch of batches) await server.append(batch);
      const decoded = batches.flat().map((record) => decodeRecord(JSON.parse(JSON.stringify(record))));
      const [events, attempts, receipts] = ['event', 'attempt', 'receipt'].map((kind) =>
        decoded.filter((one) => one.kind === kind).map((one) => one.record),
      );

      const session = await sessionOf(server, 's1');
      const trace = projectSessionTrace({
        sessionId: 's1',
        events,
        attempts,
        unreadableRecords: session?.coverage.unreadableRecords,
      });
      expect(session?.turns.nodes ?? []).toMatchObject(
        trace.turns.map(({ runId, turnId, status, totals, attributes, failure }) => ({
          runId,
          turnId,
          status,
          totals: shown(totals),
          attributes,
          failure: failure && { code: failure.code },
        })),
      );
      if (session) {
        const { totals, attributes, endedAt, coverage } = trace;
        expect(session).toMatchObject({
          totals: { ...shown(totals), cost: costShown(totals, totals.attempts) },
          attributes,
          endedAt: endedAt && formatInstant(endedAt),
          coverage: { modelCalls: coverage.modelCalls },
        });
      }

      for (const meter of [undefined, 'RECEIPTS', 'ATTEMPTS']) {
        const task = buildTaskTransaction({ taskId: 't1', meter, receipts, attempts });
        expect({ task: await taskOf(server, 't1', { meter }) }).toMatchObject({
          task: task && {
            ...{
              meter: task.meter,
              transactionId: task.transactionId,
              status: task.status,
              unknownCostEventCount: task.unknownCostEventCount,
            },
            ...{
              knownTotalCostUsd: money(task.knownTotalCost),
              cost: { atLeastUsd: money(task.atLeast) },
              startedAt: formatInstant(task.startedAt),
              endedAt: formatInstant(task.endedAt),
            },
            events: {
              nodes: task.events.map(({ eventId, status, cost }) => ({ eventId, status, costUsd: money(cost) })),
            },
          },
        });
      }
    }),
    RUNS,
  );
});

test('of settlements that tie, the last to first arrive stands, through any replay, export and restore', async () => {
  const settlement = (cost) => inTurn('s1').attempt('tied', 0, { costUsd: cost });
  const costs = fc.array(fc.integer({ min: 1, max: 4 }), { minLength: 2, maxLength: 7 });
  await fc.assert(
    fc.property(costs, fc.integer({ min: 1, max: 3 }), async (sent, size) => {
      const standing = async () => (await sessionOf(server, 's1')).totals.costUsd;
      const winner = String([...new Set(sent)].at(-1));
      await eraseAll();
      for (let at = 0; at < sent.length; at += size) await server.append(sent.slice(at, at + size).map(settlement));
      expect(await standing()).toBe(winner);

      const backup = await (await server.get('/v1/export')).text();
      await eraseAll();
      await server.append(backup);
      expect(await server.append(sent.map(settlement))).toMatchObject({ accepted: 0 });
      expect(await standing()).toBe(winner);

      await eraseAll();
      await server.append([settlement(sent[0])]);
      await server.append(backup);
      await server.append(sent.map(settlement));
      expect(await standing()).toBe(winner);
    }),
    RUNS,
  );
});

test('a session, a task and a report agree on the same records', async () => {
  await fc.assert(
    fc.property(ledgers, spanSets, async (records, spans) => {
      await eraseAll();
      const tag = { 'x-turnledger-attribute-job': 'all' };
      await server.append(records, tag);
      await server.traces(spans, tag);
      const { nodes } = (await everyAnswer(server)).sessions.sessions;
      const figures = (cost, unknown) => ({ cost: parseMoney(cost ?? 0), unknown });
      const sum = (of) => nodes.reduce((total, { totals }) => total + of(totals.cost), 0n);
      const { cost: range } = (await reportOf(server, 'ATTEMPTS', having('job', 'all'))).total;
      expect([parseMoney(range.atLeastUsd), BigInt(range.unboundedParts)]).toEqual([
        sum((cost) => parseMoney(cost.atLeastUsd)),
        sum((cost) => BigInt(cost.unboundedParts)),
      ]);
      const ofJob = await taskOf(server, 'all', { attributeName: 'job', meter: 'ATTEMPTS' });
      expect(ofJob?.cost ?? range).toEqual(range);
      const ofMeter = async (meter) => {
        const task = await taskOf(server, 'all', { attributeName: 'job', meter });
        const ofTask = figures(task?.knownTotalCostUsd, task?.unknownCostEventCount ?? 0);
        for (const filter of [having('job', 'all'), {}]) {
          const { total } = await reportOf(server, meter, filter);
          expect(figures(total.knownCostUsd, total.unknownCostRequests)).toEqual(ofTask);
        }
        return ofTask;
      };
      await ofMeter('RECEIPTS');
      expect(await ofMeter('ATTEMPTS')).toEqual({
        cost: nodes.reduce((sum, { totals }) => sum + parseMoney(totals.costUsd ?? 0), 0n),
        unknown: nodes.reduce((sum, { totals }) => sum + totals.unknownCostCalls, 0),
      });
    }),
    RUNS,
  );
});
