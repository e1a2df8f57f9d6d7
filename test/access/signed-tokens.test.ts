import { once } from 'node:events';
import { createServer } from 'node:http';
import { exportJWK, exportSPKI, generateKeyPair, UnsecuredJWT } from 'jose';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { serverSettings } from '../../src/app/settings.ts';
import { sessionOf } from '../support/answers.ts';
import { clientFor } from '../support/client.ts';
import { codeOf, postQuery, wholeTurn } from '../support/load.ts';
import { startTestServer, useServer } from '../support/server.ts';
import { ADMIN, createProject, inSeconds, SECRET, SIGNED, signed } from '../support/tokens.ts';

const server = useServer(SIGNED);
const ACCESS = '{ ledgerAccess { project scopes only { name value } } }';
const clientWith = async (claims, project?) => clientFor(server.url, await signed(claims), project);

async function refusalOf(token, of = server) {
  const response = await postQuery(clientFor(of.url, await token), ACCESS);
  return `${response.status} ${(await response.json()).errors?.[0].message}`;
}

beforeAll(async () => {
  await createProject(clientFor(server.url, ADMIN), 'shop');
  await clientFor(server.url, ADMIN, 'shop').append(wholeTurn('of-shop', 'turn'));
});

test.each([
  [{}, ['READ']],
  [{ scope: 'openid write  read' }, ['READ', 'WRITE']],
  [{ scope: 'admin' }, ['READ', 'WRITE', 'ADMIN']],
  [{ scope: undefined }, []],
  [{ scope: 'admin', only: { customer: 'acme' } }, ['READ']],
  [{ scope: 'write', only: { customer: 'acme' } }, []],
  [{ aud: ['other', 'turnledger'], nbf: inSeconds(20) }, ['READ']],
])('the claims %j give %j', async (claims, scopes) => {
  expect((await (await clientWith(claims)).query(ACCESS)).ledgerAccess).toMatchObject({ project: 'default', scopes });
});

test.each([
  [{ exp: undefined }, '"exp" is missing'],
  [{ exp: inSeconds(-1) }, 'expired'],
  [{ exp: inSeconds(-1000) }, 'expired'],
  [{ nbf: inSeconds(3000) }, '"nbf"'],
  [{ aud: undefined }, '"aud" is missing'],
  [{ aud: 'billing' }, '"aud"'],
  [{ scope: ['read'] }, '"scope"'],
  [{ project: '../x' }, '"project"'],
  [{ project: null }, '"project"'],
  ...[
    {},
    null,
    '',
    'acme',
    [],
    ['acme'],
    { customer: null },
    { customer: 7 },
    { customer: ['a'] },
    { '': 'a' },
    { customer: 'x'.repeat(2000) },
  ].map((only) => [{ only }, '"only"']),
])('the claims %j are refused', async (claims, cause) => {
  expect(await refusalOf(signed(claims))).toMatch(new RegExp(`^401 .*${cause}`));
});

test('a token with another key, another algorithm or no signature is refused', async () => {
  const tokens = [
    signed({}, Buffer.from(`${SECRET}!`)),
    signed({}, Buffer.from(SECRET), { alg: 'HS512' }),
    signed({}, (await generateKeyPair('ES256')).privateKey, { alg: 'ES256' }),
    new UnsecuredJWT({ aud: 'turnledger', scope: 'admin', exp: inSeconds(60) }).encode(),
    'a.b.c',
    SECRET,
  ];
  for (const token of tokens) expect(await refusalOf(token)).toMatch(/^401 /);
});

test('a token stays in its project, whatever the header says', async () => {
  expect(await sessionOf(await clientWith({ project: 'shop' }), 'of-shop')).not.toBeNull();
  expect(await sessionOf(await clientWith({ project: 'shop' }, 'shop'), 'of-shop')).not.toBeNull();
  expect(await sessionOf(await clientWith({}), 'of-shop')).toBeNull();
  for (const header of ['shop', 'nowhere'])
    expect((await postQuery(await clientWith({ scope: 'admin' }, header), ACCESS)).status).toBe(403);
  expect((await postQuery(await clientWith({ project: 'nowhere' }), ACCESS)).status).toBe(404);
});

