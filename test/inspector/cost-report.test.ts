import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { runCli } from '../support/processes.ts';
import { EPOCH, inTurn, receipt } from '../support/records.ts';
import { useServer } from '../support/server.ts';
import { eventually, figure, firstCells, inBrowser, link, text, texts, useBrowser } from './browser.ts';

const msOf = (day) => Date.parse(`${day}T12:00Z`) - EPOCH;
const spent = (session, day, costUsd, fields = {}) =>
  inTurn(session, day).attempt(`${day} ${costUsd}`, msOf(day), { costUsd, ...fields });
const ofCustomer = (customer) => ({ attributes: { customer } });

// Each test has a month of its own.
inBrowser('the Costs view', () => {
  const server = useServer();
  const openPage = useBrowser();
  const open = (query) => openPage(`${server.url}/#costs?${query}`, { viewport: { width: 1280, height: 1400 } });
  const append = async (records) => expect(await server.append(records)).toMatchObject({ rejected: 0 });
  const section = (page, name) => page.getByRole('region', { name });
  const groups = (page) => section(page, 'Where it went');
  const costsIn = (within) => within.locator('td:nth-child(2)');

  test('the total, the chart and both tables never disagree', async () => {
    await append([spent('one', '2026-01-10', 1)]);
    const page = await open('from=2026-01-01&to=2026-01-31');
    await text(figure(page, 'Cost')).toBe('$1.00');
    await page.evaluate(() => {
      globalThis.seen = new Set();
      const places = ['.figure', '.days b', 'td:nth-child(2)'];
      const read = () => [document.querySelector(places[0]), ...document.querySelectorAll(places.slice(1).join())];
      new MutationObserver(() => seen.add(String(read().map((each) => each?.textContent)))).observe(document.body, {
        subtree: true,
        childList: true,
        characterData: true,
      });
    });
    await append([spent('one', '2026-01-10', 2)]);
    await page.getByLabel('Group by').selectOption('Provider');
    await texts(firstCells(groups(page))).toEqual(['vendor']);
    await text(figure(page, 'Cost')).toBe('$3.00');
    const seen = await page.evaluate(() => [...seen]);
    expect(seen.filter((state) => state !== '$1.00,$1.00,$1.00,$1.00')).toEqual(['$3.00,$3.00,$3.00,$3.00']);
  });

  test('a range lists the sessions that spent in it, with what they spent there', async () => {
    await append([spent('long', '2025-12-23', 50), spent('long', '2025-12-31', 0.01), spent('b', '2025-12-24', 2)]);
    const page = await open('from=2025-12-21&to=2025-12-27&by=SESSION');
    await texts(firstCells(groups(page))).toEqual(['long', 'b']);
    await texts(page.locator('td[data-label="Spent in this range"]')).toEqual(['$50.00', '$2.00']);
    await texts(firstCells(section(page, 'By day'))).toEqual(['Dec 24, 2025', 'Dec 23, 2025']);
    await link(page, 'By session').first().click();
    await texts(firstCells(groups(page))).toEqual(['b']);
  });

  test('a customer opens within the range', async () => {
    const acme = ofCustomer('acme');
    await append([spent('a', '2026-02-03', 4, acme), spent('a', '2026-02-20', 90, acme), spent('g', '2026-02-03', 1)]);
    const page = await open('from=2026-02-01&to=2026-02-07&by=attr.customer');
    await link(groups(page), 'acme').click();
    await texts(firstCells(groups(page))).toEqual(['model-a']);
    await text(figure(page, 'Cost')).toBe('$4.00');
    expect(await page.getByLabel('Through').inputValue()).toBe('2026-02-07');
  });

  test('a day is stacked by the grouping, and an unknown cost gets no length', async () => {
    const small = [1, 2, 3, 4, 5, 6, 7, 8].map((at) => spent(`s${at}`, '2026-03-03', 1, { modelId: `small-${at}` }));
    await append([
      spent('s', '2026-03-02', 6, { modelId: 'large' }),
      spent('s', '2026-03-02', 2, { modelId: 'medium' }),
      ...small,
      spent('s', '2026-03-04', undefined, { modelId: 'cut-off', status: 'interrupted' }),
    ]);
    const page = await open('from=2026-03-02&to=2026-03-04');
    const stacks = () =>
      page
        .locator('.days a')
        .evaluateAll((days) =>
          days.map((day) => [...day.querySelectorAll('.known, .known > *')].map((part) => part.style.height)),
        );
    await eventually(stacks).toEqual([['100%', '75%', '25%'], ['100%', ...Array(5).fill('12.5%')], []]);
    await text(page.locator('.legend')).toMatch(/^large medium small-1 .*small-5 the others plus an unknown amount$/);
    await texts(costsIn(section(page, 'By day'))).toEqual(['unknown', '$8.00', '$8.00']);
    await texts(firstCells(section(page, 'Models that lack a price'))).toEqual(['cut-off']);
  });

  test('"Last month" gives its cache savings, and what its failed turns cost', async () => {
    const pricingRates = { inputUsdPer1M: 3, outputUsdPer1M: 15, cacheReadUsdPer1M: 0.3 };
    await append([
      spent('cached', '2026-04-01', 1, { pricingRates, inputTokens: 1_000_000, cacheReadInputTokens: 1_000_000 }),
      spent('broken', '2026-04-30', 0.25),
      inTurn('broken', '2026-04-30').status(msOf('2026-04-30') + 99, 'failed'),
      spent('later', '2026-05-01', 7),
    ]);
    const page = await open('');
    await page.clock.setFixedTime('2026-05-15T12:00Z');
    await page.getByLabel('Time').selectOption('Last month');
    await text(figure(page, 'Cost')).toBe('$1.25');
    await text(figure(page, 'Cache savings')).toBe('$2.70');
    await text(figure(page, 'Cost of failed turns')).toBe('$0.25');
    await link(page, '1 turn').click();
    await text(page.locator('td[data-label="Cost of those turns"]')).toBe('$0.25');
  });

  test("the CSV is the command's, with every row and no formula", async () => {
    const names = ['=1+1', ' @SUM(A1);-2', 'a,"b"\nc', ...Array.from({ length: 1100 }, (_, at) => `customer-${at}`)];
    const timestamp = '2026-06-10T12:00:00Z';
    const costOf = (at) => (at === 1 ? '0.000000000123' : 1);
    await append(names.map((customer, at) => receipt(`r${at}`, costOf(at), { customer }, { timestamp })));
    await append([receipt('unpriced', null, {}, { timestamp })]);
    const page = await open('meter=RECEIPTS&from=2026-06-01&to=2026-06-30&by=attr.customer');
    await page.getByRole('button', { name: 'Show more (50 of 1,104)' }).click();
    await page.getByRole('button', { name: 'Show more (200 of 1,104)' }).waitFor();

    for (const by of [['customer'], ['day', 'customer']]) {
      const [file] = await Promise.all([
        page.waitForEvent('download'),
        page.getByRole('button', { name: `Download CSV by ${by.join(' and ')}` }).click(),
      ]);
      const csv = readFileSync(await file.path(), 'utf8');
      const flags = ['--meter', 'receipts', '--cache', '--csv', ...by.flatMap((each) => ['--by', each])];
      expect(csv).toBe((await runCli(['report', ...flags, '--url', server.url])).stdout);
      expect(csv.trim().split('\n')).toHaveLength(1105);
      expect(csv).toContain(",'=1+1,");
      expect(csv).toContain(',EXACT,0.000000000123,');
      expect(csv).toContain(',UNKNOWN,unknown,0,unknown,1,NO_PRICE,');
    }
  });

  test("a long task's events come on scroll", async () => {
    const at = (second) => ({ model: `model-${second}`, timestamp: new Date(Date.UTC(2026, 7, 1, 0, 0, second)) });
    await append(Array.from({ length: 450 }, (_, each) => receipt(`long-${each}`, 1, { task_id: 'long' }, at(each))));
    const page = await openPage(`${server.url}/#task?id=long`);
    await text(figure(page, "Gateway's receipts")).toBe('$450.00');
    await eventually(async () => {
      await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
      return (await page.locator('.event .name').allTextContents()).at(-1);
    }).toBe('model-449');
  });

  test('long amounts and names stay within their cards', async () => {
    const fields = { modelId: 'm'.repeat(90), inputTokens: 9e11, attributes: { task_id: 'wide' } };
    await append([spent('s'.repeat(90), '2026-09-01', '987654321.123456789012', fields)]);
    const page = await open('');
    for (const view of ['costs?', 'performance?', 'task?id=wide&']) {
      await page.goto('about:blank');
      await page.goto(`${server.url}/#${view}from=2026-09-01&to=2026-09-30`);
      await page.locator('td').first().waitFor();
      for (const width of [1280, 940, 360]) {
        await page.setViewportSize({ width, height: 1400 });
        const overflowing = (cards) => cards.filter((card) => card.scrollWidth > card.clientWidth).length;
        await eventually(() => page.locator('main .card').evaluateAll(overflowing)).toBe(0);
      }
    }
  });

  test('a task tells its share of a session from the whole, and a fallback from its first model', async () => {
    const ofTask = { attributes: { task_id: 'small' } };
    const call = { ...ofTask, logicalCallId: 'falls-back' };
    const turn = inTurn('shared', 'fallback');
    await append([
      spent('shared', '2026-07-01', 99),
      spent('shared', '2026-07-02', 0.1, ofTask),
      turn.attempt('first', msOf('2026-07-03'), { ...call, modelId: 'gpt-4o', status: 'failed', costUsd: 0 }),
      turn.attempt('second', msOf('2026-07-03') + 99, { ...call, modelId: 'in-house', attempt: 1 }),
    ]);
    const page = await open('from=2026-07-01&to=2026-07-31&by=attr.task_id');
    await link(page, 'small').click();
    await text(page.locator(`td[data-label="This task's share"]`)).toMatch(/^at least \$0\.10 /);
    await text(page.locator('td[data-label="Whole session"]')).toMatch(/^at least \$99\.10 /);
    await text(page.locator('.event').last()).toMatch(/^gpt-4o → in-house no price .* success unknown$/);
    await link(page.locator('.above'), 'task_id').click();
    await eventually(() => page.getByLabel('From').inputValue()).toBe('2026-07-01');
  });
});
