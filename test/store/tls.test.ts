import { execFile, execFileSync } from 'node:child_process';
import { chmodSync, cpSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { sql } from 'kysely';
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { openPostgres } from '../../src/store/database/postgres.ts';
import { POSTGRES_BIN, startCluster } from '../support/cluster.ts';
import { runCli } from '../support/processes.ts';
import { runSql, scratchFolder } from '../support/stores.ts';

const HOW = `select case when client_dn is not null then 'certificate' when ssl then 'tls' else 'plain' end as how
  from pg_stat_ssl where pid = pg_backend_pid()`;
const HBA = `
hostssl all tls_only 127.0.0.1/32 trust
hostnossl all plain_only 127.0.0.1/32 trust
hostssl all certified 127.0.0.1/32 cert
hostssl all guarded 127.0.0.1/32 scram-sha-256
host all postgres 127.0.0.1/32 trust
`;

describe.skipIf(!POSTGRES_BIN)('TLS to PostgreSQL', () => {
  const clusters = {};
  let folder: string;
  const read = (name) => readFileSync(join(folder, name));
  const openssl = (args) => execFileSync('openssl', args.split(' '), { cwd: folder, stdio: 'ignore' });
  const selfSigned = (name, commonName) =>
    openssl(
      `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=${commonName} -keyout ${name}.key -out ${name}.crt`,
    );

  beforeAll(async () => {
    folder = scratchFolder();
    for (const [name, commonName] of Object.entries({ named: 'localhost', numbered: '127.0.0.1', client: 'certified' }))
      selfSigned(name, commonName);
    openssl('pkey -in client.key -aes256 -passout pass:word -out locked.key');
    chmodSync(join(folder, 'locked.key'), 0o600);
    // A home with libpq's usual files.
    mkdirSync(join(folder, 'home/.postgresql'), { recursive: true });
    for (const [from, to] of Object.entries({
      'named.crt': 'root.crt',
      'client.crt': 'postgresql.crt',
      'client.key': 'postgresql.key',
    }))
      cpSync(join(folder, from), join(folder, 'home/.postgresql', to));

    clusters.bare = await startCluster();
    for (const name of ['named', 'numbered']) {
      clusters[name] = await startCluster({
        'server.crt': read(`${name}.crt`),
        'server.key': read(`${name}.key`),
        'clients.crt': read('client.crt'),
        'pg_hba.conf': HBA,
        'postgresql.auto.conf': `ssl = on\nssl_ca_file = 'clients.crt'\n`,
      });
    }
    await runSql(
      clusters.named.url,
      `create user tls_only; create user plain_only; create user certified; create user guarded password 'a?b&ssl'`,
    );
  });
  afterAll(() => Promise.all(Object.values(clusters).map((cluster) => cluster.remove())));
  afterEach(() => vi.unstubAllEnvs());

  /** `target` is `user@host/cluster?parameters`, and `~` in it or in `variables` the folder of the certificates. */
  function urlOf(target, variables = {}) {
    for (const name of Object.keys(process.env)) if (name.startsWith('PG')) vi.stubEnv(name, undefined);
    for (const [name, value] of Object.entries({ HOME: '~', ...variables }))
      vi.stubEnv(name, value.replace('~', folder));
    const url = new URL(`postgres://${target.replaceAll('~', folder)}`);
    const { port } = new URL(clusters[url.pathname.slice(1)].url);
    return Object.assign(url, { port, pathname: 'postgres', username: url.username || 'postgres' }).href;
  }
  async function ours(url) {
    const store = openPostgres(url, undefined);
    return sql
      .raw(HOW)
      .execute(store.writer)
      .then(
        ({ rows }) => rows[0].how,
        (error) => error,
      )
      .finally(store.close);
  }
  const psql = (url) =>
    promisify(execFile)(join(POSTGRES_BIN, 'psql'), ['-XAtw', '-c', HOW, url]).then(
      ({ stdout }) => stdout.trim(),
      () => 'refused',
    );

  test.each(
    [
      ['localhost/named', 'tls'],
      ['localhost/bare', 'plain'],
      ['localhost/named?sslmode=disable', 'plain'],
      ['tls_only@localhost/named?sslmode=disable', /no encryption/],
      ['localhost/named?sslmode=allow', 'plain'],
      ['tls_only@localhost/named?sslmode=allow', 'tls'],
      ['nobody@localhost/bare?sslmode=allow', /^role "nobody" does not exist$/],
      ['localhost/named?sslmode=prefer', 'tls'],
      ['plain_only@localhost/named?sslmode=prefer', 'plain'],
      ['nobody@localhost/bare?sslmode=prefer', /^role "nobody" does not exist$/],
      ['localhost/named?sslmode=prefer&sslrootcert=~/client.crt', 'plain'],
      ['localhost/named?sslmode=require', 'tls'],
      ['localhost/named?ssl=true', 'tls'],
      ['localhost/bare?ssl=true', /does not support SSL/],
      ['localhost/bare?requiressl=1', /does not support SSL/],
      ['localhost/bare?sslmode=require', /does not support SSL/],
      ['plain_only@localhost/named?sslmode=require', /SSL encryption/],
      ['127.0.0.1/named?sslmode=require&sslrootcert=~/named.crt', 'tls'],
      ['localhost/named?sslmode=require&sslrootcert=~/client.crt', /self.signed certificate/],
      ['localhost/named?sslmode=verify-ca', /self.signed certificate/],
      ['127.0.0.1/named?sslmode=verify-ca&sslrootcert=~/named.crt', 'tls'],
      ['localhost/named?sslmode=verify-ca&sslrootcert=~/client.crt', /self.signed certificate/],
      ['localhost/named?sslmode=verify-full', /self.signed certificate/],
      ['localhost/named?sslmode=verify-full&sslrootcert=~/named.crt', 'tls'],
      ['127.0.0.1/named?sslmode=verify-full&sslrootcert=~/named.crt', /does not match/],
      ['127.0.0.1/numbered?sslmode=verify-full&sslrootcert=~/numbered.crt', 'tls'],
      ['localhost/numbered?sslmode=verify-full&sslrootcert=~/numbered.crt', /does not match/],
      ['localhost/named?sslmode=verify-full&sslrootcert=~/none.crt', /^sslrootcert cannot be read.*none\.crt/],
      ['localhost/named?sslmode=disable&sslrootcert=~/none.crt', 'plain'],
      ['guarded:a%3Fb%26ssl@localhost/named?sslmode=require', 'tls'],
      ['guarded:wrong@localhost/named', /^password authentication failed.*; no pg_hba.conf entry/],
      ['localhost/named?sslmode=required', /^sslmode is "required", but must be one of disable, allow/],
      ['certified@localhost/named?sslmode=require', /valid client certificate/],
      ['certified@localhost/named?sslcert=~/client.crt&sslkey=~/client.key', 'certificate'],
      ['certified@localhost/named?sslcert=~/client.crt&sslkey=~/locked.key&sslpassword=word', 'certificate'],
      ['localhost/named', 'plain', { PGSSLMODE: 'disable' }],
      ['localhost/named', 'tls', { PGSSLMODE: 'require' }],
      ['localhost/bare', /does not support SSL/, { PGSSLMODE: 'require' }],
      ['localhost/bare?sslmode=prefer', 'plain', { PGSSLMODE: 'require' }],
      ['localhost/named', 'tls', { PGSSLMODE: 'verify-full', PGSSLROOTCERT: '~/named.crt' }],
      ['localhost/named?sslmode=require', /self.signed certificate/, { PGSSLROOTCERT: '~/client.crt' }],
      ['certified@localhost/named', 'certificate', { PGSSLCERT: '~/client.crt', PGSSLKEY: '~/client.key' }],
      ['certified@localhost/named?sslmode=verify-full', 'certificate', { HOME: '~/home' }],
      ['localhost/numbered?sslmode=require', /self.signed certificate/, { HOME: '~/home' }],
    ].map(([target, expected, variables = {}]) => [target, variables, expected]),
  )('%s with %j is as in psql: %s', async (target, variables, expected) => {
    const url = urlOf(target, variables);
    const [our, their] = [await ours(url), await psql(url)];
    if (expected instanceof RegExp) expect([our.message, their]).toEqual([expect.stringMatching(expected), 'refused']);
    else expect([our, their]).toEqual([expected, expected]);
  });

  // psql has `system` from version 16 on, and never had the last two.
  test.each([
    ['localhost/named?sslrootcert=system', { SSL_CERT_FILE: '~/named.crt' }, /^tls$/],
    ['127.0.0.1/named?sslrootcert=system', { SSL_CERT_FILE: '~/named.crt' }, /does not match/],
    ['localhost/named?sslrootcert=system', {}, /self.signed certificate/],
    ['localhost/named?sslrootcert=system&sslmode=require', {}, /needs sslmode=verify-full/],
    ['localhost/named?sslmode=require&sslrootcert=~/typo.crt', {}, /sslrootcert cannot be read/],
    ['localhost/named?sslmode=no-verify', {}, /^tls$/],
    ['localhost/named?uselibpqcompat=true&sslmode=require', {}, /^tls$/],
  ])('%s with %j gives %s', async (target, variables, expected) => {
    expect(String(await ours(urlOf(target, variables)))).toMatch(expected);
  });

  test('a command prints no warning, and verifies with the roots of Node where it is given none', async () => {
    const run = (mode, env = {}) =>
      runCli(['export', '--database-url', urlOf(`localhost/named?sslmode=${mode}`)], { env: { HOME: folder, ...env } });
    expect(await run('require')).toMatchObject({ code: 0, stderr: '' });
    expect(await run('verify-full', { NODE_EXTRA_CA_CERTS: join(folder, 'named.crt') })).toMatchObject({
      code: 0,
      stderr: '',
    });
    expect(await run('verify-full')).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/^.*Cannot open the database: self.signed certificate.*\n$/),
    });
  });
});