test('a signed admin neither sees nor manages other projects', async () => {
  const admin = await clientWith({ scope: 'admin' });
  expect(await admin.query('{ ledgerProjects }')).toEqual({ ledgerProjects: ['default'] });
  for (const field of ['ledgerProjectDrop(name: "shop") { dropped }', 'ledgerProjectCreate(name: "new") { created }'])
    expect(codeOf(await admin.reply(`mutation { ${field} }`))).toBe('FORBIDDEN');
});

test('a writer appends to its own project', async () => {
  const writer = await clientWith({ scope: 'write', project: 'shop' });
  await writer.append(wholeTurn('written', 'turn'));
  expect(codeOf(await writer.reply('{ sessions { totalCount } }'))).toBe('FORBIDDEN');
  expect(await sessionOf(clientFor(server.url, ADMIN, 'shop'), 'written')).not.toBeNull();
});

test.each([
  [{ jwtSecret: 'short' }, 'at least 32'],
  [{ jwksUrl: 'https://id.example.com/keys' }, 'together'],
  [{ jwtIssuer: 'https://id.example.com' }, 'together'],
  [{ jwksUrl: 'http://id.example.com/keys', jwtIssuer: 'x' }, 'https://'],
])('the settings %j stop the start', (flags, cause) => {
  expect(() => serverSettings(flags)).toThrow(cause);
});

describe("a company's keys", () => {
  const ISSUER = 'https://id.example.com';

  async function start() {
    const { publicKey, privateKey } = await generateKeyPair('RS256');
    const provider = { isUp: true, keys: [{ ...(await exportJWK(publicKey)), kid: 'one' }] };
    const keyServer = createServer((_request, response) =>
      response.writeHead(provider.isUp ? 200 : 500).end(JSON.stringify({ keys: provider.keys })),
    ).listen(0, '127.0.0.1');
    await once(keyServer, 'listening');
    const jwksUrl = `http://127.0.0.1:${keyServer.address().port}/keys`;
    const ledger = await startTestServer({ jwksUrl, jwtIssuer: ISSUER, jwtAudience: 'ledger-api' });
    onTestFinished(async () => {
      keyServer.close().closeAllConnections();
      await ledger.stop();
    });
    const token = (claims = {}, key = privateKey, header = { alg: 'RS256', kid: 'one' }) =>
      signed({ iss: ISSUER, aud: 'ledger-api', ...claims }, key, header);
    return { provider, ledger, token, publicKey };
  }

  test('verify tokens of its issuer, and no others', async () => {
    const { ledger, token, publicKey } = await start();
    const client = clientFor(ledger.url, await token({ only: { customer: 'acme' } }));
    expect((await client.query(ACCESS)).ledgerAccess.only).toEqual([{ name: 'customer', value: 'acme' }]);

    const { privateKey: foreign } = await generateKeyPair('RS256');
    const refused = [
      undefined,
      token({ iss: 'https://other.example.com' }),
      token({ iss: undefined }),
      token({ aud: 'turnledger' }),
      token({}, foreign),
      token({}, foreign, { alg: 'RS256', kid: 'two' }),
      token({}, Buffer.from(await exportSPKI(publicKey)), { alg: 'HS256', kid: 'one' }),
    ];
    for (const each of refused) expect(await refusalOf(each, ledger)).toMatch(/^401 /);
  });

  test('give 503 while they cannot be fetched, so that senders try again', async () => {
    const { provider, ledger, token } = await start();
    provider.isUp = false;
    expect(await refusalOf(token(), ledger)).toMatch(/^503 .*TURNLEDGER_JWKS_URL/);
    provider.isUp = true;
    expect(await refusalOf(token(), ledger)).toMatch(/^200 /);
  });
});
