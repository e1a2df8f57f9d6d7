// What the released version is sent: every kind of record, in the forms that a migration could get wrong.
import { traceExport } from '../support/client.ts';
import { hugeTurn, range, wholeTurn } from '../support/load.ts';
import {
  AGENT,
  FAILS,
  GPT_4O,
  inSession,
  inTrace,
  inTurn,
  iso,
  keyValues,
  NO_TOKENS,
  REFUSED,
  receipt,
  spanId,
  toolNamed,
  traceId,
  used,
} from '../support/records.ts';

const DAY_MS = 86_400_000;
const OVER_HUGE = 2100;

const ODD_TEXT = 'é "quoted" \\ back\\u0000slash\ttab \u2028 𝒳';

// U+FF5E sorts before an emoji in bytes and after it in UTF-16; jsonb sorts by length, and JavaScript puts numbers first.
const ODD_ATTRIBUTES = Object.fromEntries([
  ...['\uff5e', '😀', '__proto__', 'constructor', 'Z', 'a', 'a b', '10', '9', 'nul\0name'].map((name) => [
    name,
    `${name} ${ODD_TEXT}`,
  ]),
  ['empty', ''],
  ['half', 'a pair \ud83d'],
  ['task_id', 'odd'],
]);

/** The ids of a plain turn, of one with odd text, of those that a trace could have, and of near misses. */
export const TURN_KEYS = [
  ['ledger', 'turn', 'run'],
  [`session ${ODD_TEXT}`, 'turn 😀', 'run \uff5e'],
  ['spans', traceId(1), traceId(1)],
  ['spans', spanId(77), traceId(1)],
  ['elsewhere', traceId(1), traceId(1)],
  ['no spans', traceId(900), traceId(900)],
  ['near miss', 'turn', traceId(1)],
  ['near miss', traceId(0xabc).toUpperCase(), traceId(0xabc).toUpperCase()],
] as const;

function everyEvent(turn, name) {
  const recovery = { operationId: `op:${name}/lost`, disposition: 'parked', reasonCode: 'restart' };
  return [
    turn.dispatch(`${name}/tool`, 10),
    turn.result(`${name}/tool`, 20, true),
    turn.dispatch(`${name}/lost`, 30, { toolName: ODD_TEXT }),
    turn.event(`${name}/recovery`, 40, {
      actions: { toolRecovery: { kind: 'maka.tool.recovery_decision', payload: recovery } },
    }),
    turn.event(`${name}/denied`, 50, { actions: { permissionDecision: { decision: 'deny', toolName: 'shell' } } }),
    turn.event(`history-compact:${name} 😀`, 60, { content: { kind: 'error', message: ODD_TEXT } }),
    turn.event(`${name}/silent`, 60),
    // At one instant, so only their order of arrival tells which is first.
    turn.error(`${name}/z`, 70, `first \0 \ud83d ${ODD_TEXT}`, 503),
    turn.error(`${name}/a`, 70, 'second', 'E2'),
    turn.status(900, 'failed'),
  ];
}

const turnsOfEveryKey = TURN_KEYS.flatMap(([sessionId, turnId, runId], index) => {
  const turn = inTurn(sessionId, turnId, runId);
  return [...everyEvent(turn, `key${index}`), turn.attempt(`key${index}/call`, 100, { costUsd: 0.001 })].map(
    (record) => ({ ...record, attributes: index % 2 ? ODD_ATTRIBUTES : { task_id: 'keys' } }),
  );
});

const calls = inTurn('calls');
const EVERY_DETAIL = {
  ...{ reasoningTokens: 5, timeToFirstTokenMs: 1.5, finishReason: 'stop', errorClass: 'None', httpStatus: 200 },
  ...{ providerCode: 7, providerRequestId: ODD_TEXT, retryable: false, contextWindow: 200_000, connectionSlug: 'eu' },
  ...{ historyCompactRoute: 'native', cacheReadInputTokens: 10, cacheWriteInputTokens: 0 },
  pricingRates: {
    modelKey: 'a',
    inputUsdPer1M: 2.5,
    outputUsdPer1M: 10,
    cacheReadUsdPer1M: 0.25,
    cacheWriteUsdPer1M: 3,
  },
};

/** Each lost a tie to a later arrival. */
export const SUPERSEDED = [
  calls.attempt('tied', 0, { costUsd: 0.1 }),
  calls.attempt('tied', 0, { ...EVERY_DETAIL, costUsd: '0.20' }),
  calls.attempt('tied', 0, REFUSED),
];

