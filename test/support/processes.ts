import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { inject, onTestFinished } from 'vitest';
import { clientFor } from './client.ts';

export const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));

const inherited = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('TURNLEDGER_')));
// One for all the tests, whatever home folder each gives its command.
inherited.NODE_COMPILE_CACHE = join(inject('scratch'), 'compiled');

/** Starts the built command. It is killed, if need be, when the test ends. */
export function startCli(args: string[], { env = {}, nodeArgs = [] } = {}) {
  const child = spawn(process.execPath, [...nodeArgs, CLI, ...args], { env: { ...inherited, ...env } });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  }
  const exited = new Promise<{ code: number | null; stdout: string; stderr: string }>((resolve) =>
    child.on('close', (code) => resolve({ code, ...output })),
  );
  const kill = (signal: NodeJS.Signals) => {
    child.kill(signal);
    return exited;
  };
  onTestFinished(async () => void (await kill('SIGKILL')));
  return { child, output, exited, kill };
}

export function runCli(args: string[], { input = '', ...options }: { input?: string | Buffer; env?: object } = {}) {
  const { child, exited } = startCli(args, options);
  child.stdin.on('error', () => {}).end(input);
  return exited;
}

/** `turnledger serve` in a process of its own, on a free port unless `args` names one. */
export async function spawnServer(args: string[], options = {}) {
  const started = startCli(['serve', '--port', '0', ...args], options);
  const url = await new Promise<string>((resolve, reject) => {
    started.child.stdout.on('data', () => {
      const found = /http:\/\/\S+/.exec(started.output.stdout);
      if (found) resolve(found[0]);
    });
    started.exited.then(({ stderr }) => reject(new Error(`The server ended: ${stderr}`)));
  });
  return { ...started, ...clientFor(url) };
}
