// However a session's transcript, logs and spans are cut up, shuffled and repeated, each thing in it counts once.
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { chunksOf } from '../../src/model/collections.ts';
import { sendLogs } from '../support/agent-logs.ts';
import { everyAnswer } from '../support/answers.ts';
import { RebuildDocument } from '../support/documents.generated.ts';
import { claudeLogsOf, claudeSpansOf, codexLogsOf, turnsIn, UNSEEN_OUTPUT } from '../support/retold-sessions.ts';
import { sendSpans } from '../support/scoped-spans.ts';
import { useServer } from '../support/server.ts';
import { eraseAll, send, storeTotals } from '../support/transcript-answers.ts';
import { claudeSession, codexSession, recordsOf } from '../support/transcripts.ts';

// Shrinking a failure would replay whole sessions hundreds of times.
const RUNS = { endOnFailure: true, seed: 20_260_312, numRuns: Number(process.env.PROPERTY_RUNS ?? 12) };
const server = useServer();

const deliveries = fc.record({
  seed: fc.nat(10_000),
  withIds: fc.boolean(),
  threshold: fc.constantFrom(0, 2000),
  chance: fc.array(fc.nat(), { minLength: 64, maxLength: 64 }),
});

type Output = [items: unknown[], send: (items: never[]) => Promise<unknown>];

const transcript = (lines): Output => [lines, (batch) => send(server, batch)];
const logs = (items): Output => [items, async (batch) => expect(await sendLogs(server, batch)).toEqual({})];
const spans = (items): Output => [items, (batch) => sendSpans(server, batch)];

/** Each output goes in three batches, one batch goes twice, and two are under way at a time. */
async function deliver(outputs: Output[], { chance, threshold }) {
  const shuffled = (items) =>
    items
      .map((item, index) => ({ item, place: chance[index % chance.length] }))
      .sort((left, right) => left.place - right.place)
      .map(({ item }) => item);
  const batches = outputs.flatMap(([items, sendBatch]) =>
    Array.from(chunksOf(shuffled(items), Math.ceil(items.length / 3)), (batch) => () => sendBatch(batch as never[])),
  );
  await eraseAll(server);
  server.setPendingThreshold(threshold);
  for (const pair of chunksOf(shuffled([...batches, batches[0]]), 2)) await Promise.all(pair.map((batch) => batch()));
}

async function expectAsRebuilt() {
  const answers = await everyAnswer(server);
  await server.query(RebuildDocument);
  expect(await everyAnswer(server)).toEqual(answers);
}

const sumOf = (turns, count) => turns.flatMap((turn) => turn.answered).reduce((sum, each) => sum + count(each), 0);

test("Claude Code's transcript, logs and spans give its true totals, with the output that only the last two saw", () =>
  fc.assert(
    fc.property(deliveries, fc.subarray(['logs', 'spans'], { minLength: 1 }), async (delivery, others) => {
      const { files, truth } = claudeSession({ seed: delivery.seed, turns: 3 });
      const lines = recordsOf(files);
      const turns = turnsIn(lines);
      const retold = { logs: logs(claudeLogsOf(turns, delivery.withIds)), spans: spans(claudeSpansOf(turns)) };
      await deliver([transcript(lines), ...others.map((name) => retold[name])], delivery);

      const { counts, cost } = await storeTotals(server);
      const unseen = sumOf(turns, ({ usageBasis }) => (usageBasis === 'PARTIAL' ? UNSEEN_OUTPUT : 0));
      // A retry is one only beside the failure before it, which no other output has.
      expect(counts).toEqual({ ...truth, outputTokens: truth.outputTokens + unseen, retries: expect.any(Number) });
      // Requests outside any turn are not told again, so they stay unfinished.
      const unfinished = lines.filter((line) => JSON.parse(line).record.usageBasis === 'PARTIAL').length;
      expect(cost.reasons.includes('USAGE_INCOMPLETE')).toBe(unfinished > unseen / UNSEEN_OUTPUT);
      await expectAsRebuilt();
    }),
    RUNS,
  ));

test('logs and spans give what the logs give alone', () =>
  fc.assert(
    fc.property(deliveries, async (delivery) => {
      const turns = turnsIn(recordsOf(claudeSession({ seed: delivery.seed, turns: 3 }).files));
      const ofLogs = logs(claudeLogsOf(turns, delivery.withIds));
      await deliver([ofLogs], delivery);
      const alone = await storeTotals(server);
      expect(alone.counts).toMatchObject({ turns: turns.length, attempts: sumOf(turns, () => 1) });
      await deliver([spans(claudeSpansOf(turns)), ofLogs], delivery);
      expect(await storeTotals(server)).toEqual(alone);
    }),
    RUNS,
  ));

test("Codex's transcript and logs, which share no request id, give its true totals", () =>
  fc.assert(
    fc.property(deliveries, async (delivery) => {
      const { files, truth } = codexSession({ seed: delivery.seed, turns: 3 });
      const lines = recordsOf(files);
      await deliver([transcript(lines), logs(codexLogsOf(turnsIn(lines)))], delivery);
      expect((await storeTotals(server)).counts).toEqual(truth);
      await expectAsRebuilt();
    }),
    RUNS,
  ));
