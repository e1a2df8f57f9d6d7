import { readFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { clientFor } from '../support/client.ts';
import { inTurn } from '../support/records.ts';
import { useServer } from '../support/server.ts';
import { ADMIN, SIGNED, signed } from '../support/tokens.ts';
import { figure, firstCells, inBrowser, link, text, texts, useBrowser } from './browser.ts';

/** One model call and one tool, named after the customer, in a turn that fails. */
function turnOf(session, customer, costUsd) {
  const turn = inTurn(session, customer);
  return [
    turn.attempt(`call-${customer}`, 0, { costUsd, modelId: `${customer}-model` }),
    turn.dispatch(`tool-${customer}`, 60, { toolName: `${customer}-tool` }),
    turn.result(`tool-${customer}`, 70, true),
    turn.status(80, 'failed'),
  ].map((record) => ({ ...record, attributes: { customer, task_id: 'job' } }));
}

inBrowser("the reports under a customer's token", () => {
  const server = useServer(SIGNED);
  const openPage = useBrowser();
  beforeAll(async () => {
    const own = [...turnOf('own', 'acme', 1), ...turnOf('rival', 'globex', 100)];
    const mixed = [...turnOf('mixed', 'acme', 2), ...turnOf('mixed', 'globex', 200)];
    expect(await clientFor(server.url, ADMIN).append([...own, ...mixed])).toMatchObject({ rejected: 0 });
  });

  async function open(fragment) {
    const page = await openPage(`${server.url}/#${fragment}`);
    await page.getByLabel('Token').fill(await signed({ only: { customer: 'acme' } }));
    await page.keyboard.press('Enter');
    return page;
  }
  const showsNoOther = async (page) => expect(await page.content()).not.toMatch(/globex|rival|mixed/);

  test('Costs, its CSV and a task count a shared session without naming it', async () => {
    const page = await open('costs?days=all&by=SESSION');
    await text(figure(page, 'Cost')).toBe('$3.00');
    const groups = page.getByRole('region', { name: 'Where it went' });
    await texts(firstCells(groups)).toEqual(['not shown to this token', 'own']);
    await showsNoOther(page);
    const [file] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('button', { name: 'Download CSV by session' }).click(),
    ]);
    const rows = readFileSync(await file.path(), 'utf8').match(/^attempts,[^,]*/gm);
    expect(rows).toEqual(['attempts,(unattributed)', 'attempts,own']);

    await page.getByLabel('Group by').selectOption('task_id');
    await link(page, 'job').click();
    await text(figure(page, "Agents' attempts")).toBe('$3.00');
    await text(page.getByRole('region', { name: 'Sessions' })).toMatch(
      /own .* \$1\.00 \$1\.00 Spent outside .*\$2\.00$/,
    );
    for (const line of await page.locator('.event > summary').all()) await line.click();
    await text(page.locator('.event')).toContain('See it in acme of own');
    await text(page.locator('.event')).toContain('Its session is not shown to this token.');
    await showsNoOther(page);
  });

  test('Performance and Failures lead to its own turns alone', async () => {
    const page = await open('performance?days=all');
    await texts(firstCells(page)).toEqual(['acme-model', 'acme-tool']);
    await link(page, 'acme-model').click();
    await texts(firstCells(page)).toEqual(['acme-model', 'acme in own']);
    await showsNoOther(page);
    await link(page, 'Failures').click();
    await texts(page.locator('tbody tr')).toEqual(['acme-tool Tool 1 $1.00']);
  });
});
