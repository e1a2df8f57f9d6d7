import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { packEmptyCluster } from './empty-cluster.mjs';

const manifest = JSON.parse(readFileSync('package.json', 'utf8'));
// Every command needs zod, and loading its hundred files takes longer than all else in a short one. Left outside, the
// plugin would load a second copy.
const BUNDLED = ['zod', '@pothos/plugin-zod'];

rmSync('dist', { recursive: true, force: true });

await build({
  entryPoints: {
    cli: 'src/cli/main.ts',
    index: 'src/index.ts',
    'embedded-worker': 'src/store/embedded/worker.ts',
  },
  outdir: 'dist',
  bundle: true,
  splitting: true,
  banner: { js: `/*! Includes ${BUNDLED.join(' and ')}. Their copyright and licences are in those packages. */` },
  external: Object.keys(manifest.dependencies).filter((name) => !BUNDLED.includes(name)),
  platform: 'node',
  target: 'node26',
  format: 'esm',
  logLevel: 'warning',
});

writeFileSync('dist/empty-cluster.tar.gz', await packEmptyCluster());

await build({
  entryPoints: ['main.tsx', 'styles/styles.css', 'index.html', 'icon.svg'].map((name) => `src/inspector/${name}`),
  entryNames: '[name]',
  outdir: 'dist/inspector',
  loader: { '.html': 'copy', '.svg': 'copy' },
  bundle: true,
  minify: true,
  target: 'es2023',
  format: 'esm',
  logLevel: 'warning',
});

if (process.argv.includes('--types')) {
  const tsc = fileURLToPath(new URL('bin/tsc', import.meta.resolve('typescript/package.json')));
  execFileSync(process.execPath, [tsc, '-p', 'tsconfig.types.json'], { stdio: 'inherit' });
}
