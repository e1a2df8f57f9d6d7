import { beforeAll, expect, test } from 'vitest';
import { loadDemo } from '../../src/app/demo/load.ts';
import { useServer } from '../support/server.ts';
import { eventually, figure, firstCells, inBrowser, link, text, texts, useBrowser } from './browser.ts';

inBrowser('the inspector on the demo', () => {
  const server = useServer();
  const openPage = useBrowser();
  const open = (fragment = '', options = {}) => openPage(`${server.url}/${fragment}`, options);
  beforeAll(() => loadDemo(server.project));

  test('sessions are filtered and ordered, and the URL keeps the choice', async () => {
    const page = await open();
    const row = (id) => page.getByRole('row').filter({ hasText: id });
    await text(row('fix-login-bug')).toMatch(/3 1 \$0\.2262 no known gap$/);
    await text(row('external-backend')).toMatch(/unknown 1 part open no calls recorded$/);

    await page.getByLabel('Failed turns').selectOption('Some');
    await page.getByLabel('Order by').selectOption('Cost');
    await page.getByLabel('Attribute').fill('customer = globex');
    await page.keyboard.press('Enter');
    await texts(firstCells(page)).toHaveLength(14);
    await page.getByLabel('Least cost').fill('$.33');
    await page.keyboard.press('Enter');
    await page.reload();
    await texts(firstCells(page)).toEqual(['migrate-billing', 'pull-request-1178']);
    await page.goBack();
    await texts(firstCells(page)).toHaveLength(14);
    expect(await page.getByLabel('Least cost').inputValue()).toBe('');

    await page.getByLabel('Least cost').fill('plenty');
    await page.keyboard.press('Enter');
    await text(page.getByRole('alert')).toContain('minCostUsd');
  });

  test('a turn is a waterfall that marks what failed first, and opens by keyboard', async () => {
    const page = await open('#session?id=fix-login-bug');
    await text(figure(page, 'Cost')).toBe('$0.2262');
    const failed = page.getByRole('article', { name: 'turn-2' });
    await text(failed.locator('.first-failure .label')).toBe('Lint failed first');
    const bar = (name) => failed.getByRole('button', { name }).locator('.bar').boundingBox();
    const [tests, lint] = [await bar('RunTests'), await bar('Lint')];
    expect(lint.x).toBeGreaterThanOrEqual(tests.x);
    expect(lint.x + lint.width).toBeLessThan(tests.x + tests.width);

    const retried = page.getByRole('article', { name: 'turn-1' });
    await retried.locator('button.line').first().focus();
    await page.keyboard.press('ArrowDown');
    await page.keyboard.press('Enter');
    await text(retried.locator('.details')).toMatch(/Error class RateLimit HTTP status 429.*Input tokens unknown/);
    await link(page, 'Link to this attempt').click();
    await text(page.locator('h1')).toBe('turn-1');
    await text(page.locator('.details')).toContain('HTTP status 429');
  });

  test('a step names its agent, and costs group by agent', async () => {
    const page = await open('#session?id=market-research');
    const failed = page.getByRole('button', { name: 'fetch_page' });
    await text(failed.locator('.label')).toBe('fetch_page failed TimeoutError');
    await failed.click();
    await text(page.locator('.details')).toContain('Agent researcher');
    await page.goto(`${server.url}/#costs`);
    await page.getByLabel('Group by').selectOption('Agent');
    await text(page.getByRole('row').filter({ hasText: 'analyst' })).toBe('analyst $0.0172 2 4,800 520');
  });

  test('a gap is stated, with a link to its turn', async () => {
    const page = await open('#session?id=external-backend');
    await text(figure(page, 'Cost')).toBe('unknown');
    await text(figure(page, 'Input tokens')).toBe('unknown');
    await text(page.getByRole('note')).toContain('1 turn used a model, but recorded no call');
    await link(page.getByRole('note'), 'turn-1').click();
    await text(page.getByRole('note')).toContain('Input tokens 18,000');
  });

  test('costs lead from a meter to a task, its events and the other meter', async () => {
    const page = await open('#costs');
    await text(figure(page, 'Cost')).toBe('at least $29.99');
    await texts(firstCells(page.getByRole('region', { name: 'Models that lack a price' }))).toEqual(['coder-32b']);
    await page.getByLabel('Meter').selectOption('RECEIPTS');
    await text(figure(page, 'Cost')).toBe('at least $0.2262');
    await page.getByLabel('Group by').selectOption('task_id');
    await link(page, 'bug_9281').click();
    await texts(firstCells(page)).toEqual(['fix-login-bug']);
    await text(figure(page, "Agents' attempts")).toBe('$0.2262');
    await link(page, "See this meter's events").click();
    await eventually(() => page.locator('.stats dt').first().innerText()).toBe("Agents' attempts");
    await page.locator('summary').first().click();
    await link(page, 'See it in turn-1 of fix-login-bug').click();
    await text(page.locator('.details')).toContain('Attempts 2');
  });

  test('a failure cause leads to its turns, and on to the step', async () => {
    const page = await open();
    await link(page, 'Failures').click();
    await text(page.locator('tbody tr').first()).toBe('RunTests Tool 9 $1.76');
    await link(page, 'FetchIssues').click();
    await texts(page.locator('td[data-label=Session]')).toEqual(['nightly-triage-4', 'nightly-triage-8']);
    await firstCells(page).first().getByRole('link').click();
    await text(page.locator('.details')).toContain('Tool FetchIssues');
  });

  test('an id leads to its session or task, and an unpriced task reads unknown', async () => {
    const page = await open();
    const goTo = async (id) => {
      await page.getByLabel('Search').fill(id);
      await page.keyboard.press('Enter');
    };
    await goTo(' support-chat ');
    await text(figure(page, 'Cost')).toBe('about $0.0114');
    await goTo('docs_refresh');
    await text(figure(page, "Gateway's receipts")).toMatch(/^unknown .*no price$/);
    await goTo('typo');
    await text(page.locator('main')).toContain('No session, turn, trace or task has this id');
  });

  test('every view fits a narrow window, and links to a query that the API answers', async () => {
    const page = await open('', { viewport: { width: 360, height: 700 }, colorScheme: 'dark' });
    const views = ['sessions', 'session?id=migrate-billing', 'costs', 'task?id=bug_9281', 'failures'];
    for (const view of [...views, 'turns?code=TOOL_FAILED&cause=Lint']) {
      await page.goto('about:blank');
      await page.goto(`${server.url}/#${view}`);
      await page.locator('td, button.line').first().waitFor();
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
      const { searchParams } = new URL(await page.locator('.query-link').first().getAttribute('href'), server.url);
      const data = await server.query(searchParams.get('query'), JSON.parse(searchParams.get('variables')));
      expect(Object.values(data)).not.toContain(null);
    }
  });

  test('GraphiQL runs an example, and then the query and variables of a view', async () => {
    const page = await open('graphql');
    await page.getByRole('button', { name: /Execute query/ }).click();
    await page.getByRole('menuitem', { name: 'WhatDidTheTaskCost' }).click();
    await text(page.locator('.result-window')).toContain('"atLeastUsd": "0.2262"');

    await page.goto(`${server.url}/#session?id=support-chat`);
    const [graphiql] = await Promise.all([
      page.context().waitForEvent('page'),
      page.locator('.query-link').first().click(),
    ]);
    await text(graphiql.locator('.graphiql-editor-tool')).toContain('support-chat');
    await graphiql.getByRole('button', { name: /Execute query/ }).click();
    await text(graphiql.locator('.result-window')).toContain('"id": "support-chat"');
  });
});
