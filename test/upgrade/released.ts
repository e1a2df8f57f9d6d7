// The release that wrote format 1, built from this repository's history. The benchmark uses it too.
import { execFile, spawnSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

const COMMIT = 'd93da93b44d9d196d2fbbf311f7a0b20b6949c02';
const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const run = promisify(execFile);

export const NO_HISTORY = `the released commit ${COMMIT.slice(0, 7)} is not in this copy's git history`;
export const hasRelease = (): boolean => spawnSync('git', ['cat-file', '-e', COMMIT], { cwd: ROOT }).status === 0;

/** Returns the path of its command. */
export async function buildRelease(folder: string): Promise<string> {
  mkdirSync(folder, { recursive: true });
  await run('git', ['archive', '--output', join(folder, 'source.tar'), COMMIT], { cwd: ROOT });
  await run('tar', ['-xf', 'source.tar'], { cwd: folder });
  // Its own packages: a store written by today's PGlite would not show whether today's can open the release's.
  await run('npm', ['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'], { cwd: folder });
  await run(process.execPath, ['scripts/build.mjs'], { cwd: folder });
  return join(folder, 'dist', 'cli.js');
}
