import { beforeAll, expect, test } from 'vitest';
import { EPOCH, GPT_4O, inSession, inTrace, inTurn, traceId, used } from '../support/records.ts';
import { useServer } from '../support/server.ts';
import {
  enter,
  eventually,
  figure,
  firstCells,
  inBrowser,
  link,
  scrollDownTo,
  text,
  texts,
  times,
  topOf,
  useBrowser,
} from './browser.ts';

const DAY_MS = 86_400_000;

inBrowser('filters, history and search', () => {
  const server = useServer();
  const openPage = useBrowser();
  const open = (fragment = '') => openPage(`${server.url}/${fragment}`);
  const applied = (page) => Object.fromEntries(new URLSearchParams(page.url().split('?')[1]));

  beforeAll(async () => {
    const acme = { attributes: { customer: 'acme' }, modelId: 'rare' };
    await server.append([
      inTurn('spread', 'early').attempt('a', 10 * DAY_MS, { costUsd: 50, ...acme }),
      inTurn('spread', 'twice').attempt('b', 40 * DAY_MS, { costUsd: 0.01, ...acme }),
      inTurn('future', 'twice').attempt('c', Date.now() - EPOCH + 3 * DAY_MS),
      // Rows of two heights.
      ...times(130, (at) => inTurn(`s${at}`).attempt('a', at, at % 2 ? { costUsd: 1 } : {})),
      ...times(130, (at) => inTurn(`s${at}`).attempt('b', at, { costUsd: 1 })),
      ...times(80, (at) =>
        times(1 + (at % 3), (n) => inTurn('long', `t${at}`).attempt(`${at}-${n}`, -DAY_MS + at * 100)),
      ),
    ]);
    await server.traces([inTrace(77)(1, 0, [-5000, -4000], { ...GPT_4O, ...used(10, 1), ...inSession('traced') })]);
  });

  test('a session is in every range in which it had a turn, and "Today" ends today', async () => {
    const page = await open('#sessions?from=2026-03-18&to=2026-03-24');
    await texts(firstCells(page)).toEqual(['spread']);
    await page.getByLabel('Time').selectOption('Today');
    await text(page.locator('.empty')).toContain('No session matches');
  });

  test('a box holds only what is applied, or says that it does not', async () => {
    const page = await open();
    const [model, attribute] = [page.getByLabel('Model'), page.getByLabel('Attribute')];
    await enter(model, 'rare');
    await texts(firstCells(page)).toEqual(['spread']);
    await model.pressSequentially('r');
    await page.goBack();
    await eventually(() => model.inputValue()).toBe('');
    await model.blur();
    expect(applied(page)).toEqual({});

    await attribute.fill('customer');
    await attribute.blur();
    await text(page.locator('.unapplied')).toBe('Not applied yet');
    await attribute.fill('customer=a');
    await page.locator('option[value="customer=acme"]').waitFor({ state: 'attached' });
    await attribute.pressSequentially('cme');
    await attribute.blur();
    await texts(firstCells(page)).toEqual(['spread']);
    expect(await attribute.inputValue()).toBe('');

    await model.pressSequentially('never applied');
    await page.evaluate(() => location.assign('#session?id=spread'));
    await text(figure(page, 'Cost')).toBe('$50.01');
    expect(applied(page)).toEqual({ id: 'spread' });
  });

  test('a typed date asks for no half of one, and is one step of the history', async () => {
    const page = await open('#sessions?from=2026-03-01&to=2026-03-11');
    await firstCells(page).first().waitFor();
    const asked: string[] = [];
    page.on('request', (request) => asked.push(request.postDataJSON()?.variables.filter?.activeTo));
    const before = await page.evaluate(() => history.length);
    await page.getByLabel('Through').pressSequentially('04252026');
    await link(page, 'spread').waitFor();
    await page.getByLabel('Through').blur();
    expect(applied(page)).toMatchObject({ from: '2026-03-01', to: '2026-04-25' });
    expect(await page.evaluate(() => history.length)).toBe(before + 1);
    expect(asked.filter((to) => to && !to.startsWith('2026-0'))).toEqual([]);

    await page.getByLabel('From').pressSequentially('05012026');
    await page.keyboard.press('Enter');
    expect(applied(page)).toMatchObject({ from: '2026-05-01', to: '2026-05-01' });
  });

  test('the range goes along to another section, and to a customer', async () => {
    const page = await open('#sessions?from=2026-03-18&to=2026-03-24');
    await link(page, 'Costs').click();
    await page.getByLabel('Group by').selectOption('customer');
    await link(page, 'acme').click();
    await eventually(() => applied(page)).toMatchObject({
      from: '2026-03-18',
      to: '2026-03-24',
      'attr.customer': 'acme',
    });
    await text(figure(page, 'Cost')).toBe('$50.00');
  });

  test.each([
    ['#sessions', 's20'],
    ['#session?id=long', 't60'],
  ])('Back returns to the same place in %s', async (fragment, name) => {
    const page = await open(fragment);
    await scrollDownTo(link(page, name));
    await eventually(() => page.locator(`.loading:near(a:text-is("${name}"), 600)`).count()).toBe(0);
    const top = await topOf(link(page, name));
    await link(page, name).click();
    await text(page.locator('h1')).toBe(name);
    expect(await page.evaluate(() => scrollY)).toBe(0);
    await page.goBack();
    await eventually(async () => Math.abs((await topOf(link(page, name))) - top)).toBeLessThan(3);
  });

  test('the search finds a turn by its name, a trace and a customer', async () => {
    const page = await open();
    const search = (wanted) => enter(page.getByLabel('Search'), wanted);
    await search('early');
    await text(page.locator('.above')).toBe('Sessions / spread');
    await search(traceId(77));
    await text(page.locator('.above')).toBe('Sessions / traced');
    await search('twice');
    await texts(page.locator('td[data-label=Session]')).toEqual(['future', 'spread']);
    await search('acme');
    await texts(firstCells(page)).toEqual(['spread']);
    await search('ac');
    await text(page.locator('tbody tr')).toBe('acme customer Its costs');
  });
});
