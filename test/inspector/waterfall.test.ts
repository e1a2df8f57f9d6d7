import { expect, test } from 'vitest';
import { AGENT, FAILS, GPT_4O, inSession, inTrace, inTurn, REFUSED, toolNamed, used } from '../support/records.ts';
import { useServer } from '../support/server.ts';
import { eventually, figure, firstCells, inBrowser, link, text, texts, useBrowser } from './browser.ts';

inBrowser('what a session shows', () => {
  const server = useServer({ errorText: 'runtime' });
  const openPage = useBrowser();
  const open = (fragment, options = {}) => openPage(`${server.url}/${fragment}`, options);
  const append = async (records) => expect(await server.append(records)).toMatchObject({ rejected: 0 });

  test("the first and the last failure each have their own error, apart from the turn's", async () => {
    const turn = inTurn('blamed');
    await append([
      turn.dispatch('m', 0, { toolName: 'Migrate' }),
      turn.result('m', 10, true),
      turn.attempt('a', 20, { ...REFUSED, httpStatus: 529, errorClass: 'Overloaded' }),
      turn.error('end', 100, 'Step budget exhausted'),
    ]);
    const page = await open('#session?id=blamed');
    await texts(page.locator('.failure p')).toEqual([
      'Migrate failed first: status failed, with no error class',
      'model-a failed last: HTTP 529, Overloaded',
      "The turn's last error: Step budget exhausted",
    ]);
    await link(page, 'model-a').click();
    await text(page.locator('button.line:focus .label')).toMatch(/^model-a failed last/);
  });

  test('agent runs nest, fold and have a cost, and a link unfolds them', async () => {
    const span = inTrace(1);
    const agent = (name) => ({ ...AGENT, 'gen_ai.agent.name': name });
    await server.traces([
      span(1, 0, [0, 100], { ...agent('lead'), ...inSession('nested') }, FAILS),
      span(2, 1, [1, 10], { ...GPT_4O, ...used(1000, 0) }),
      span(3, 1, [10, 80], toolNamed('delegate')),
      span(4, 3, [11, 79], agent('helper')),
      span(5, 4, [12, 20], { ...GPT_4O, ...used(0, 1000) }),
      span(6, 4, [20, 30], toolNamed('fetch'), FAILS),
      span(7, 1, [80, 90], toolNamed('save')),
    ]);
    const page = await open('#session?id=nested');
    const names = page.locator('.line .name');
    await texts(names).toEqual(['lead', 'gpt-4o', 'delegate', 'helper', 'gpt-4o', 'fetch', 'save']);
    const lefts = await names.evaluateAll((all) => all.map((name) => name.getBoundingClientRect().left));
    expect(lefts.map((left) => [...new Set(lefts)].sort((a, b) => a - b).indexOf(left))).toEqual([0, 1, 1, 2, 3, 3, 1]);
    await texts(page.locator('.line.agent .cost')).toEqual(['$0.0125', '$0.01']);

    await page.getByRole('button', { name: 'Fold helper' }).click();
    await texts(names).toEqual(['lead', 'gpt-4o', 'delegate', 'helper', 'save']);
    await text(page.locator('.line.agent .label').last()).toBe('helper holds the first failure 2 rows');
    await page.locator('.line.agent').first().click();
    await text(page.locator('.details')).toContain('Cost with the runs beneath $0.0125 Its own cost $0.0025');
    await page.keyboard.press('ArrowLeft');
    await texts(names).toEqual(['lead']);
    await link(page, 'fetch').click();
    await text(page.locator('button.line:focus .label')).toBe('fetch failed first');
  });

  test('a session leads to its children and back', async () => {
    const child = inTurn('child');
    await append([
      inTurn('parent').attempt('a', 0, { costUsd: 1 }),
      child.attempt('a', 10, { costUsd: 2 }),
      child.event('start', 5, { parentSessionId: 'parent', status: 'completed' }),
    ]);
    const page = await open('#session?id=parent');
    const children = page.getByRole('region', { name: 'Sessions it started' });
    await text(children.locator('.tools')).toBe('This session and all beneath it $3.00');
    await text(figure(page, 'Cost')).toBe('$1.00');
    await link(children, 'child').click();
    await text(page.locator('.above')).toBe('Sessions / started by parent');
    await link(page, 'parent').click();
    await texts(firstCells(children)).toEqual(['child']);
  });

  test('a copy is marked, and shows no cost', async () => {
    const turnId = '0b0e7f0c-58f1-4c0e-9a51-3f6a1f6f7a10';
    for (const turn of [inTurn('source', turnId), inTurn('branch', turnId)])
      await append([turn.attempt('a', 0, { costUsd: 1 }), turn.status(60, 'completed')]);
    const page = await open('#session?id=branch');
    await text(page.locator('article > header')).toMatch(/completed copy .* counted elsewhere$/);
    await text(page.locator('.line.model .cost')).toBe('copy');
    expect(await page.locator('main').innerText()).not.toContain('$');
  });

  test('an estimate gives its range, its reason and the remedy', async () => {
    await server.traces([inTrace(2)(1, 0, [0, 9], { ...GPT_4O, ...used(2001, 100), ...inSession('guess') })]);
    const page = await open('#session?id=guess');
    await text(page.locator('.stats > div').first()).toBe('Cost about $0.006 $0.0035 to $0.0061');
    await text(page.getByRole('note')).toContain('Have the sender report cache reads and writes');
    await figure(page, 'Cost').getByRole('button').click();
    const exact = () => page.locator('.panel input').evaluateAll((all) => all.map((input) => input.value));
    await eventually(exact).toEqual(['0.0060025', '0.00350125', '0.0060025']);
  });

  test('amounts are rounded, line up and stay whole, with every digit at hand by keyboard', async () => {
    const costs = { huge: '123456789.123456789012', long: '12345.678901234567', half: '0.5', tiny: '0.000000000012' };
    const spend = (session, id, costUsd) => inTurn(session, id).attempt(id, 0, { modelId: 'round', costUsd });
    await append([
      ...Object.entries(costs).flatMap(([name, cost]) => [spend(name, name, cost), spend('all', name, cost)]),
      spend('floor', 'a', '1.999'),
      spend('floor', 'b'),
    ]);
    const page = await open('#sessions?model=round&order=COST', { permissions: ['clipboard-read'], locale: 'pt-BR' });
    const readings = ['$123.47M', '$123.46M', '$12,345.68', 'at least $1.99', '$0.50', '<$0.000001'];
    await texts(page.locator('td[data-label=Cost] .number')).toEqual(readings);
    const layout = () =>
      page.evaluate(() => {
        const all = (selector) => [...document.querySelectorAll(selector)];
        const box = (element) => element.getBoundingClientRect();
        return {
          points: new Set(all('.numeric .fraction').map((each) => Math.round(box(each).left))).size,
          broken: all('time, .digits').filter(
            (each) => box(each).height > 2 * Number.parseFloat(getComputedStyle(each).fontSize),
          ).length,
          outside: all('.digits').filter((each) => box(each).right > box(each.closest('.card')).right).length,
        };
      });
    expect(await layout()).toEqual({ points: 1, broken: 0, outside: 0 });

    await link(page, 'long').focus();
    await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    await page.locator('.panel input:focus').waitFor();
    await page.keyboard.press('Control+C');
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(costs.long);

    await page.keyboard.press('Escape');
    await link(page, 'all').click();
    await eventually(() => page.locator('.line.model').count()).toBe(4);
    expect(await layout()).toEqual({ points: 1, broken: 0, outside: 0 });
    await page.setViewportSize({ width: 360, height: 700 });
    expect(await layout()).toMatchObject({ broken: 0, outside: 0 });
  });
});
