import { createHash, timingSafeEqual } from 'node:crypto';
import type { Scope } from '../resolvers/context.js';

export type Tokens = Record<Scope, readonly string[]>;

export const ALL_SCOPES: ReadonlySet<Scope> = new Set(['read', 'write', 'admin']);

export const hasTokens = (tokens: Tokens): boolean => Object.values(tokens).some((list) => list.length > 0);

// Digests have one length, so comparing them reveals nothing of a token's.
const digest = (token: string): Buffer => createHash('sha256').update(token).digest();

/** Returns the function that gives an Authorization header its scopes. They are empty for no token or a wrong one. */
export function authenticator(tokens: Tokens): (authorization: string | undefined) => ReadonlySet<Scope> {
  if (!hasTokens(tokens)) return () => ALL_SCOPES;
  const known = [...ALL_SCOPES].flatMap((scope) => tokens[scope].map((token) => ({ scope, digest: digest(token) })));
  return (authorization) => {
    const given = digest(/^Bearer +(.*)$/i.exec(authorization ?? '')?.[1] ?? '');
    const scopes = new Set(known.filter((token) => timingSafeEqual(token.digest, given)).map((token) => token.scope));
    return scopes.has('admin') ? ALL_SCOPES : scopes;
  };
}
