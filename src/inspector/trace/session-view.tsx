import type { VNode } from 'preact';
import { count } from '../../display/units.js';
import { usePages, useQuery } from '../api/use-query.js';
import { SessionDocument, SessionTurnsDocument, type TurnStatus } from '../documents.generated.js';
import { Choice } from '../parts/filters.js';
import { Await, Empty, Heading, Section } from '../parts/layout.js';
import { Period } from '../parts/values.js';
import { More, Windowed } from '../parts/windowed.js';
import { amended, href, type Params, type ViewProps } from '../route.js';
import { Gaps } from './gaps.js';
import { guessHeight, TurnCard } from './turn-card.js';
import { Attributes, Totals } from './turn-facts.js';

const PAGE = 1000;

const STATUSES: Record<TurnStatus | '', string> = {
  '': 'Any',
  FAILED: 'Failed',
  OPEN: 'Open',
  COMPLETED: 'Completed',
  ABORTED: 'Aborted',
  CANCELLED: 'Cancelled',
};

function Turns({ id, params }: { id: string; params: Params }): VNode {
  const newestFirst = params.order === 'newest';
  const list = usePages(
    SessionTurnsDocument,
    { id, status: params.status ? [params.status as TurnStatus] : null, [newestFirst ? 'last' : 'first']: PAGE },
    ({ session }) => {
      if (!session || !newestFirst) return session?.turns;
      const { totalCount, nodes, pageInfo } = session.turns;
      const backwards = { hasNextPage: pageInfo.hasPreviousPage, endCursor: pageInfo.startCursor };
      return { totalCount, nodes: nodes.toReversed(), pageInfo: backwards };
    },
    { cursorName: newestFirst ? 'before' : 'after' },
  );
  const tools = (
    <>
      {list.data && <span class="tally">{count(list.data.totalCount)}</span>}
      <div class="tools">
        <Choice label="Status" name="status" params={params} options={STATUSES} />
        <Choice
          label="Order"
          name="order"
          params={params}
          options={{ oldest: 'Oldest first', newest: 'Newest first' }}
        />
      </div>
    </>
  );
  return (
    <Section title="Turns" tools={tools}>
      <Await from={list}>
        {({ items }) =>
          items.length > 0 ? (
            <Windowed items={items} batch={25} heightOf={guessHeight}>
              {(stub) => <TurnCard key={stub.id} stub={stub} />}
            </Windowed>
          ) : (
            <Empty>No turn matches.</Empty>
          )
        }
      </Await>
      <More of={list} />
    </Section>
  );
}

export function SessionView({ route }: ViewProps): VNode {
  const { id = '', gaps } = route.params;
  const loaded = useQuery(SessionDocument, { id, gaps: gaps ? PAGE : undefined });
  return (
    <>
      <Heading above={<a href={href('sessions')}>Sessions</a>} title={id} link={loaded.link}>
        {loaded.data?.session?.open.totalCount ? <span class="badge live">has an open turn</span> : null}
      </Heading>
      <Await from={loaded}>
        {({ session }) =>
          session ? (
            <>
              <div class="about">
                <Period from={session.startedAt} to={session.endedAt} />
                <Attributes of={session.attributes} />
              </div>
              <Totals totals={session.totals} withTurns />
              <Gaps session={session} allHref={gaps ? undefined : amended(route, { gaps: 'all' })} />
              <Turns id={id} params={route.params} />
            </>
          ) : (
            <Empty>No record names this session. It will appear here when one does.</Empty>
          )
        }
      </Await>
    </>
  );
}