const attempts = [
  ...SUPERSEDED,
  calls.attempt('tied', 0, { ...EVERY_DETAIL, costUsd: 0.3 }),
  calls.attempt('provisional', 100, { status: 'aborted', ...NO_TOKENS }),
  calls.attempt('settled', 300, { status: 'aborted', ...NO_TOKENS }),
  calls.attempt('settled', 200, { status: 'aborted', costUsd: '0.000000000001' }),
  calls.attempt('refused', 400, { ...REFUSED, logicalCallId: 'retried' }),
  calls.attempt('retry', 500, { logicalCallId: 'retried', attempt: 1, costUsd: 0 }),
  calls.attempt('unpriced', DAY_MS, { modelId: 'model-b', usageBasis: 'partial', callKind: 'history_compact' }),
  calls.attempt('vast', 600, { inputTokens: 2 ** 39, costUsd: '123456.789012345678' }),
  calls.event('history-compact:', 700),
  { type: 'model_call_attempt_recorded', data: calls.attempt('wrapped', 800, { costUsd: 0.5 }) },
];

const gaps = [
  { ...inTurn('gaps', 'missing').usage(3 * DAY_MS), attributes: { task_id: 'only a gap' } },
  inTurn('gaps', 'short').usage(0, { runtimeSteps: 3 }),
  inTurn('gaps', 'short').attempt('one of three', 0, { costUsd: 0.01, attributes: { task_id: 'short' } }),
];

const receipts = [
  receipt(`receipt ${ODD_TEXT}`, '0.25', ODD_ATTRIBUTES, {
    timestamp: iso(0).replace('Z', '123Z'),
    ...{ cache_read_input_tokens: 5, cache_creation_input_tokens: 6, retry_count: 2 },
    pricing: { source: 'list', input_usd_per_million: '2.50', cache_write_5m_usd_per_million: '3' },
  }),
  receipt('unpriced', null, { task_id: 'keys', session_id: 'ledger' }),
  receipt('refused', null, {}, { status: 'error', prompt_tokens: null, completion_tokens: null }),
  receipt('partial', '0', {}, { status: 'partial', route: 'other', timestamp: iso(DAY_MS) }),
];

const unread = inTurn('unread');
export const MENDED = [unread.attempt('bad attempt', 0, { costUsd: 0.01 }), unread.event('bad event', 0)];

const NO_END = { endTimeUnixNano: 'later' };

const unreadable = [
  unread.attempt('good', 0, { costUsd: 0.01, attributes: { task_id: 'unread' } }),
  { ...MENDED[0], latencyMs: 'slow' },
  { ...MENDED[1], status: 'puzzled' },
  inTurn('nameless').event(7, 0),
  inTurn('nameless').attempt(undefined, 0, { logicalCallId: 'call' }),
  traceExport([inTrace(1)(1, 0, [0, 10], { ...AGENT, ...inSession('nameless') }, { traceId: 'not an id' })]),
  traceExport([
    inTrace(5)(1, 0, [0, 900], { ...AGENT, ...inSession('bad spans'), task_id: 'bad spans' }),
    inTrace(5)(2, 1, [400, 500], GPT_4O, NO_END),
    inTrace(5)(3, 1, [0, 10], GPT_4O, { spanId: 'not an id' }),
    inTrace(6)(1, 0, [400, 500], { ...GPT_4O, ...inSession('only a bad span') }, NO_END),
    inTrace(7)(1, 0, [400, 500], {}, NO_END),
  ]),
];

