import { describe, expect, test } from 'vitest';
import { costNote, costText, requests } from '../../src/display/cost.ts';
import { callsFigure, tokensFigure } from '../../src/display/counts.ts';
import { figureText } from '../../src/display/figure.ts';
import { rowsOfStep } from '../../src/display/step-rows.ts';
import { dollars, duration, percentage } from '../../src/display/units.ts';

const costOf = (certainty, usd, atLeastUsd, atMostUsd, reasons = [], unboundedParts = 0) => ({
  certainty,
  usd,
  atLeastUsd,
  atMostUsd,
  reasons,
  unboundedParts,
});
const exact = (usd) => costOf('EXACT', usd, usd, usd);
const floor = (parts, ...reasons) => costOf('FLOOR', '0.02', '0.0145', null, reasons, parts);
const unknown = (reason) => costOf('UNKNOWN', null, '0', null, [reason], 1);
const ESTIMATE = costOf('ESTIMATE', '0.0245', '0.01', '0.03', ['CACHE_NOT_REPORTED']);

test.each([
  [costOf('NONE', null, '0', '0'), requests(0), 'no model calls', ''],
  [exact('0.0145'), requests(2), '$0.0145', ''],
  [costOf('EXACT', null, '0', '0'), requests(1), '$0.00', ''],
  [ESTIMATE, requests(1), 'about $0.0245', '$0.01 to $0.03: cache use not reported'],
  [floor(3, 'USAGE_MISSING'), requests(90_000), 'at least $0.0145', '3 of 90,000 requests open: no tokens reported'],
  [floor(45_000, 'NO_PRICE'), requests(90_000), 'at least $0.0145', '45,000 of 90,000 requests open: no price'],
  [
    floor(2, 'NO_PRICE', 'UNREADABLE_RECORDS'),
    requests(1),
    'at least $0.0145',
    '2 parts open, 1 request recorded: no price, unreadable records',
  ],
  [floor(3, 'NO_PRICE'), { count: 2, noun: 'turn' }, 'at least $0.0145', '3 parts open, 2 turns recorded: no price'],
  [floor(1, 'BEING_SUMMED'), undefined, 'at least $0.0145', '1 part open: still being summed'],
  [unknown('NO_PRICE'), requests(1), 'unknown', 'no price'],
  [unknown('CALLS_NOT_RECORDED'), requests(0), 'unknown', '1 part open: calls not recorded'],
  [{ ...unknown('NO_PRICE'), usd: '0' }, requests(2), 'unknown', '1 of 2 requests open: no price'],
])('cost %#', (cost, summed, text, note) => {
  expect([costText(cost), costNote(cost, summed)]).toEqual([text, note]);
});

test.each([
  ['0', '$0.00'],
  ['0.0000004', '$0.0000004'],
  ['12345678901234567890.5', '$12,345,678,901,234,567,890.50'],
])('%s dollars read as %s', (decimal, text) => expect(dollars(decimal)).toBe(text));

test.each([
  [0, '0 ms'],
  [0.25, '0.25 ms'],
  [999.4, '999 ms'],
  [999.5, '1 s'],
  [3524, '3.52 s'],
  [59_950, '1 min'],
  [61_000, '1 min 1 s'],
  [3_599_600, '1 h'],
  [5_400_000, '1 h 30 min'],
])('%d ms read as %s', (ms, text) => expect(duration(ms)).toBe(text));

test.each([
  [0.001234, '0.00123%'],
  [99.9, '99.9%'],
  [99.996, '>99.9%'],
  [100, '100%'],
])('%d percent read as %s', (percent, text) => expect(percentage(percent)).toBe(text));

test.each([
  [tokensFigure(1200, floor(1, 'NO_PRICE'), 0), '1,200'],
  [tokensFigure(0, exact('0'), 0), '0'],
  [tokensFigure(1200, exact('1'), 1), 'at least 1,200'],
  [tokensFigure(1200, floor(1, 'USAGE_INCOMPLETE'), 0), 'at least 1,200'],
  [tokensFigure(0, unknown('CALLS_NOT_RECORDED'), 0), 'unknown'],
  [callsFigure(3, floor(1, 'USAGE_MISSING')), '3'],
  [callsFigure(3, floor(1, 'UNREADABLE_RECORDS')), 'at least 3'],
])('count %#', (figure, text) => expect(figureText(figure)).toBe(text));

describe('step rows', () => {
  const served = { ordinal: 1, status: 'COMPLETED', inputTokens: 1000, outputTokens: null, httpStatus: 200 };
  const refused = { ...served, ordinal: 0, status: 'FAILED', inputTokens: null, httpStatus: 429, errorClass: 'Busy' };
  const call = (callKind, ...attempts) => ({ __typename: 'LogicalCall', modelId: 'gpt', callKind, attempts });
  const recovered = { disposition: 'parked', reasonCode: 'crash' };

  test.each([
    [call('main', served), ['model|gpt||1,000 in/? out']],
    [call('session_title', refused), ['model|gpt|session_title, HTTP 429, Busy|']],
    [
      call('main', refused, served),
      ['model|gpt|1 retry|', 'attempt|attempt 1|HTTP 429, Busy|', 'attempt|attempt 2||1,000 in/? out'],
    ],
    [{ __typename: 'ToolStep', toolName: 'shell', recovered }, ['tool|shell|recovery: parked (crash)|']],
    [{ __typename: 'PermissionStep', decision: 'deny', requestedTool: 'rm' }, ['permission|permission deny|rm|']],
    [{ __typename: 'CompactionStep', checkpointId: null }, ['compaction|compaction||']],
    [{ __typename: 'ErrorStep', code: 'E1', message: 'it broke' }, ['error|error|E1, it broke|']],
  ])('%#', (step, rows) => {
    expect(rowsOfStep(step).map(({ kind, name, note, tokens }) => [kind, name, note, tokens].join('|'))).toEqual(rows);
  });
});
