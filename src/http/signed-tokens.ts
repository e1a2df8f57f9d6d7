import { webcrypto } from 'node:crypto';
import { createRemoteJWKSet, decodeProtectedHeader, errors, type JWTPayload, jwtVerify, SignJWT } from 'jose';
import * as z from 'zod';
import { readAttributes } from '../model/attributes.ts';
import { DEFAULT_PROJECT, projectName } from '../model/project-name.ts';
import { type Grant, scopesOf } from '../resolvers/grant.ts';
import { expiredToken, Refusal, unauthenticated, unavailable } from './refusal.ts';

export interface Signing {
  audience: string;
  secret?: string | undefined;
  company?: { keysUrl: string; issuer: string } | undefined;
}

const ONLY_RULE = 'must be an object of one or more attributes with text values, such as {"customer": "acme"}';

// Strict, since a claim that was passed over would give the token more than its maker meant. So would a value that was cut.
const only = z.custom<Record<string, string>>(
  (given) => given !== null && readAttributes(given) === given && Object.keys(given as object).length > 0,
  ONLY_RULE,
);
const claims = z.object({
  exp: z.number(),
  scope: z.string('must be text, such as "read write"').default(''),
  project: projectName.default(DEFAULT_PROJECT),
  only: only.optional(),
});
export type Claims = z.input<typeof claims>;

function grantOf(payload: JWTPayload): Grant {
  const { data, error } = claims.safeParse(payload);
  if (error) throw unauthenticated(`The token's "${String(error.issues[0]?.path[0])}" ${error.issues[0]?.message}.`);
  if (data.exp * 1000 <= Date.now()) throw expiredToken();
  const scopes = [...scopesOf(data.scope.split(' '))];
  return {
    scopes: new Set(data.only ? scopes.filter((scope) => scope === 'read') : scopes),
    project: data.project,
    only: Object.entries(data.only ?? {}).map(([name, value]) => ({ name, value })),
    expiresAtMs: data.exp * 1000,
  };
}

const secretKey = (secret: string): Promise<webcrypto.CryptoKey> =>
  webcrypto.subtle.importKey('raw', Buffer.from(secret), { name: 'HMAC', hash: 'SHA-256' }, false, ['sign', 'verify']);

export async function signToken(secret: string, audience: string, payload: Claims): Promise<string> {
  const token = new SignJWT(payload).setProtectedHeader({ alg: 'HS256', typ: 'JWT' }).setAudience(audience);
  return token.setIssuedAt().sign(await secretKey(secret));
}

function refusalOf(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  if (error instanceof errors.JWTExpired) return expiredToken();
  if (error instanceof errors.JWTClaimValidationFailed)
    return unauthenticated(
      `The token's "${error.claim}" is ${error.reason === 'missing' ? 'missing' : 'not accepted'}.`,
    );
  return unauthenticated('The token is not signed with a key that this server knows.');
}

/** Keys that cannot be fetched are no fault of the token, and an exporter drops its batch on a 401. */
function companyKeys(
  url: string,
): (...args: Parameters<ReturnType<typeof createRemoteJWKSet>>) => Promise<webcrypto.CryptoKey> {
  const keys = createRemoteJWKSet(new URL(url));
  const ofToken = [errors.JWKSNoMatchingKey, errors.JWKSMultipleMatchingKeys, errors.JOSENotSupported];
  return (...args) =>
    keys(...args).catch((error) => {
      if (ofToken.some((kind) => error instanceof kind)) throw error;
      throw Object.assign(unavailable('The keys at TURNLEDGER_JWKS_URL cannot be fetched.'), { cause: error });
    });
}

// For a maker whose clock is ahead. Expiry gets none.
const CLOCK_TOLERANCE_S = 60;

export async function verifierFor({ audience, secret, company }: Signing): Promise<(token: string) => Promise<Grant>> {
  const rules = { audience, requiredClaims: ['exp'], clockTolerance: CLOCK_TOLERANCE_S };
  const ownKey = secret === undefined ? undefined : await secretKey(secret);
  const keys = company && companyKeys(company.keysUrl);
  const verify = async (token: string): Promise<{ payload: JWTPayload }> => {
    if (ownKey && decodeProtectedHeader(token).alg === 'HS256') return jwtVerify(token, ownKey, rules);
    if (keys) return jwtVerify(token, keys, { ...rules, issuer: company.issuer });
    throw new errors.JOSEAlgNotAllowed();
  };
  return (token) =>
    verify(token).then(
      ({ payload }) => grantOf(payload),
      (error) => Promise.reject(refusalOf(error)),
    );
}
