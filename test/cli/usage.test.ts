import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { instantIn } from '../../src/cli/commands/values.ts';
import { runCli } from '../support/processes.ts';
import { scratchFolder } from '../support/stores.ts';
import { fakeServer, outputOf } from './support.ts';

const folder = join(scratchFolder(), 'never-made');
const env = { TURNLEDGER_DATA_DIR: folder };

test('each command has an example, and help opens no store', async () => {
  const commands = [...(await outputOf(['--help'], { env })).matchAll(/^ {2}(?!help|turnledger)([a-z]+)/gm)];
  expect(commands).toHaveLength(16);
  for (const [, name] of commands)
    expect(await outputOf([name, '--help'], { env })).toContain(`Example:\n  turnledger ${name}`);
  expect(await outputOf(['--version'], { env })).toBe(`${JSON.parse(readFileSync('package.json', 'utf8')).version}\n`);
  expect(existsSync(folder)).toBe(false);
});

test.each([
  ['nonsense', 'unknown command'],
  ['trace', 'session-id'],
  ['import x --attribute task', 'NAME=VALUE'],
  ['report --from 03/04/2026', '--from'],
  ['report --from 2026-03-04 --to 2026-03-04', '--to'],
  ['report --time-zone Mars/Base', '--time-zone'],
  ['transaction t --meter both', '--meter'],
  ['erase --session a --session b', 'exactly one'],
  ['prices redo', '--model'],
  ['project create Big', 'lower-case'],
  ['project drop default', 'cannot be dropped'],
  ['sessions --project a/b', '--project'],
  ['token', 'TURNLEDGER_JWT_SECRET'],
  ['token --scope root', '--scope'],
  ['token --expires never', '--expires'],
  ['token --only customer=acme --scope write', 'can only read'],
  ['prices redo --model m --from soon', '--from'],
  ['prices redo --model m --from 2026-03-04 --to 2026-03-04', '--to'],
  ['sessions --url localhost:4000', '--url'],
  ['sessions --url http://localhost:1 --data-dir x', 'only one'],
])('wrong use exits with 2, before any store is opened: %s', async (args, words) => {
  expect(await runCli(args.split(' '), { env })).toEqual({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining(words),
  });
  expect(existsSync(folder)).toBe(false);
});

test('a variable stands for its flag, and a bad one is named', async () => {
  const { code, stderr } = await runCli(['sessions'], { env: { ...env, TURNLEDGER_FAILED: 'perhaps' } });
  expect([code, stderr]).toEqual([2, 'turnledger: TURNLEDGER_FAILED must be true or false.\n']);
});

test.each([
  ['does not answer as a turnledger server', (_, response) => response.end('<html>')],
  ['Cannot reach', (request) => request.socket.destroy()],
])('a server at fault gets one line: %s', async (words, handle) => {
  const { code, stderr } = await runCli(['sessions', ...(await fakeServer(handle))]);
  expect([code, stderr]).toEqual([1, expect.stringMatching(new RegExp(`^turnledger: .*${words}.*\n$`))]);
});

test('schema prints the API, or the subgraph', async () => {
  expect((await outputOf(['schema'])).trim()).toBe(readFileSync('schema.graphql', 'utf8').trim());
  expect(await outputOf(['schema', '--subgraph'])).toMatch(/type Session\s+@key/);
});

test.each([
  ['Asia/Kathmandu', '2026-03-01', '2026-02-28T18:15:00.000Z'],
  ['America/New_York', '2026-03-01T10:00+02:00', '2026-03-01T08:00:00.000Z'],
  ['America/Havana', '2026-03-08', '2026-03-08T05:00:00.000Z'],
  ['America/Havana', '2026-11-01', '2026-11-01T04:00:00.000Z'],
  ['Europe/Paris', '2026-03-29 12:00', '2026-03-29T10:00:00.000Z'],
])('in %s, %s is %s', (zone, text, instant) => {
  expect(instantIn(zone).parse(text)).toBe(instant);
});

test('schema --subgraph takes the prefix', async () => {
  const sdl = await outputOf(['schema', '--subgraph'], { env: { TURNLEDGER_SUBGRAPH_PREFIX: 'Ledger' } });
  expect(sdl).toMatch(/type LedgerSession\s+@key/);
});
