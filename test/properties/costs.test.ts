import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatMoney, parseMoney } from '../../src/index.ts';
import { having, reportOf, sessionOf, taskOf } from '../support/answers.ts';
import { CauseCostsDocument } from '../support/documents.generated.ts';
import { AGENT, FAILS, inSession, inTrace, inTurn, NO_TOKENS, used } from '../support/records.ts';
import { useServer } from '../support/server.ts';

const server = useServer();
const RUNS = { seed: 20_260_311, numRuns: Number(process.env.PROPERTY_RUNS ?? 60) };

// List prices in cents for a million tokens, written out here so that the truth owes nothing to the server.
const MODELS = {
  'gpt-4o': { provider: 'openai', input: 250, cacheRead: 125, output: 1000 },
  'claude-sonnet-4-5': { provider: 'anthropic', input: 300, cacheRead: 30, cacheWrite: 375, output: 1500 },
  'gemini-2.5-flash-image': { provider: 'gcp.gemini', input: 30, output: 250, image: 3000 },
};

const trueRequests = fc
  .record({
    model: fc.constantFrom(...Object.keys(MODELS)),
    input: fc.integer({ min: 1, max: 30_000 }),
    output: fc.integer({ min: 1, max: 2000 }),
    shares: fc.tuple(fc.nat(2), fc.nat(2), fc.nat(4)),
  })
  .map(({ model, input, output, shares }) => {
    const rates = MODELS[model];
    const part = (whole, share, rate) => (rate ? Math.floor((whole * share) / 4) : 0);
    const cacheable = input >= 1024 ? input : 0;
    const [cacheRead, cacheWrite] = [
      part(cacheable, shares[0], rates.cacheRead),
      part(cacheable, shares[1], rates.cacheWrite),
    ];
    const image = part(output, shares[2], rates.image);
    const lines = { input: input - cacheRead - cacheWrite, cacheRead, cacheWrite, output: output - image, image };
    const cents = Object.entries(lines).reduce((sum, [kind, tokens]) => sum + tokens * (rates[kind] ?? 0), 0);
    return { model, input, output, cacheRead, cacheWrite, cost: BigInt(cents) * 10_000n };
  });

function factsOf({ model, input, output, cacheRead, cacheWrite, cost }) {
  return {
    'gen_ai.operation.name': 'chat',
    'gen_ai.provider.name': MODELS[model].provider,
    'gen_ai.request.model': model,
    ...used(input, output),
    'gen_ai.usage.cache_read.input_tokens': cacheRead,
    'gen_ai.usage.cache_creation.input_tokens': cacheWrite,
    // No key tells the share of images, so only the sender's cost can.
    ...(MODELS[model].image && { 'gen_ai.usage.cost': formatMoney(cost) }),
  };
}

const without = (facts, pattern) => Object.fromEntries(Object.entries(facts).filter(([key]) => !pattern.test(key)));

/** Each way gives a span's attributes and other fields, or null for no span. */
const SPAN_HIDINGS = {
  nothing: (facts) => [facts],
  cache: (facts) => [without(facts, /cache|cost/)],
  input: (facts) => [without(facts, /input_tokens|cost/)],
  output: (facts) => [without(facts, /output_tokens|cost/)],
  usage: (facts) => [without(facts, /usage/)],
  price: (facts) => [{ ...without(facts, /cost/), 'gen_ai.request.model': 'unheard-of' }],
  timeout: (facts) => [{ ...without(facts, /usage/), 'error.type': 'The request timed out after 30 s' }, FAILS],
  damage: (facts) => [{ ...facts, 'gen_ai.usage.input_tokens': -1 }],
  span: () => null,
};

const RECORD_HIDINGS = {
  nothing: {},
  price: { costBasis: 'unpriced', costUsd: undefined },
  interruption: { costBasis: 'unpriced', costUsd: undefined, status: 'interrupted' },
  abort: { costBasis: 'unpriced', costUsd: undefined, status: 'aborted', ...NO_TOKENS },
  damage: { latencyMs: 'long' },
  record: null,
};

