import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { reportOf, sessionOf, stepsOf } from '../support/answers.ts';
import { FillPricesDocument, RebuildDocument } from '../support/documents.generated.ts';
import { runCli } from '../support/processes.ts';
import { EPOCH, GPT_4O, inSession, inTrace, inTurn, traceId, used } from '../support/records.ts';
import { startTestServer, useServer } from '../support/server.ts';
import { emptyStore, scratchFolder } from '../support/stores.ts';

function priceFile(content) {
  const path = join(scratchFolder(), 'prices.json');
  writeFileSync(path, typeof content === 'string' ? content : `\ufeff${JSON.stringify({ models: content })}`);
  return path;
}

const rates = (inputUsdPerMillion, outputUsdPerMillion, rest = {}) => ({
  inputUsdPerMillion,
  outputUsdPerMillion,
  ...rest,
});
const model = (name, provider?) => ({
  'gen_ai.operation.name': 'chat',
  'gen_ai.request.model': name,
  ...(provider && { 'gen_ai.provider.name': provider }),
});
const tier = (name) => ({ 'openai.response.service_tier': name });
const cached = (read, write) => ({
  'gen_ai.usage.cache_read.input_tokens': read,
  'gen_ai.usage.cache_creation.input_tokens': write,
});
const SONNET = model('claude-sonnet-4-5', 'anthropic');

describe('an attempt is priced', () => {
  const server = useServer({
    prices: priceFile([
      { model: 'house', aliases: ['House-Latest'], ...rates(1, 2, { cacheReadUsdPerMillion: '0.1' }) },
      { model: 'house', from: '2026-06-01', ...rates(10, 20) },
      { model: 'house', provider: 'reseller', ...rates(3, 3) },
      { model: 'house', serviceTier: 'flex', ...rates(0.5, 1) },
      { model: 'house', aboveInputTokens: 100_000, ...rates(4, 8) },
      { model: 'tiny', ...rates('0.0000005', 0) },
      { model: 'embedder', inputUsdPerMillion: 1 },
      { model: 'gpt-4o-mini', free: true },
    ]),
  });
  let traces = 0;

  test.each([
    [
      "by the sender's cost first",
      { ...model('house'), ...used(1, 1), 'llm.cost.total': 0.0031999999999999997 },
      '0.0032',
      'sender',
    ],
    [
      'past a reported 0, which is a placeholder',
      { ...GPT_4O, ...used(400, 0), 'gen_ai.usage.cost': 0 },
      '0.001',
      'genai-prices:openai/gpt-4o',
    ],
    [
      'by an alias in the file, with cache rates',
      { ...model('house-latest'), ...used(1000, 100), ...cached(500, 100) },
      '0.00075',
      'price-file:*/house',
    ],
    [
      "by the file's rate at the call's date",
      { ...model('house'), ...used(1000, 100) },
      '0.012',
      'price-file:*/house',
      '2026-06-01',
    ],
    [
      "by the provider's own entry",
      { ...model('house', 'reseller'), ...used(1000, 0) },
      '0.003',
      'price-file:reseller/house',
    ],
    [
      "by a service tier's entry",
      { ...model('house'), ...used(1000, 0), ...tier('flex') },
      '0.0005',
      'price-file:*/house@flex',
    ],
    ['by a long-context entry', { ...model('house'), ...used(200_000, 0) }, '0.8', 'price-file:*/house'],
    ['exactly, rounded once', { ...model('tiny'), ...used(3, 9) }, '0.000000000002', 'price-file:*/tiny'],
    ['as free only by the file', { ...model('gpt-4o-mini', 'openai'), ...used(9, 9) }, '0', 'price-file:*/gpt-4o-mini'],
    [
      'by the catalogue, with reasoning inside output',
      { ...SONNET, ...used(1000, 100), ...cached(600, 200), 'gen_ai.usage.reasoning_tokens': 50 },
      '0.00303',
      'genai-prices:anthropic/claude-sonnet-4-5',
    ],
    [
      'by a long-context tier for the whole request',
      { ...SONNET, ...used(200_001, 1000) },
      '1.222506',
      'genai-prices:anthropic/claude-sonnet-4-5',
    ],
    [
      'by model alone without a provider',
      { ...model('gpt-4o'), ...used(400, 0), ...tier('default') },
      '0.001',
      'genai-prices:openai/gpt-4o',
    ],
    [
      "by the catalogue's rate for a tier",
      { ...model('gpt-5', 'openai'), ...used(1000, 0), ...tier('flex') },
      '0.000625',
      'genai-prices:openai/gpt-5@flex',
      '2026-11-01',
    ],
    [
      "under the conventions' name for a provider",
      { ...model('gemini-2.5-pro', 'gcp.gen_ai'), ...used(1000, 0) },
      '0.00125',
      'genai-prices:google/gemini-2.5-pro',
    ],
    [
      'by its input alone if it is an embedding',
      { ...model('house'), 'gen_ai.operation.name': 'embeddings', 'gen_ai.usage.input_tokens': 1000 },
      '0.001',
      'price-file:*/house',
    ],
    [
      'never by its input alone otherwise',
      { ...GPT_4O, 'gen_ai.usage.input_tokens': 1000 },
      null,
      'genai-prices:openai/gpt-4o',
    ],
    [
      'never by its output alone',
      { ...GPT_4O, 'gen_ai.usage.output_tokens': 1000 },
      null,
      'genai-prices:openai/gpt-4o',
    ],
    ['never without usage', GPT_4O, null],
    ['never for empty usage', { ...GPT_4O, ...used(0, 0) }, null],
    ['never for an unknown model', { ...model('gpt-4o-ish', 'acme'), ...used(9, 9) }, null],
    ['never for a tier without a rate', { ...GPT_4O, ...used(9, 9), ...tier('flex') }, null],
    ['never for tokens without a rate', { ...model('embedder'), ...used(9, 9) }, null],
    [
      'never by a catalogue entry without rates',
      { ...model('deepseek/deepseek-r1:free', 'openrouter'), ...used(9, 9) },
      null,
    ],
    [
      "never at the author's rates for a router's free variant",
      { ...model('deepseek/deepseek-r1:free', 'deepseek'), ...used(9, 9) },
      null,
    ],
  ])('%s', async (_, attributes, costUsd, source = null, date = null) => {
    const ms = date ? Date.parse(date) - EPOCH : 0;
    await server.traces([inTrace(++traces)(1, 0, [ms, ms + 9], attributes)]);
    const [call] = await stepsOf(server, traceId(traces));
    expect(call.attempts).toMatchObject([{ costUsd, rates: source && { source } }]);
  });
});

