import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { type Route, type RouteTable, send } from './exchange.ts';

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
].join('; ');

function builtFile(name: string, type: string): { GET: Route } {
  return {
    GET: {
      access: 'public',
      async handle({ response }) {
        // The package's own name leads to its root from the sources, from the bundle and once installed.
        const root = dirname(createRequire(import.meta.url).resolve('turnledger/package.json'));
        const body = await readFile(join(root, 'dist', 'inspector', name));
        response.setHeader('content-security-policy', POLICY);
        send(response, 200, `${type}; charset=utf-8`, body);
      },
    },
  };
}

/** The page holds no data, so it needs no token. It gets everything from /graphql. */
export const inspectorRoutes = (): RouteTable => ({
  '/': builtFile('index.html', 'text/html'),
  '/inspector/main.js': builtFile('main.js', 'text/javascript'),
  '/inspector/styles.css': builtFile('styles.css', 'text/css'),
  '/inspector/icon.svg': builtFile('icon.svg', 'image/svg+xml'),
});
