import { beforeAll, expect, test } from 'vitest';
import { clientFor } from '../support/client.ts';
import { inTurn } from '../support/records.ts';
import { useServer } from '../support/server.ts';
import { firstCells, inBrowser, text, texts, useBrowser } from './browser.ts';

const server = useServer({ readTokens: 'reader-secret', writeTokens: 'writer-secret' });
beforeAll(async () => void (await clientFor(server.url, 'writer-secret').append([inTurn('private').attempt('a', 0)])));

test('the page and its files need no token, and forbid inline code and framing', async () => {
  const page = await server.get('/');
  const files = [...(await page.text()).matchAll(/(?:src|href)="(.*?)"/g)].map(([, path]) => server.get(`/${path}`));
  expect(files).toHaveLength(3);
  for (const { status, headers } of [page, ...(await Promise.all(files))]) {
    expect(status).toBe(200);
    expect(headers.get('content-security-policy')).toMatch(/^default-src 'none'.*frame-ancestors 'none'/);
    expect(headers.get('content-security-policy')).not.toContain('unsafe');
  }
});

test('a GraphiQL link with broken variables is refused with the cause', async () => {
  const response = await server.get('/graphql?variables={', { accept: 'text/html' });
  expect(response.status).toBe(400);
  expect(await response.text()).toContain('not JSON');
});

inBrowser('on a protected server', () => {
  const open = useBrowser();
  const lastingState = async (page) => page.url() + JSON.stringify(await page.context().storageState());

  test('the inspector asks for a token, keeps it for the tab, and forgets it', async () => {
    const page = await open(server.url);
    const give = async (token) => {
      await page.getByLabel('Token').fill(token);
      await page.keyboard.press('Enter');
    };
    await give('wrong');
    await text(page.getByRole('alert')).toBe('The server does not know that token.');
    await give('writer-secret');
    await text(page.getByRole('alert')).toBe('That token cannot read: it is only for sending records. Give another.');
    await give(' Bearer reader-secret ');
    await texts(firstCells(page)).toEqual(['private']);
    await page.reload();
    await texts(firstCells(page)).toEqual(['private']);
    expect((await page.content()) + (await lastingState(page))).not.toContain('secret');

    await page.getByRole('button', { name: 'Forget token' }).click();
    await text(page.locator('h1')).toBe('This server needs a token');
    expect(await page.evaluate(() => sessionStorage.length)).toBe(0);
  });

  test('GraphiQL offers the header to fill in, and does not store it', async () => {
    const page = await open(`${server.url}/graphql?${new URLSearchParams({ query: '{ sessions { nodes { id } } }' })}`);
    await text(page.locator('.result-window')).toContain('Send a valid token');
    await page.getByRole('button', { name: 'Headers' }).click();
    await page.locator('.graphiql-editor-tool').getByText('Bearer TOKEN').click();
    for (const key of ['End', 'ArrowLeft', ...Array(5).fill('Backspace')]) await page.keyboard.press(key);
    await page.keyboard.insertText('reader-secret');
    await page.getByRole('button', { name: /Execute query/ }).click();
    await text(page.locator('.result-window')).toContain('"id": "private"');
    // GraphiQL saves its tabs half a second after a change.
    await page.waitForTimeout(1000);
    expect(await lastingState(page)).not.toContain('secret');
  });
});
