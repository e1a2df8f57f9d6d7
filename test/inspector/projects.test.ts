import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { beforeAll, expect, test } from 'vitest';
import { clientFor } from '../support/client.ts';
import { inTurn } from '../support/records.ts';
import { useServer } from '../support/server.ts';
import { ADMIN, createProject, inSeconds, SIGNED, signed } from '../support/tokens.ts';
import { enter, figure, firstCells, inBrowser, link, text, texts, useBrowser } from './browser.ts';

/** Runs the empty page's first command, as it is shown. */
async function sendSample(page, env = {}) {
  const command = await page.locator('.first-data pre').first().innerText();
  expect(await page.locator('.first-data').innerText()).not.toMatch(/\b(turnledger|npx) /);
  const { stdout } = await promisify(execFile)('sh', ['-c', command], { env: { PATH: process.env.PATH, ...env } });
  expect(JSON.parse(stdout)).toMatchObject({ accepted: 2, rejected: 0 });
  await text(page.locator('tbody tr')).toMatch(/^hello .* 1 0 \$0\.0028 no known gap$/);
}

inBrowser('projects and signed tokens', () => {
  const server = useServer(SIGNED);
  const openServer = useServer();
  const openPage = useBrowser();
  const give = (page, token) => enter(page.getByLabel('Token'), token);
  async function open(token, fragment = '') {
    const page = await openPage(`${server.url}/${fragment}`);
    await give(page, token);
    return page;
  }

  function failedTurn(customer, costUsd) {
    const [turn, attributes] = [inTurn(`${customer}-chat`), { customer, task_id: 'job' }];
    return [
      turn.attempt('a', 0, { costUsd, attributes, modelId: `${customer}-model` }),
      turn.dispatch('t', 60, { toolName: `${customer}-tool` }),
      turn.result('t', 70, true),
      turn.status(80, 'failed'),
    ].map((record) => ({ ...record, attributes }));
  }

  beforeAll(async () => {
    const admin = clientFor(server.url, ADMIN);
    for (const name of ['staging', 'fresh']) await createProject(admin, name);
    await admin.append([...failedTurn('acme', 1), ...failedTurn('globex', 20)]);
    await clientFor(server.url, ADMIN, 'staging').append(failedTurn('trial', 300));
  });

  test("the empty page's record can be sent as it stands, with no picker for one project", async () => {
    const page = await openPage(`${openServer.url}/#sessions?days=7`);
    await sendSample(page);
    expect(await page.getByLabel('Project').count()).toBe(0);
  });

  test("the empty page's record goes to its own project", async () => {
    await sendSample(await open(ADMIN, '#sessions?project=fresh'), { TOKEN: ADMIN });
  });

  test("another project shows none of the former's figures, and stays in every link", async () => {
    const page = await open(ADMIN);
    await texts(firstCells(page)).toHaveLength(2);
    let release = () => {};
    const held = new Promise((resolve) => {
      release = resolve;
    });
    await page.route('**/graphql', (route) => held.then(() => route.continue()));
    await page.getByLabel('Project').selectOption('staging');
    await text(page.locator('.loading')).toBe('Loading…');
    expect(await page.locator('main').innerText()).not.toContain('acme');
    release();

    await link(page, 'trial-chat').click();
    await page.reload();
    await text(figure(page, 'Cost')).toBe('$300.00');
    const links = await page.locator('a').evaluateAll((all) => all.map((each) => each.getAttribute('href')));
    expect(links.filter((href) => !href.includes('project=staging'))).toEqual([]);
    await page.getByLabel('Project').selectOption('default');
    await texts(firstCells(page)).toHaveLength(2);
  });

  test("a project that is not there, or not the token's, is named, and another can be picked", async () => {
    const page = await open(ADMIN, '#sessions?project=gône');
    await text(page.getByRole('alert')).toMatch(/project/);
    await page.getByRole('button', { name: 'Forget token' }).click();
    await give(page, await signed({ project: 'staging' }));
    await text(page.getByRole('alert')).toBe('The token is for the project "staging" alone.');
    await page.getByLabel('Project').selectOption('staging');
    await texts(firstCells(page)).toEqual(['trial-chat']);
    await page.goto(`${server.url}/#costs?days=all`);
    await text(figure(page, 'Cost')).toBe('$300.00');
    expect(page.url()).toContain('project=staging');
  });

  test("every view works on a customer's data, and says whose it is", async () => {
    const page = await open(ADMIN);
    await texts(firstCells(page)).toHaveLength(2);
    await page.getByRole('button', { name: 'Forget token' }).click();
    await give(page, await signed({ only: { customer: 'acme' } }));
    const views = {
      sessions: 'acme-chat',
      'session?id=acme-chat': 'acme-tool failed first',
      'find?id=turn': 'Sessions / acme-chat',
      'costs?days=all': 'acme-model',
      'task?id=job': 'acme-chat',
      'performance?days=all': 'acme-tool',
      'failures?days=all': 'acme-tool',
      'turns?days=all&code=TOOL_FAILED&cause=acme-tool': 'acme-chat',
      'find?id=glo': 'No session, turn, trace or task',
    };
    for (const [view, shown] of Object.entries(views)) {
      await page.goto(`${server.url}/#${view}`);
      await text(page.locator('main')).toContain(shown);
      await text(page.locator('.whose')).toBe('You see only the data of customer acme.');
      expect(await page.locator('body').innerText()).not.toMatch(/globex|\$2[01]\./);
      expect(await page.locator('[role=alert], select.project').count()).toBe(0);
    }
  });

  test('a customer with no data is not told to send any, and an expired token asks for a new one', async () => {
    const page = await open(await signed({ only: { customer: 'newcomer' } }));
    await text(page.locator('.empty')).toBe('Nothing of yours is recorded yet. It will appear here.');
    // The server judges expiry, so the page's next request carries a token that has run out.
    const authorization = `Bearer ${await signed({ exp: inSeconds(-1) })}`;
    await page.route('**/graphql', (route) =>
      route.continue({ headers: { ...route.request().headers(), authorization } }),
    );
    await text(page.getByRole('alert')).toBe('The token has expired.');
    await page.unrouteAll();
    await give(page, await signed({ only: { customer: 'acme' } }));
    await texts(firstCells(page)).toEqual(['acme-chat']);
  });
});
