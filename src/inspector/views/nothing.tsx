import type { ComponentChildren, VNode } from 'preact';
import { useIsCustomer } from '../api/grant.ts';
import { useQuery } from '../api/use-query.ts';
import { StoreContentsDocument } from '../documents.generated.ts';
import { Await, Empty } from '../parts/layout.tsx';
import { href } from '../route.ts';
import { FirstData } from './first-data.tsx';

/** In place of an empty list: tells a filter that matches nothing from a store that holds nothing. */
export function Nothing({ children }: { children: ComponentChildren }): VNode {
  const isCustomer = useIsCustomer();
  const contents = useQuery(StoreContentsDocument, {});
  return (
    <Await from={contents}>
      {({ sessions, usageReport }) => {
        if (sessions.nodes.length === 0 && usageReport.total.requests === 0)
          return isCustomer ? <Empty>Nothing of yours is recorded yet. It will appear here.</Empty> : <FirstData />;
        return (
          <Empty>
            <p>{children}</p>
            {sessions.nodes.length === 0 && (
              <p>
                There are only a gateway's receipts.{' '}
                <a href={href('costs', { meter: 'RECEIPTS', days: 'all' })}>See what they cost</a>
              </p>
            )}
          </Empty>
        );
      }}
    </Await>
  );
}
