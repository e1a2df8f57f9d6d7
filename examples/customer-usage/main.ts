// A product's own server, which shows a customer what its agents cost. It holds the secret; the page gets only a token.
// See docs/access.md for how to run it.
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { SignJWT } from 'jose';

const { TURNLEDGER_JWT_SECRET: secret, PORT: port = '4100' } = process.env;
if (!secret) throw new Error("Set TURNLEDGER_JWT_SECRET to turnledger's secret.");
const [ledgerUrl = 'http://127.0.0.1:4000', customer = 'acme'] = process.argv.slice(2);

const tokenFor = (signedInCustomer: string): Promise<string> =>
  new SignJWT({ scope: 'read', only: { customer: signedInCustomer } })
    .setProtectedHeader({ alg: 'HS256' })
    .setAudience('turnledger')
    .setExpirationTime('15m')
    .sign(Buffer.from(secret));

const FILES = new Map([
  ['/', { name: 'index.html', type: 'text/html' }],
  ['/page.js', { name: 'page.js', type: 'text/javascript' }],
]);

createServer(async (request, response) => {
  if (request.url === '/ledger-token') {
    // A real server takes the customer from its own sign-in, and never from what the page sends.
    const body = { url: new URL('/graphql', ledgerUrl), token: await tokenFor(customer) };
    response
      .writeHead(200, { 'content-type': 'application/json', 'cache-control': 'no-store' })
      .end(JSON.stringify(body));
    return;
  }
  const file = FILES.get(request.url ?? '');
  if (!file) return void response.writeHead(404).end();
  const text = await readFile(new URL(file.name, import.meta.url));
  response.writeHead(200, { 'content-type': `${file.type}; charset=utf-8` }).end(text);
}).listen(Number(port), '127.0.0.1', () => console.log(`The usage page is at http://127.0.0.1:${port}`));
