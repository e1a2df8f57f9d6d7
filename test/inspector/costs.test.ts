import { beforeAll, expect, test } from 'vitest';
import { noteOf, READINGS, RECORDS } from '../display/certainties.ts';
import { useServer } from '../support/server.ts';
import { eventually, figure, firstCells, inBrowser, link, text, texts, useBrowser } from './browser.ts';

inBrowser('the inspector on costs of every certainty', () => {
  const server = useServer();
  const openPage = useBrowser();
  const open = (fragment) => openPage(`${server.url}/${fragment}`);
  const costCell = (page, name) => page.locator('tr', { has: link(page, name) }).locator('td[data-label=Cost]');
  beforeAll(async () => expect(await server.append(RECORDS)).toMatchObject({ rejected: 1 }));

  test.each(['#sessions', '#costs?days=all&by=attr.task_id'])('%s shows each with its extent', async (fragment) => {
    const page = await open(fragment);
    for (const [name, [reading, extent]] of Object.entries(READINGS)) {
      await text(costCell(page, name)).toBe(`${reading} ${extent}`.trim());
      expect((await costCell(page, name).locator('span').first().getAttribute('title')) ?? '').toContain(noteOf(name));
    }
  });

  test('a session says why its cost is not exact', async () => {
    const page = await open('#session?id=none');
    await text(figure(page, 'Cost')).toBe('no model calls');
    for (const [name, [reading]] of Object.entries(READINGS)) {
      await page.goto('about:blank');
      await page.goto(`${server.url}/#session?id=${name}`);
      await text(figure(page, 'Cost')).toBe(reading);
      await texts(page.getByRole('note')).toEqual(noteOf(name) ? [expect.stringContaining(noteOf(name))] : []);
    }
  });

  test('a step and a task give the range of an estimate', async () => {
    const page = await open('#session?id=estimate');
    await text(page.locator('.line.model .cost')).toBe('about $0.006');
    await page.locator('.line.model').click();
    await text(page.locator('.details')).toContain(`Cost about $0.006 ${noteOf('estimate')}`);
    await page.goto(`${server.url}/#task?id=estimate`);
    await text(figure(page, "Agents' attempts")).toBe(`about $0.006 ${noteOf('estimate')}`);
    await text(page.locator('.event .cost')).toBe('about $0.006');
  });

  test('the report counts its open parts, and draws a day that has only a gap', async () => {
    const page = await open('#costs?days=all');
    await text(figure(page, 'Cost')).toBe('at least $0.047');
    await text(page.getByRole('note')).toContain('4 parts open, 7 requests recorded');
    await texts(firstCells(page.getByRole('region', { name: 'Models that lack a price' }))).toEqual(['model-a']);
    await eventually(() => page.locator('.days a:has(.unbounded)').allTextContents()).toContain(
      'Mar 16, 2026: unknown, 0 requests (1 part open: calls not recorded)',
    );
  });
});
