import { createHash, timingSafeEqual } from 'node:crypto';
import { type Grant, SCOPES, type Scope, scopesOf } from '../resolvers/grant.ts';
import { unauthenticated } from './refusal.ts';
import type { Signing } from './signed-tokens.ts';

export interface Tokens extends Record<Scope, readonly string[]> {
  signing?: Signing | undefined;
}

/** For whoever needs no token. */
export const OWNER: Grant = { scopes: scopesOf(['admin']), only: [] };

export const hasTokens = (tokens: Tokens): boolean =>
  tokens.signing !== undefined || SCOPES.some((scope) => tokens[scope].length > 0);

// Digests have one length, so comparing them reveals nothing of a token's.
const digest = (token: string): Buffer => createHash('sha256').update(token).digest();

const SIGNED_TOKEN = /^[\w-]+\.[\w-]+\.[\w-]*$/;

/** Returns the function that gives an Authorization header its grant, and refuses no token or a wrong one. */
export function authenticator(tokens: Tokens): (authorization: string | undefined) => Promise<Grant> {
  if (!hasTokens(tokens)) return async () => OWNER;
  const known = SCOPES.flatMap((scope) => tokens[scope].map((token) => ({ scope, digest: digest(token) })));
  const { signing } = tokens;
  const verifier = signing && import('./signed-tokens.ts').then(({ verifierFor }) => verifierFor(signing));
  return async (authorization) => {
    const token = /^Bearer +(.*)$/i.exec(authorization ?? '')?.[1] ?? '';
    const given = digest(token);
    const names = known.filter((each) => timingSafeEqual(each.digest, given)).map((each) => each.scope);
    if (names.length > 0) return { scopes: scopesOf(names), only: [] };
    if (verifier && SIGNED_TOKEN.test(token)) return (await verifier)(token);
    throw unauthenticated('Send a valid token as "Authorization: Bearer TOKEN".');
  };
}
