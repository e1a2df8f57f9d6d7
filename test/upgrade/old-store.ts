// A store that the released version has filled, with what that version said of it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { type Client, clientFor } from '../support/client.ts';
import { emptyDatabase, POSTGRES_URL, runSql, scratchFolder } from '../support/stores.ts';
import { BATCHES, OLD_PRICES } from './batches.ts';
import { oldAnswers } from './old-answers.ts';
import { buildRelease } from './released.ts';

const inherited = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('TURNLEDGER_')));

/** No version has opened it yet. */
async function blankStore() {
  if (POSTGRES_URL) return emptyDatabase(POSTGRES_URL, { citusLater: true });
  const path = join(scratchFolder(), 'data');
  return { location: { kind: 'folder' as const, path }, args: ['--data-dir', path], drop: async () => {} };
}

async function copyOf({ location }) {
  if (location.kind === 'postgres')
    return emptyDatabase(POSTGRES_URL, { template: new URL(location.url).pathname.slice(1) });
  const copy = await blankStore();
  cpSync(location.path, copy.location.path, { recursive: true });
  return copy;
}

async function serving<Result>(cli: string, store, env: object, work: (client: Client) => Promise<Result>) {
  const child = spawn(process.execPath, [cli, 'serve', '--port', '0', ...store.args], {
    env: { ...inherited, ...env },
  });
  let stderr = '';
  child.stderr.on('data', (text) => {
    stderr += text;
  });
  const closed = once(child, 'close');
  const [banner] = await Promise.race([once(child.stdout, 'data'), closed]);
  const url = /http:\/\/\S+/.exec(String(banner))?.[0];
  if (!url) throw new Error(`The released server ended: ${stderr}`);
  try {
    return await work(clientFor(url));
  } finally {
    child.kill();
    await closed;
  }
}

export async function makeOldStore() {
  const folder = scratchFolder();
  const cli = await buildRelease(folder);
  const env = { TURNLEDGER_ERROR_TEXT: 'all', TURNLEDGER_PRICES: join(folder, 'old-prices.json') };
  writeFileSync(env.TURNLEDGER_PRICES, JSON.stringify(OLD_PRICES));
  const withRelease = (store, work) => serving(cli, store, env, work);
  const answersOf = (client: Client) => oldAnswers(client, folder);

  const original = await blankStore();
  await withRelease(original, async (client) => {
    for (const { records, headers, rejected = 0 } of BATCHES)
      expect((await client.append(records, headers)).rejections).toHaveLength(rejected);
  });
  if (original.location.kind === 'postgres') {
    const stale = await runSql(original.location.url, 'select "sessionId" from turnledger.stale_turns');
    expect(stale.rows).toEqual(expect.arrayContaining([{ sessionId: 'huge turn' }, { sessionId: 'huge trace' }]));
  }
  // A read would bring the huge turns up to date, so only a copy is read.
  const read = await copyOf(original);
  const said = await withRelease(read, async (client) => ({
    answers: await answersOf(client),
    exported: await (await client.get('/v1/export')).text(),
  })).finally(read.drop);
  return { ...said, answersOf, withRelease, copy: () => copyOf(original), drop: original.drop };
}
