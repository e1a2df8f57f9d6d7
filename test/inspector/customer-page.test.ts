import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { clientFor } from '../support/client.ts';
import { freePort } from '../support/cluster.ts';
import { receipt } from '../support/records.ts';
import { startTestServer } from '../support/server.ts';
import { ADMIN, SECRET, SIGNED } from '../support/tokens.ts';
import { inBrowser, texts, useBrowser } from './browser.ts';

inBrowser('the example of a usage page', () => {
  const open = useBrowser();

  test("shows one customer's costs, from another origin", async () => {
    const origin = `http://127.0.0.1:${await freePort()}`;
    const ledger = await startTestServer({ ...SIGNED, allowedOrigins: origin });
    onTestFinished(ledger.stop);
    const today = (model) => ({ model, timestamp: new Date().toISOString() });
    await clientFor(ledger.url, ADMIN).append([
      receipt('one', '0.25', { customer: 'acme' }, today('<b>small</b>')),
      receipt('two', null, { customer: 'acme' }, today('unpriced')),
      receipt('three', '70', { customer: 'globex' }, today('large')),
    ]);
    const env = { ...process.env, TURNLEDGER_JWT_SECRET: SECRET, PORT: new URL(origin).port };
    const app = spawn(process.execPath, ['examples/customer-usage/main.ts', ledger.url], { env });
    onTestFinished(() => void app.kill());
    expect(String(await once(app.stdout, 'data'))).toContain(origin);

    const page = await open(origin, {}, [ledger.url]);
    await texts(page.locator('tbody tr, tfoot tr')).toEqual([
      '<b>small</b> 1 $0.25',
      'unpriced 1 unknown',
      'Total 2 at least $0.25',
    ]);
  });
});
