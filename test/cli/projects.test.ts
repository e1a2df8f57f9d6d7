import { decodeJwt } from 'jose';
import { expect, onTestFinished, test } from 'vitest';
import { wholeTurn } from '../support/load.ts';
import { runCli, spawnServer } from '../support/processes.ts';
import { emptyStore } from '../support/stores.ts';
import { ADMIN, inSeconds, SECRET, signed } from '../support/tokens.ts';
import { fileOf, jsonOf, outputOf } from './support.ts';

const failureOf = async (args, options?) => {
  const { code, stderr } = await runCli(args, options);
  return `${code} ${stderr}`;
};

async function tryProjects(at, env = {}) {
  const inShop = { env: { ...env, TURNLEDGER_PROJECT: 'shop' } };
  const file = fileOf(wholeTurn('session', 'turn'));
  expect(await failureOf(['import', file, ...at], inShop)).toMatch(/^1 .*turnledger project create shop/);
  expect(await outputOf(['project', 'create', 'shop', ...at], inShop)).toBe('Created the project shop.\n');
  expect(await outputOf(['project', 'list', ...at], { env })).toBe('default\nshop\n');
  await outputOf(['import', file, '--project', 'shop', ...at], { env });
  expect(await outputOf(['sessions', ...at], inShop)).toContain('session');
  expect(await outputOf(['export', ...at], { env })).toBe('');

  expect(await failureOf(['project', 'drop', 'shop', ...at], { env, input: 'n\n' })).toContain('Nothing was dropped');
  expect(await outputOf(['project', 'drop', 'shop', '--yes', ...at], { env })).toBe('Dropped the project shop.\n');
  expect(await failureOf(['project', 'drop', 'shop', '--yes', ...at], { env })).toMatch(/^1 .*no project shop/);
  expect(await jsonOf(['project', 'list', ...at], { env })).toEqual(['default']);
}

test('projects are made, used and dropped in a store', async () => {
  const store = await emptyStore();
  onTestFinished(store.drop);
  await tryProjects(store.args);
});

test('and through a server, which takes the tokens that the command makes', async () => {
  const store = await emptyStore();
  onTestFinished(store.drop);
  const secret = { TURNLEDGER_JWT_SECRET: SECRET };
  const server = await spawnServer(store.args, { env: { ...secret, TURNLEDGER_ADMIN_TOKENS: ADMIN } });
  const at = ['--url', server.url];
  await tryProjects(at, { TURNLEDGER_TOKEN: ADMIN });

  await outputOf(['project', 'create', 'shop', ...at], { env: { TURNLEDGER_TOKEN: ADMIN } });
  const tokenFor = async (...args) => ({
    env: { TURNLEDGER_TOKEN: await outputOf(['token', '--project', 'shop', ...args], { env: secret }) },
  });
  const file = fileOf([...wholeTurn('mine', 'turn'), ...wholeTurn('theirs', 'turn')]);
  await outputOf(['import', file, ...at], await tokenFor('--scope', 'write'));
  const customer = await tokenFor('--only', 'task_id=task:mine', '--expires', '15m');
  expect(decodeJwt(customer.env.TURNLEDGER_TOKEN.trim())).toMatchObject({
    aud: 'turnledger',
    scope: 'read',
    only: { task_id: 'task:mine' },
    exp: expect.closeTo(inSeconds(900), -2),
  });
  const listed = await outputOf(['sessions', ...at], customer);
  expect([listed.includes('mine'), listed.includes('theirs')]).toEqual([true, false]);
  expect(await outputOf(['report', '--by', 'model', ...at], customer)).toContain('$0.01');
  expect(await failureOf(['sessions', '--project', 'default', ...at], customer)).toContain('"shop" alone');
  expect(await failureOf(['sessions', ...at], { env: { TURNLEDGER_TOKEN: await signed({ exp: 1 }) } })).toContain(
    'expired',
  );
  await server.kill('SIGTERM');
});