test('a cost stays frozen when the file changes, and filling prices only what has none', async () => {
  const store = await emptyStore();
  const span = inTrace(1);
  const call = (id, name, usage = used(1_000_000, 0)) =>
    span(id, 1, [id, id + 1], { ...model(name), ...usage, ...inSession('s') });
  const before = await startTestServer({ prices: priceFile([{ model: 'old', ...rates(1, 1) }]) }, store);
  await before.traces([call(2, 'old'), call(3, 'new'), call(4, 'never'), call(5, 'new', {})]);
  await before.append([inTurn('ledger').attempt('a', 0, { modelId: 'new' })]);
  await before.stop();

  const after = await startTestServer(
    { prices: priceFile(['old', 'new'].map((name) => ({ model: name, ...rates(5, 5) }))) },
    store,
  );
  const costs = async () => (await stepsOf(after, 's')).map((step) => step.costUsd);
  await after.traces([call(2, 'old'), call(3, 'new'), call(6, 'old')]);
  await after.query(RebuildDocument);
  expect(await costs()).toEqual(['1', null, null, null, '5']);

  expect((await after.query(FillPricesDocument)).pricesFill).toEqual({ priced: 2, stillUnpriced: 1 });
  expect(await costs()).toEqual(['1', '5', null, null, '5']);
  expect((await sessionOf(after, 's')).totals.costUsd).toBe('11');
  expect((await sessionOf(after, 'ledger')).totals.costUsd).toBe('0.0006');
  expect((await reportOf(after, 'ATTEMPTS')).total).toMatchObject({ knownCostUsd: '11.0006', unknownCostRequests: 2 });
  expect((await after.query(FillPricesDocument)).pricesFill).toEqual({ priced: 0, stillUnpriced: 1 });
  await after.stop();
  await store.drop();
});

test.each([
  [
    [
      { model: 'a', ...rates(1, 1) },
      { model: 'b', ...rates(-1, 1) },
    ],
    'entry 2 (b): inputUsdPerMillion',
  ],
  [[{ model: 'a', inputUsdPerMilion: 1 }], 'inputUsdPerMilion'],
  [[{ model: 'a', ...rates(0, 0) }], 'entry 1 (a): every rate is 0'],
  [[{ model: 'a', from: '01/02/2026', free: true }], 'entry 1 (a): from: must be a date'],
  [
    [
      { model: 'a', free: true },
      { model: 'b', aliases: ['A'], ...rates(1, 1) },
    ],
    'entry 2 (b): entry 1 already prices a',
  ],
  ['{"models": [', 'is not JSON'],
])('a bad price file stops start-up and names the entry: %#', async (content, message) => {
  const { code, stderr } = await runCli(['serve', '--demo', '--port', '0'], {
    env: { TURNLEDGER_PRICES: priceFile(content) },
  });
  expect(code).not.toBe(0);
  expect(stderr).toContain(message);
});
