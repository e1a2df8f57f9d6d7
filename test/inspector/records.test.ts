import { expect, test } from 'vitest';
import { outputOf } from '../cli/support.ts';
import { inTrace, inTurn, receipt } from '../support/records.ts';
import { useServer } from '../support/server.ts';
import { eventually, figure, firstCells, inBrowser, link, text, texts, times, useBrowser } from './browser.ts';

inBrowser('the inspector on records as they come', () => {
  const server = useServer({ errorText: 'runtime' });
  const openPage = useBrowser();
  const open = (fragment = '', options = {}) => openPage(`${server.url}/${fragment}`, options);
  const append = async (records) => expect(await server.append(records)).toMatchObject({ rejected: 0 });

  test('an empty store shows how to send data, until some comes', async () => {
    const page = await open();
    await text(page.locator('main')).toContain(`${server.url}/v1/traces`);
    const spans = [inTrace(9)(1, 0, [0, 10]), inTrace(9)(2, 1, [0, 10])];
    await append([{ resourceSpans: [{ scopeSpans: [{ scope: { name: '<b>http</b>' }, spans }] }] }]);
    await text(page.locator('main')).toMatch(/2 spans show in no session: nothing in their .* from <b>http<\/b>\./);
    await append([inTurn('first').attempt('call', 0, { costUsd: 0.000004 })]);
    await text(page.locator('td[data-label=Cost]')).toBe('$0.000004');
  });

  test("a coding agent's session is listed with its folder and branches", async () => {
    const turn = inTurn('5e55-1011');
    const on = (git_branch) => ({ attributes: { workspace: '<b>shop', workspace_id: '7', git_branch } });
    await append([turn.attempt('one', 0, on('main')), turn.attempt('two', 100, on('fix/cart'))]);
    const page = await open('#sessions?attr.workspace_id=7');
    await text(page.locator('td[data-label=Session]')).toBe('5e55-1011 <b>shop · fix/cart · main');
  });

  test('a tool is no longer in flight once its turn has ended without its result', async () => {
    const turn = inTurn('left');
    await append([turn.dispatch('build', 0)]);
    const page = await open('#session?id=left');
    await text(page.locator('.line.tool .label')).toBe('shell in flight');
    await append([turn.status(100, 'aborted')]);
    await text(page.locator('.line.tool .label')).toBe('shell no result');
    await page.locator('.line.tool').click();
    await text(page.locator('.details')).toMatch(/Status no result .*Duration no end recorded/);
    expect(await outputOf(['trace', 'left', '--url', server.url])).toMatch(/tool shell .*no result/);
  });

  test('a running session updates by itself, and survives a lost connection', async () => {
    const [one, two] = [inTurn('running', 'one'), inTurn('running', 'two')];
    await append([one.attempt('a', 0, { costUsd: 0.5 }), one.dispatch('build', 60)]);
    const page = await open('#session?id=running');
    await text(page.locator('.line.tool .label')).toBe('shell in flight');
    await page.context().setOffline(true);
    await text(page.getByRole('alert')).toContain('The server does not answer. These figures are from');
    await page.context().setOffline(false);
    await append([one.result('build', 90, true), one.status(100, 'failed'), two.attempt('b', 200)]);
    await text(page.locator('.line.tool .label')).toBe('shell failed first');
    await texts(page.locator('article h3')).toEqual(['one', 'two']);
    await text(figure(page, 'Cost')).toBe('at least $0.50');
    await texts(page.getByRole('alert')).toEqual([]);
  });

  test('markup in ids, names and messages stays text, in GraphiQL too', async () => {
    const markup = '</script><img src=x onerror="throw 1"><b>#?&%2F+é';
    const turn = inTurn(markup, markup);
    await append([
      turn.attempt('marked', 0, { modelId: markup, costUsd: 1, attributes: { task_id: markup } }),
      turn.dispatch('tool', 60, { toolName: markup }),
      turn.result('tool', 70, true),
      turn.error('error', 80, markup),
    ]);
    const page = await open('#failures?days=all');
    const follow = async (locator, shown) => {
      await locator.click();
      await text(page.locator(shown)).toContain(markup);
      expect(await page.locator('main img, main script').count()).toBe(0);
    };
    await follow(link(page, markup), 'td[data-label=Error]');
    await follow(page.locator('td[data-label=Session] a'), '.line.error');
    await follow(page.locator('.line.model'), '.details');
    await follow(page.locator('.chips a'), '.event .name');
    await text(page.locator('h1')).toBe(markup);

    await page.goto(new URL(await page.locator('.query-link').getAttribute('href'), server.url).href);
    await text(page.locator('.graphiql-editor-tool')).toContain('task_id');
    await page.getByRole('button', { name: /Execute query/ }).click();
    await text(page.locator('.result-window')).toContain('"atLeastUsd": "1"');
  });

  test("days are the viewer's own, also when the clocks change", async () => {
    const at = (timestamp, cost) => receipt(timestamp, cost, {}, { timestamp });
    await append([at('2026-03-08T07:59:00Z', 1), at('2026-03-09T06:59:00Z', 2), at('2026-03-09T07:00:00Z', null)]);
    const page = await open('#costs?meter=RECEIPTS&days=all', { timezoneId: 'America/Los_Angeles' });
    await eventually(() => page.locator('.days a').allTextContents()).toEqual([
      'Mar 7, 2026: $1.00, 1 request',
      'Mar 8, 2026: $2.00, 1 request',
      'Mar 9, 2026: unknown, 1 request (1 part open: no price)',
    ]);
    await page.locator('.days a').nth(1).click();
    await text(figure(page, 'Cost')).toBe('$2.00');

    await page.goto(`${server.url}/#costs?meter=RECEIPTS&from=2026-03-08T07:00:00Z`);
    await eventually(() => page.locator('.days a').count()).toBe(3);
    await page.goto(`${server.url}/#costs?meter=RECEIPTS&from=2026-02-31`);
    await text(page.getByRole('alert')).toContain('filter.from');
  });

  test('a cause without a name leads to its own turns alone', async () => {
    const [named, silent] = [inTurn('causes', 'named'), inTurn('causes', 'silent')];
    await append([named.error('oops', 0, 'Oops', 'oops'), silent.status(5, 'failed')]);
    const page = await open('#failures?days=all');
    await link(page, 'No named cause').click();
    await texts(firstCells(page)).toEqual(['silent']);
  });

  test('more sessions come on scroll', async () => {
    await append(times(120, (at) => inTurn(`many-${at}`).attempt('call', at, { modelId: 'many' })));
    const page = await open('#sessions?model=many');
    await link(page, 'many-119').waitFor();
    await eventually(async () => {
      await page.keyboard.press('End');
      return link(page, 'many-0').count();
    }).toBe(1);
  });

  test('a long session keeps only the turns in view, from either end', async () => {
    await append(times(1100, (at) => inTurn('long', `turn-${at}`).attempt(`call-${at}`, at * 100)));
    const page = await open('#session?id=long');
    const scrollTo = (turnId) =>
      eventually(async () => {
        await page.evaluate(() => window.scrollTo(0, document.body.scrollHeight));
        return link(page, turnId).count();
      }).toBe(1);
    await scrollTo('turn-1099');
    expect(await page.locator('article').count()).toBeLessThan(60);
    await page.getByLabel('Order').focus();
    await page.getByLabel('Order').selectOption('Newest first');
    await text(page.locator('article h3').first()).toBe('turn-1099');
    await scrollTo('turn-0');
  });

  test('a long turn keeps only the steps in view, and leads to a late failure', async () => {
    const turn = inTurn('wide');
    const tool = (at) => [
      turn.dispatch(`t${at}`, at * 10, { toolName: `tool-${at}` }),
      turn.result(`t${at}`, at * 10 + 5, at === 2050),
    ];
    await append([...times(2100, tool), turn.status(30_000, 'failed')]);
    const page = await open('#session?id=wide');
    await link(page, 'The time axis ends with these first 100. See all 2,100 steps').waitFor();
    await link(page, 'tool-2050').click();
    await text(page.locator('button.line:focus .label')).toBe('tool-2050 failed first');
    await eventually(() => page.locator('button.line').count()).toBeLessThan(250);
    const { y } = await page.locator('.first-failure').boundingBox();
    expect(y > 0 && y < page.viewportSize().height).toBe(true);
  });
});
