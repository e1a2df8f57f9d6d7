import type { VNode } from 'preact';
import { count } from '../../display/units.ts';
import { type List, usePages } from '../api/use-query.ts';
import { SessionDocument, type SessionQuery, type TurnHeadFragment, type TurnStatus } from '../documents.generated.ts';
import { Choice } from '../parts/filters.tsx';
import { Await, Empty, Heading, Section } from '../parts/layout.tsx';
import { Period } from '../parts/values.tsx';
import { More, Windowed } from '../parts/windowed.tsx';
import { amended, href, type Params, type ViewProps } from '../route.ts';
import { Children } from './family.tsx';
import { Gaps } from './gaps.tsx';
import { Moved } from './moved.tsx';
import { guessHeight, TurnCard } from './turn-card.tsx';
import { Attributes, Totals } from './turn-facts.tsx';

const TURNS_IN_PAGE = 250;
const LONGEST_LIST = 1000;
const ORDERS = { oldest: 'Oldest first', newest: 'Newest first' };

const STATUSES: Record<TurnStatus | '', string> = {
  '': 'Any',
  FAILED: 'Failed',
  OPEN: 'Open',
  COMPLETED: 'Completed',
  ABORTED: 'Aborted',
  CANCELLED: 'Cancelled',
};

interface TurnsProps {
  list: List<SessionQuery, TurnHeadFragment>;
  params: Params;
  newestFirst: boolean;
}

function Turns({ list: { head, items, totalCount }, params, newestFirst }: TurnsProps): VNode {
  const uncounted = params.status ? 0 : totalCount - (head.session?.totals.turns ?? 0);
  const tools = (
    <>
      <span class="tally">
        {count(totalCount - Math.max(uncounted, 0))}
        {uncounted > 0 && `, and ${count(uncounted)} more for copies or for calls outside any turn`}
      </span>
      <div class="tools">
        <Choice label="Status" name="status" params={params} options={STATUSES} />
        <Choice label="Order" name="order" params={params} options={ORDERS} />
      </div>
    </>
  );
  return (
    <Section title="Turns" tools={tools}>
      {items.length > 0 ? (
        <Windowed
          items={items}
          batch={10}
          firstNumber={newestFirst ? -totalCount : 0}
          keyOf={(head) => head.id}
          heightOf={guessHeight}
        >
          {(head) => <TurnCard key={head.id} head={head} />}
        </Windowed>
      ) : (
        <Empty>No turn matches.</Empty>
      )}
    </Section>
  );
}

export function SessionView({ route }: ViewProps): VNode {
  const { params } = route;
  const { id = '', gaps, children, status } = params;
  const newestFirst = params.order === 'newest';
  const loaded = usePages(
    SessionDocument,
    {
      id,
      gaps: gaps ? LONGEST_LIST : undefined,
      children: children ? LONGEST_LIST : undefined,
      status: status ? [status as TurnStatus] : null,
      [newestFirst ? 'last' : 'first']: TURNS_IN_PAGE,
    },
    ({ session }) => {
      if (!session || !newestFirst) return session?.turns;
      const { totalCount, nodes, pageInfo } = session.turns;
      const backwards = { hasNextPage: pageInfo.hasPreviousPage, endCursor: pageInfo.startCursor };
      return { totalCount, nodes: nodes.toReversed(), pageInfo: backwards };
    },
    { cursorName: newestFirst ? 'before' : 'after', keepPrevious: true },
  );
  const session = loaded.data?.head.session;
  const above = (
    <>
      <a href={href('sessions')}>Sessions</a>
      {session?.parent && (
        <>
          {' '}
          / started by <a href={href('session', { id: session.parent.id })}>{session.parent.id}</a>
        </>
      )}
    </>
  );
  return (
    <>
      <Heading above={above} title={id} link={loaded.link}>
        {session?.open.totalCount ? <span class="badge live">has an open turn</span> : null}
      </Heading>
      <Await from={loaded}>
        {(list) =>
          session ? (
            <>
              <div class="about">
                <Period from={session.startedAt} to={session.endedAt} />
                <Attributes of={session.attributes} />
              </div>
              <Totals totals={session.totals} withTurns />
              <Gaps session={session} allHref={gaps ? undefined : amended(route, { gaps: 'all' })} />
              <Children session={session} allHref={children ? undefined : amended(route, { children: 'all' })} />
              <Turns list={list} params={params} newestFirst={Boolean(loaded.variables.last)} />
            </>
          ) : (
            <Moved runId={id} linkTo={({ session: { id } }) => ({ label: id, href: amended(route, { id }) })}>
              No record names this session. It will appear here when one does.
            </Moved>
          )
        }
      </Await>
      <More of={loaded} />
    </>
  );
}
