import { createContext } from 'preact';
import { useContext, useEffect } from 'preact/hooks';
import { GrantDocument, type GrantQuery } from '../documents.generated.ts';
import { change, projectParam, type Route } from '../route.ts';
import { noteRefusal } from './access.ts';
import { type Loaded, useQuery } from './use-query.ts';

/** What the server says that the token allows. */
export const GrantContext = createContext<GrantQuery['ledgerAccess'] | undefined>(undefined);

/** Whether the token sees only a part of the project, and so can neither send nor mend anything. */
export const useIsCustomer = (): boolean => Boolean(useContext(GrantContext)?.only.length);

/** What the token allows. No view is drawn before that is known, or for a token that cannot read. */
export function useGrant(route: Route): Loaded<GrantQuery['ledgerAccess']> {
  const loaded = useQuery(GrantDocument, {}, { once: true });
  const grant = loaded.data?.ledgerAccess;
  const cannotRead = grant?.scopes.includes('READ') === false;
  // A signed token needs no project in the URL, but whoever is sent the link may.
  const unnamed = route.params.project === undefined && grant && projectParam(grant.project);
  useEffect(() => {
    if (cannotRead)
      noteRefusal(
        `That token cannot read${grant.scopes.includes('WRITE') ? ': it is only for sending records' : ''}. Give another.`,
      );
    else if (unnamed) change({ project: unnamed }, { replace: true });
  }, [cannotRead, unnamed, route]);
  return { ...loaded, data: cannotRead || unnamed ? undefined : grant };
}
