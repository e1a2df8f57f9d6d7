import { beforeAll, expect, test } from 'vitest';
import { periodBefore } from '../../src/inspector/performance/period-before.ts';
import { EPOCH, inTurn, REFUSED } from '../support/records.ts';
import { useServer } from '../support/server.ts';
import { eventually, firstCells, inBrowser, link, text, texts, useBrowser } from './browser.ts';

test.each([
  ['2026-03-08', '2026-03-14', { from: '2026-03-01', to: '2026-03-07' }],
  ['2026-03-01', '2026-03-31', { from: '2026-02-01', to: '2026-02-28' }],
  ['2026-03-01', '2026-03-01', { from: '2026-02-28', to: '2026-02-28' }],
  ['2026-02-01', '2026-03-31', { from: '2025-12-04', to: '2026-01-31' }],
  [undefined, '2026-03-31', undefined],
  ['1970-01-05', '2026-03-31', undefined],
])('the period before %s to %s', (from, to, before) => expect(periodBefore({ from, to })).toEqual(before));

/** Twenty turns on one day, each with one call of a model and one of a tool. */
function turnsOn(day, { toolMs, failing }) {
  return Array.from({ length: 20 }, (_, at) => {
    const [turn, ms, fails] = [inTurn(day, `turn-${at}`), Date.parse(`${day}T12:00Z`) - EPOCH, at < failing];
    return [
      turn.attempt(`a${at}`, ms, at === 19 && failing ? REFUSED : { costUsd: 1, latencyMs: 50 }),
      turn.dispatch(`t${at}`, ms + 100, { toolName: 'lookup' }),
      turn.result(`t${at}`, ms + 100 + toolMs, fails),
      turn.status(ms + 9000 + at, at === 0 && fails ? 'failed' : 'completed'),
    ];
  }).flat();
}

inBrowser('the Performance view', () => {
  const server = useServer();
  const openPage = useBrowser();
  const open = (options?) => openPage(`${server.url}/#performance?from=2026-03-08&to=2026-03-14`, options);
  const cells = (page, name) => page.locator('tr', { has: link(page, name) }).locator('.measure');
  beforeAll(async () => {
    const records = [
      ...turnsOn('2026-03-07', { toolMs: 200, failing: 0 }),
      ...turnsOn('2026-03-09', { toolMs: 2000, failing: 10 }),
      ...turnsOn('2026-03-12', { toolMs: 2000, failing: 0 }),
      { sessionId: 'bare', requestId: 'r', model: 'untimed', timestamp: '2026-03-10T00:00:00Z', inputTokens: 1 },
    ];
    expect(await server.append(records)).toMatchObject({ rejected: 0 });
  });

  test('models and tools stand against the period before, and only a clear change is marked', async () => {
    const page = await open({ viewport: { width: 360, height: 700 } });
    await texts(cells(page, 'lookup')).toEqual([
      '40 was 20',
      '25% ▲ was 0%',
      expect.stringMatching(/^(1\.9\d|2\.0\d) s ▲ was (19|20)\d ms$/),
      expect.stringMatching(/^(1\.9\d|2\.0\d) s was (19|20)\d ms$/),
    ]);
    await text(cells(page, 'model-a')).toMatch(/^40 was 20 2\.5% was 0% /);
    await texts(cells(page, 'untimed')).toEqual(['1 none before', '0%', 'not measured', 'not measured']);
    await text(page.locator('main')).toContain('"Was" is Mar 1 – 7, 2026.');
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
  });

  test('a tool leads to its days, and a day to the turns behind it', async () => {
    const page = await open();
    await link(page, 'lookup').click();
    const failures = page.locator('.chart').nth(1).locator('.days a');
    await eventually(() => failures.allTextContents()).toEqual([
      'Mar 9, 2026: 10 of 20 failed',
      'Mar 12, 2026: 0 of 20 failed',
    ]);
    const turns = page.getByRole('region', { name: 'Turns that used it' });
    await text(turns.locator('.tally')).toBe('40');
    await failures.first().click();
    await text(turns.locator('.tally')).toBe('20');
    await text(firstCells(turns).first()).toBe('turn-19 in 2026-03-09');
    await page.getByLabel('Show').selectOption('With any failed tool');
    await text(turns.locator('.tally')).toBe('10');
    await page.getByLabel('Show').selectOption('Where it failed first');
    await texts(firstCells(turns)).toEqual(['turn-0 in 2026-03-09']);
    await link(turns, 'turn-0').click();
    await text(page.locator('.details')).toContain('Tool lookup');
  });
});