const hidden = (ways, mayHide) =>
  fc.tuple(trueRequests, fc.constantFrom('nothing', ...(mayHide ? Object.keys(ways) : [])));
const worlds = (mayHide) =>
  fc.record({
    spans: fc.array(hidden(SPAN_HIDINGS, mayHide), { minLength: 1, maxLength: 3 }),
    records: fc.array(hidden(RECORD_HIDINGS, mayHide), { maxLength: 2 }),
    threshold: fc.constantFrom(0, 2000),
  });

let serial = 0;

/** Sends two failed turns a record at a time. Their own sums of usage are the evidence of what was left out. */
async function send({ spans, records, threshold }) {
  server.setPendingThreshold(threshold);
  const id = `world ${++serial}`;
  const [span, turn, tag] = [inTrace(serial), inTurn(id), { 'x-turnledger-attribute-task-id': id }];
  const output = spans.reduce((sum, [request]) => sum + request.output, 0);
  for (const [index, [request, way]] of spans.entries()) {
    const shown = SPAN_HIDINGS[way](factsOf(request));
    if (shown) await server.traces([span(index + 2, 1, [index, index + 1], ...shown)], tag);
  }
  await server.traces([span(1, 0, [0, 9], { ...AGENT, ...inSession(id), ...used(1, output) }, FAILS)], tag);
  for (const [index, [request, way]] of records.entries()) {
    const fields = RECORD_HIDINGS[way];
    if (fields)
      await server.append([turn.attempt(`a${index}`, index, { costUsd: formatMoney(request.cost), ...fields })], tag);
  }
  if (records.length > 0)
    await server.append([turn.usage(90, { runtimeSteps: records.length }), turn.status(99, 'failed')], tag);
  return { id, truth: [...spans, ...records].reduce((sum, [request]) => sum + request.cost, 0n) };
}

async function everyCostOf(id) {
  const report = await reportOf(server, 'ATTEMPTS', { ...having('task_id', id), groupBy: [{ dimension: 'DAY' }] });
  const { failureCauses } = await server.query(CauseCostsDocument, having('task_id', id));
  const task = await taskOf(server, id);
  const sums = [(await sessionOf(server, id)).totals, report.total, ...report.groups.nodes.map((group) => group.usage)];
  return {
    whole: [...sums, ...(task ? [task] : [])].map(({ cost }) => cost),
    causes: failureCauses.map(({ cost }) => cost),
  };
}

const total = (costs, bound) => costs.reduce((sum, cost) => sum + parseMoney(cost[bound]), 0n);

function expectWithin(costs, truth) {
  expect(total(costs, 'atLeastUsd')).toBeLessThanOrEqual(truth);
  if (costs.every((cost) => cost.atMostUsd !== null)) expect(total(costs, 'atMostUsd')).toBeGreaterThanOrEqual(truth);
}

test('the true total lies in the range of a session, a task, a report and the failure causes', async () => {
  await fc.assert(
    fc.property(worlds(true), async (world) => {
      const { id, truth } = await send(world);
      for (const cost of (await everyCostOf(id)).whole) expectWithin([cost], truth);
      await server.catchUp();
      const { whole, causes } = await everyCostOf(id);
      expectWithin(causes, truth);
      expectWithin([whole[0]], truth);
      for (const cost of whole) expect(cost).toEqual(whole[0]);
    }),
    RUNS,
  );
});

test('with nothing hidden, it is exact', async () => {
  await fc.assert(
    fc.property(worlds(false), async (world) => {
      const { id, truth } = await send(world);
      await server.catchUp();
      const usd = formatMoney(truth);
      for (const cost of (await everyCostOf(id)).whole)
        expect(cost).toEqual({
          certainty: 'EXACT',
          usd,
          atLeastUsd: usd,
          atMostUsd: usd,
          reasons: [],
          unboundedParts: 0,
        });
    }),
    { ...RUNS, numRuns: RUNS.numRuns / 3 },
  );
});
