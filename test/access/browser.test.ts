import { once } from 'node:events';
import { get } from 'node:http';
import { expect, test } from 'vitest';
import { sessionOf } from '../support/answers.ts';
import { jsonLines } from '../support/client.ts';
import { postQuery, wholeTurn } from '../support/load.ts';
import { runCli } from '../support/processes.ts';
import { startTestServer, useServer } from '../support/server.ts';

const FRIEND = 'https://app.example.com';
const server = useServer({ allowedOrigins: FRIEND });

// `fetch` would not send these headers as given.
async function statusWith(headers, url = server.url) {
  const [response] = await once(get(`${url}/v1/export`, { headers }), 'response');
  return response.resume().statusCode;
}

test.each(['https://other.example', 'null', 'http://localhost:1', `${FRIEND}.other.example`, ''])(
  'the Origin "%s" is refused',
  async (origin) => {
    expect(await statusWith({ origin })).toBe(403);
    const preflight = await fetch(`${server.url}/graphql`, { method: 'OPTIONS', headers: { origin } });
    expect([preflight.status, preflight.headers.get('access-control-allow-origin')]).toEqual([403, null]);
  },
);

test('our own origin and a listed one are served', async () => {
  expect(await statusWith({ origin: server.url })).toBe(200);
  const preflight = await fetch(`${server.url}/graphql`, { method: 'OPTIONS', headers: { origin: FRIEND } });
  for (const response of [preflight, await postQuery(server, '{ __typename }', {}, { origin: FRIEND })]) {
    expect([response.ok, response.headers.get('access-control-allow-origin')]).toEqual([true, FRIEND]);
  }
});

test.each([
  ['rebound.example:4000', 403],
  ['localhost.rebound.example', 403],
  ['127.0.0.1.rebound.example', 403],
  ['LOCALHOST:4000', 200],
  ['[::1]:4000', 200],
])('without a token, the Host %s gets %i', async (host, status) => {
  expect(await statusWith({ host })).toBe(status);
  expect(await statusWith({ host, origin: `http://${host.toLowerCase()}` })).toBe(status);
});

test('with a token, any Host is served', async () => {
  const guarded = await startTestServer({ readTokens: 'token' });
  expect(await statusWith({ host: 'ledger.example', authorization: 'Bearer token' }, guarded.url)).toBe(200);
  await guarded.stop();
});

test.each(['text/plain', 'application/x-www-form-urlencoded', 'multipart/form-data; boundary=x'])(
  'a form post of %s writes nothing',
  async (type) => {
    for (const path of ['/graphql', '/v1/ledger', '/v1/traces']) {
      expect((await server.post(path, type, jsonLines(wholeTurn('posted', 'turn')))).status).toBe(415);
    }
    expect(await sessionOf(server, 'posted')).toBeNull();
  },
);

test('no page may be framed or embedded', async () => {
  for (const path of ['/', '/graphql', '/health']) {
    const response = await server.get(path, { accept: 'text/html' });
    await response.arrayBuffer();
    expect(response.headers.get('x-frame-options')).toBe('DENY');
    expect(response.headers.get('content-security-policy')).toContain("frame-ancestors 'none'");
  }
  for (const destination of ['iframe', 'script', 'image']) {
    expect(await statusWith({ 'sec-fetch-site': 'cross-site', 'sec-fetch-dest': destination })).toBe(403);
  }
});

test.each(['0.0.0.0', '::'])('without a token the server will not bind %s', async (host) => {
  const { code, stderr } = await runCli(['serve', '--demo', '--port', '0', '--host', host]);
  expect([code, stderr]).toEqual([2, expect.stringContaining('TURNLEDGER_ADMIN_TOKENS')]);
});
