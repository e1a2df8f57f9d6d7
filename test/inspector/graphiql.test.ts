import { beforeAll, expect, test } from 'vitest';
import { clientFor } from '../support/client.ts';
import { inTurn } from '../support/records.ts';
import { useServer } from '../support/server.ts';
import { ADMIN, createProject } from '../support/tokens.ts';
import { eventually, inBrowser, text, useBrowser } from './browser.ts';

inBrowser('GraphiQL', () => {
  const server = useServer({ readTokens: 'reader-secret', adminTokens: ADMIN });
  const openPage = useBrowser();
  const append = (records) => clientFor(server.url, ADMIN).append(records);
  beforeAll(async () => void (await append([inTurn('private').attempt('a', 0)])));

  const linkTo = (params = {}) => `${server.url}/graphql?${new URLSearchParams(params)}`;
  const editor = (page) => page.locator('.graphiql-query-editor');
  const result = (page) => text(page.locator('.result-window'));
  const run = (page) => page.getByRole('button', { name: /Execute query/ }).click();
  const stored = async (page) => JSON.stringify(await page.context().storageState());
  async function typeToken(page, token) {
    await page.getByRole('button', { name: 'Headers' }).click();
    await page.locator('.graphiql-editor-tool').getByText('Bearer TOKEN').click();
    for (const key of ['End', 'ArrowLeft', ...Array(5).fill('Backspace')]) await page.keyboard.press(key);
    await page.keyboard.insertText(token);
  }

  test("a link's query opens beside the examples, which the bare address still opens on", async () => {
    const query = 'query Linked($id: ID!) { session(id: $id) { id } } # </script><img src=x onerror="throw 1"> $&';
    const page = await openPage(linkTo({ query, variables: '{"id":"</script>"}' }));
    await text(editor(page)).toContain(query);
    await text(page.locator('.graphiql-editor-tool')).toContain('"id": "</script>"');
    await page.locator('.graphiql-tab-button').last().press('Enter');
    await text(editor(page)).toContain('Press the play button');
    await page.locator('.graphiql-tab-button').first().press('Enter');
    await text(editor(page)).toContain(query);
    await eventually(() => stored(page)).toMatch(/"graphiql:query","value":"query Linked/);

    await page.goto(linkTo());
    await text(editor(page)).toContain('Press the play button');
    await text(page.locator('.graphiql-editor-tool')).not.toContain('script');
    expect(await page.locator('.graphiql-tab-button').count()).toBe(2);
  });

  test('a token that was accepted serves new tabs and a reload, and is in no lasting place', async () => {
    const page = await openPage(linkTo({ query: '{ sessions { nodes { id } } }' }));
    await result(page).toContain('Send a valid token');
    await typeToken(page, 'reader-secret');
    await run(page);
    await result(page).toContain('"id": "private"');

    await page.getByRole('button', { name: 'New tab' }).click();
    await editor(page).click();
    await page.keyboard.insertText('{ sessions { totalCount } }');
    await run(page);
    await result(page).toContain('"totalCount": 1');
    await eventually(() => stored(page)).toMatch(/"graphiql:query","value":"[^"]*totalCount/);
    await page.reload();
    await text(editor(page)).toContain('totalCount');
    await run(page);
    await result(page).toContain('"totalCount": 1');
    expect(page.url() + (await stored(page))).not.toContain('secret');
  });

  test("a tab that the inspector opens has the inspector's token", async () => {
    const page = await openPage(server.url);
    await page.getByLabel('Token').fill('reader-secret');
    await page.keyboard.press('Enter');
    const [graphiql] = await Promise.all([page.context().waitForEvent('page'), page.locator('.query-link').click()]);
    await text(editor(graphiql)).toContain('query Sessions');
    await run(graphiql);
    await result(graphiql).toContain('"id": "private"');
    expect(graphiql.url() + (await stored(graphiql))).not.toContain('secret');
  });

  test('the example of a subscription follows its session, with a token', async () => {
    const page = await openPage(linkTo());
    await typeToken(page, 'reader-secret');
    await run(page);
    await page.getByRole('menuitem', { name: 'FollowSession' }).click();
    await result(page).toContain('"sessionChanged": null');
    await append([inTurn('fix-login-bug').attempt('a', 0, { costUsd: 0.5 })]);
    await result(page).toContain('"atLeastUsd": "0.5"');
    await page.getByRole('button', { name: /Stop query/ }).click();
    await page.getByRole('button', { name: /Execute query/ }).waitFor();
  });

  test("a link's project is the one that is asked", async () => {
    await createProject(clientFor(server.url, ADMIN), 'shop');
    await clientFor(server.url, ADMIN, 'shop').append([inTurn('of-shop').attempt('a', 0)]);
    const page = await openPage(linkTo({ project: 'shop', query: '{ sessions { nodes { id } } }' }));
    await typeToken(page, 'reader-secret');
    await run(page);
    await result(page).toContain('"nodes": [ { "id": "of-shop" } ]');
  });
});
