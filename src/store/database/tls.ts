// Reads a URL's TLS parameters as libpq does. `pg` gives the same names other meanings, so it never sees them.
import { existsSync, readFileSync } from 'node:fs';
import { isIP } from 'node:net';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { type ConnectionOptions, checkServerIdentity, type PeerCertificate, type SecureVersion } from 'node:tls';
import pg from 'pg';
import { StoreError } from '../errors.ts';

/** For each mode, whether each attempt to connect uses TLS. */
const ATTEMPTS = new Map([
  ['disable', [false]],
  ['allow', [false, true]],
  ['prefer', [true, false]],
  ['require', [true]],
  ['verify-ca', [true]],
  ['verify-full', [true]],
]);
const TLS_PARAMETER = /^(ssl\w*|requiressl|uselibpqcompat)(=|$)/;
const MODE_OF_SSL: Record<string, string> = { true: 'require', 1: 'require', false: 'disable', 0: 'disable' };
const SYSTEM_ROOTS = ['/etc/ssl/certs/ca-certificates.crt', '/etc/pki/tls/certs/ca-bundle.crt', '/etc/ssl/cert.pem'];

type Parameters = (name: string) => string | undefined;

function modeOf(given: Parameters): string {
  const implied = given('requiressl') === '1' || given('sslnegotiation') === 'direct' ? 'require' : 'prefer';
  const hasSystemRoots = given('sslrootcert') === 'system';
  const named = given('sslmode') ?? (hasSystemRoots ? 'verify-full' : implied);
  const mode = named === 'no-verify' ? 'require' : named;
  if (!ATTEMPTS.has(mode))
    throw new StoreError(`sslmode is "${mode}", but must be one of ${[...ATTEMPTS.keys()].join(', ')}.`);
  if (hasSystemRoots && mode !== 'verify-full')
    throw new StoreError(`sslrootcert=system needs sslmode=verify-full, not ${mode}.`);
  return mode;
}

function fileOf(given: Parameters, name: string, usualName: string): Buffer | undefined {
  const path = given(name) ?? join(homedir(), '.postgresql', usualName);
  // libpq passes over a named file that is missing too, so that a typo turns verification off.
  if (given(name) === undefined && !existsSync(path)) return undefined;
  try {
    return readFileSync(path);
  } catch (error) {
    throw new StoreError(`${name} cannot be read: ${(error as Error).message}`);
  }
}

function systemRoots(): Buffer | undefined {
  const path = [process.env.SSL_CERT_FILE, ...SYSTEM_ROOTS].find((candidate) => candidate && existsSync(candidate));
  return path === undefined ? undefined : readFileSync(path);
}

/** Unlike Node, libpq also finds an address among a certificate's names. */
function checkHost(host: string, certificate: PeerCertificate): Error | undefined {
  const names = certificate.subjectaltname?.split(', ') ?? [];
  const isNamed =
    names.includes(`DNS:${host}`) ||
    (certificate.subject?.CN === host && !names.some((name) => name.startsWith('IP Address:')));
  return isIP(host) && isNamed ? undefined : checkServerIdentity(host, certificate);
}

function tlsOptions(given: Parameters, mode: string): ConnectionOptions {
  const ca = given('sslrootcert') === 'system' ? systemRoots() : fileOf(given, 'sslrootcert', 'root.crt');
  const cert = fileOf(given, 'sslcert', 'postgresql.crt');
  // Node's own roots vouch for anybody's certificate, so with them the name is always checked.
  const checksHost = mode === 'verify-full' || ca === undefined;
  return {
    ca,
    crl: ca && fileOf(given, 'sslcrl', 'root.crl'),
    cert,
    key: cert && fileOf(given, 'sslkey', 'postgresql.key'),
    passphrase: given('sslpassword'),
    minVersion: given('ssl_min_protocol_version') as SecureVersion | undefined,
    maxVersion: given('ssl_max_protocol_version') as SecureVersion | undefined,
    rejectUnauthorized: ca !== undefined || mode.startsWith('verify-'),
    checkServerIdentity: checksHost ? checkHost : () => undefined,
  };
}

/** The ways to connect, in the order to try them. Files are read each time, so a renewed certificate is picked up. */
export function waysToConnect(url: string): pg.ClientConfig[] {
  const [address, query = ''] = url.split(/\?(.*)/s);
  const pairs = query.split('&');
  const connectionString = `${address}?${pairs.filter((pair) => !TLS_PARAMETER.test(pair)).join('&')}`;
  const inUrl = Object.fromEntries(new URLSearchParams(query));
  if (inUrl.ssl) inUrl.sslmode ??= MODE_OF_SSL[inUrl.ssl] ?? inUrl.ssl;
  const given: Parameters = (name) =>
    inUrl[name] || process.env[`PG${name.replaceAll('_', '').toUpperCase()}`] || undefined;

  const mode = modeOf(given);
  const plain = { connectionString, ssl: false, sslnegotiation: 'postgres' as const };
  const isSocketFile = new pg.Client(plain).host.startsWith('/');
  const sslnegotiation = given('sslnegotiation') as pg.ClientConfig['sslnegotiation'];
  return (isSocketFile ? [false] : (ATTEMPTS.get(mode) as boolean[])).map((usesTls) =>
    usesTls ? { connectionString, ssl: tlsOptions(given, mode), sslnegotiation } : plain,
  );
}
