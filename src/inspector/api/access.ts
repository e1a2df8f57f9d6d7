import { useLayoutEffect, useState } from 'preact/hooks';

export interface Access {
  token: string | null;
  /** Why the server wants a token, or a better one. */
  refusal?: string;
}

// Session storage outlives a reload but not the tab, and is never sent by itself as a cookie is.
const KEY = 'turnledger.token';

let access: Access = { token: sessionStorage.getItem(KEY) };
let announce: ((next: Access) => void) | undefined;

function update(next: Access): void {
  access = next;
  if (next.token && !next.refusal) sessionStorage.setItem(KEY, next.token);
  else sessionStorage.removeItem(KEY);
  announce?.(next);
}

export const currentToken = (): string | null => access.token;
export const giveToken = (token: string): void => update({ token });
export const forgetToken = (): void => update({ token: null });
export const noteRefusal = (refusal: string): void => update({ ...access, refusal });

/** For the one component at the root. */
export function useAccess(): Access {
  const [state, setState] = useState(access);
  useLayoutEffect(() => {
    announce = setState;
  }, []);
  return state;
}
