import type { Attribute } from '../model/attributes.ts';

export const SCOPES = ['read', 'write', 'admin'] as const;
export type Scope = (typeof SCOPES)[number];

/** What a request's token allows. */
export interface Grant {
  scopes: ReadonlySet<Scope>;
  /** The one project that it is for. Absent where it covers them all. */
  project?: string;
  /** Where there are any, it sees only what carries these. */
  only: readonly Attribute[];
  expiresAtMs?: number;
}

/** An admin may also read and write. */
export const scopesOf = (names: readonly string[]): ReadonlySet<Scope> =>
  new Set(SCOPES.filter((scope) => names.includes(scope) || names.includes('admin')));
