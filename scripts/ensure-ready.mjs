// Lets `npm start` and `npm test` work on a fresh clone: installs and builds whatever is missing or out of date.
import { execSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const newestIn = (folder) =>
  Math.max(...readdirSync(folder, { recursive: true }).map((name) => changedAt(join(folder, name))));
const run = (command) => execSync(command, { stdio: ['ignore', process.stderr, process.stderr] });

if (changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json') - 5000) {
  run('npm ci --include=dev --ignore-scripts --loglevel=error');
}
// The last that a build writes, so one that was cut off runs again.
const builtAt = changedAt('dist/inspector/main.js');
if (builtAt < Math.max(...['src', 'migrations', 'scripts'].map(newestIn), changedAt('package.json'))) {
  run('node scripts/build.mjs');
}
