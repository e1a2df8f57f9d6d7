import { expect, test } from 'vitest';
import { decodeAttempt, decodeReceipt, describeCost, formatMoney } from '../../src/index.ts';
import { parseMoney } from '../../src/model/money.ts';
import { looksLikeName } from '../../src/model/text.ts';
import { priceAt } from '../../src/pricing/price.ts';
import { rangeOfAttempt, rangeOfReceipt } from '../../src/pricing/range.ts';
import { inTurn, NO_TOKENS, receipt } from '../support/records.ts';

function read(range) {
  const { atLeast, atMost, reasons } = describeCost(range, 1);
  return [formatMoney(atLeast), atMost === null ? null : formatMoney(atMost), ...reasons];
}

const sent = (fields) => decodeAttempt(inTurn('s').attempt('a', 0, fields));

test.each([
  ["the sender's cost", { costUsd: 0.5, usageBasis: 'partial', status: 'interrupted' }, ['0.5', '0.5']],
  ['a free request', { costUsd: 0, ...NO_TOKENS }, ['0', '0']],
  ['tokens and no price', {}, ['0', null, 'NO_PRICE']],
  ['the same, though it failed', { status: 'failed' }, ['0', null, 'NO_PRICE']],
  ['no tokens, completed', NO_TOKENS, ['0', null, 'USAGE_MISSING']],
  ['counts of zero, completed', { inputTokens: 0, outputTokens: 0 }, ['0', null, 'USAGE_MISSING']],
  ['no tokens, aborted', { ...NO_TOKENS, status: 'aborted' }, ['0', null, 'USAGE_MISSING']],
  ['no tokens, interrupted', { ...NO_TOKENS, status: 'interrupted' }, ['0', null, 'USAGE_MISSING']],
  ...['APITimeoutError', 'ETIMEDOUT', 'AbortError', 'asyncio.CancelledError', 'DEADLINE_EXCEEDED'].map((errorClass) => [
    `no tokens, failed by ${errorClass}`,
    { ...NO_TOKENS, status: 'failed', errorClass },
    ['0', null, 'USAGE_MISSING'],
  ]),
  ['no tokens, refused', { ...NO_TOKENS, status: 'failed', errorClass: 'RateLimit' }, ['0', '0']],
])('an attempt with %s', (_, fields, expected) => {
  expect(read(rangeOfAttempt(sent(fields)))).toEqual(expected);
});

test.each([
  ['success', 9, ['0', null, 'NO_PRICE']],
  ['partial', null, ['0', null, 'USAGE_MISSING']],
  ['error', null, ['0', '0']],
])('an unpriced receipt of status %s with %s tokens', (status, tokens, expected) => {
  const record = receipt('r', null, {}, { status, prompt_tokens: tokens, completion_tokens: tokens });
  expect(read(rangeOfReceipt(decodeReceipt(record)))).toEqual(expected);
});

const PLAIN = { input: '1', output: '10' };
const CACHING = { ...PLAIN, cacheRead: '0.1', cacheWrite: '1.25', cacheWrite1h: '2' };
const PAINTING = { ...PLAIN, imageOutput: '30', imageInput: '2' };
const [M, CACHE, MEDIA] = [1_000_000, 'CACHE_NOT_REPORTED', 'MEDIA_NOT_REPORTED'];

test.each([
  ['no cache rates', PLAIN, { input: M, output: 0 }, ['1', '1']],
  ['no cache counts', CACHING, { input: M, output: 0 }, ['0.1', '1.25', CACHE]],
  ['too little input to cache', CACHING, { input: 1023, output: 0 }, ['0.001023', '0.001023']],
  ['just enough', CACHING, { input: 1024, output: 0 }, ['0.0001024', '0.00128', CACHE]],
  ['one cache count', CACHING, { input: M, output: 0, cacheRead: 0 }, ['1', '1']],
  ['an emitter that sends all counts', CACHING, { input: M, output: 0, cacheCounts: 'all' }, ['1', '1']],
  [
    'an emitter that omits writes',
    CACHING,
    { input: 2 * M, output: 0, cacheRead: M, cacheCounts: 'reads' },
    ['1.1', '1.35', CACHE],
  ],
  ['one-hour writes', CACHING, { input: 2 * M, output: 0, cacheWrite: 2 * M, cacheWrite1h: M }, ['3.25', '3.25']],
  ['no split of its output', PAINTING, { input: M, output: M }, ['11', '32', MEDIA]],
  ['a split', PAINTING, { input: M, output: 2 * M, imageOutput: M }, ['41', '41']],
  ['only its input', PLAIN, { input: M }, ['1', null, 'USAGE_INCOMPLETE']],
  ['only its output', PLAIN, { output: M }, ['10', null, 'USAGE_INCOMPLETE']],
  ['thinking left out', CACHING, { input: M, output: M, incomplete: true }, ['10.1', null, 'USAGE_INCOMPLETE', CACHE]],
  ['tokens that have no rate', { input: '1' }, { input: M, output: 1 }, ['0', null, 'NO_PRICE']],
])('a request that we price, with %s', (_, given, usage, expected) => {
  const { cost, rates } = priceAt(given, { usage, failed: false });
  const attempt = { ...sent({}), cost: cost ? parseMoney(cost) : null, details: { usage, rates } };
  expect(read(rangeOfAttempt(attempt))).toEqual(expected);
});

test.each([
  ...['429', 'openai.RateLimitError', 'execute_tool get_weather', 'Too Many Requests', 'mcp__fs__read', '検索'].map(
    (text) => [text, true],
  ),
  ...[
    'Tell me about my divorce',
    'Error: secret',
    'Hello, Ann',
    'search "my address"',
    'ann@example.com',
    'Stop.',
    'a\nb',
    '私の住所を教えてくださいませんか',
    'x'.repeat(129),
  ].map((text) => [text, false]),
])('%j looks like a name: %s', (text, expected) => {
  expect(looksLikeName(text)).toBe(expected);
});