const oddSpanAttributes = Object.fromEntries(
  Object.entries(ODD_ATTRIBUTES).map(([name, value]) => [`turnledger.attribute.${name}`, value]),
);
const [span, priced] = [inTrace(1), inTrace(2)];
const spans = [
  traceExport(
    [
      span(1, 0, [0, 900], { ...AGENT, ...inSession('spans'), ...oddSpanAttributes, ...used(9000, 9000) }),
      span(2, 1, [10, 100], { ...GPT_4O, ...used(100, 10), 'user.id': 'own' }),
      span(3, 1, [110, 200], toolNamed('search'), { status: { code: 2, message: ODD_TEXT } }),
      span(4, 1, [210, 400], { ...GPT_4O, ...used(500, 50) }),
      span(5, 4, [220, 300], { ...GPT_4O, 'error.type': 'RateLimitError' }, FAILS),
      span(6, 4, [310, 390], GPT_4O),
      inTrace(3)(1, 0, [0, 10], { ...GPT_4O, ...used(10, 1) }),
    ],
    { resource: { attributes: keyValues({ 'service.name': 'shop', ...inSession('of the resource') }) } },
  ),
  traceExport([
    priced(1, 0, [0, 900], { ...AGENT, ...inSession('prices') }, { status: { code: 1 } }),
    ...[
      used(100, 10),
      used(10_000, 100),
      { ...used(10_000, 100), 'gen_ai.usage.cache_read.input_tokens': 4000 },
      { ...used(100, 10), 'gen_ai.usage.cost': 0.75 },
      { ...used(100, 10), 'gen_ai.request.model': 'in-house' },
      {},
      { ...used(1000, 100), 'gen_ai.request.model': 'from-the-file' },
      {
        'gen_ai.operation.name': 'embeddings',
        'gen_ai.request.model': 'text-embedding-3-small',
        'gen_ai.usage.input_tokens': 5000,
      },
    ].map((facts, index) => priced(index + 2, 1, [index * 10, index * 10 + 5], { ...GPT_4O, ...facts })),
    priced(20, 1, [200, 210], { ...GPT_4O, 'error.type': 'TimeoutError' }, FAILS),
    priced(21, 1, [220, 230], { ...GPT_4O, 'error.type': 'RateLimitError' }, FAILS),
    inTrace(4)(1, 0, [0, 10], { ...GPT_4O, ...used(10, 1) }),
  ]),
];

/** In force under the released version alone, so a cost that an upgrade works out again comes out differently. */
export const OLD_PRICES = { models: [{ model: 'from-the-file', inputUsdPerMillion: '7', outputUsdPerMillion: '9' }] };

/** It shows nowhere until an agent's span joins it. */
export const HIDDEN_TRACE = 8;
const hidden = traceExport([inTrace(HIDDEN_TRACE)(1, 0, [0, 900], { ...inSession('was hidden'), task_id: 'hidden' })]);

const hugeSpan = inTrace(9);
const hugeTrace = traceExport(
  range(OVER_HUGE).map((index) => hugeSpan(index + 2, 1, [index, index + 1], { ...GPT_4O, ...used(100, 10) })),
);
// The root moves the turn to another session, and the last span is priced only once the trace is mapped again.
const endOfHugeTrace = traceExport([
  hugeSpan(1, 0, [0, 5000], { ...AGENT, ...inSession('huge trace') }),
  hugeSpan(5000, 1, [4000, 4100], { ...GPT_4O, ...used(700, 70) }),
  hugeSpan(5001, 5000, [4010, 4090], GPT_4O),
]);

/** The released version got these wrong, and sending them again mends them. */
export const MISREAD = traceExport([
  inTrace(10)(1, 0, [0, 900], { ...AGENT, ...inSession('misread') }),
  inTrace(10)(2, 1, [400, 300], { ...GPT_4O, ...used(100, 10) }),
  inTrace(10)(3, 1, [500, 600], { ...GPT_4O, ...used(100, 10), 'gen_ai.usage.reasoning.output_tokens': 990 }),
  inTrace(10)(4, 1, [700, 800], GPT_4O, FAILS),
  inTrace(11)(1, 0, [0, 10], { ...GPT_4O, 'gen_ai.usage.input_tokens': 100, ...inSession('half a chat') }),
]);

interface Batch {
  records: object[];
  headers?: Record<string, string>;
  rejected?: number;
}

export const BATCHES: Batch[] = [
  { records: [...turnsOfEveryKey, ...attempts, ...gaps, ...receipts, spans[1]] },
  { records: [spans[0], hidden, ...wholeTurn('batch', 'turn')], headers: { 'x-turnledger-attribute-team': 'batch' } },
  { records: unreadable, rejected: 9 },
  { records: [MISREAD], rejected: 1 },
  { records: range(30).flatMap((index) => wholeTurn(`many ${index % 3}`, `turn${index}`)) },
  { records: [...hugeTurn('huge turn', 0, OVER_HUGE), hugeTrace] },
  { records: [...hugeTurn('huge turn', OVER_HUGE, 5), endOfHugeTrace] },
];
