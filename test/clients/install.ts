import { execSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { CLIENTS_FOLDER } from './run-agent.ts';

const changedAt = (path: string) => statSync(join(CLIENTS_FOLDER, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** A global setup. The clients are a package of their own, so that only the tests install them. */
export default function installClients() {
  if (changedAt('node_modules/.package-lock.json') >= changedAt('package-lock.json') - 5000) return;
  execSync('npm ci --ignore-scripts --no-audit --no-fund --loglevel=error', { cwd: CLIENTS_FOLDER, stdio: 'inherit' });
}
