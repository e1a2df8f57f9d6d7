import type { ComponentChildren, VNode } from 'preact';
import { requests } from '../../display/cost.ts';
import { count } from '../../display/units.ts';
import { CostFigure, CostWithExtent } from '../parts/figures.tsx';
import { Empty, Section } from '../parts/layout.tsx';
import { type Column, Table } from '../parts/table.tsx';
import { Time } from '../parts/values.tsx';
import { href } from '../route.ts';
import type { SessionRowFragment, SharesFragment } from './documents.generated.ts';

interface Props {
  sessions: { totalCount: number; nodes: SessionRowFragment[] };
  /** The task's cost by session, on the meter shown. */
  shares: SharesFragment;
  /** Absent once no more can be listed. */
  more?(): void;
}

/** A session may serve many tasks, so what it cost in all stands apart from what this one spent in it. */
export function TaskSessions({ sessions: { nodes, totalCount }, shares: { groups }, more }: Props): VNode {
  const usageBySession = new Map(groups.nodes.map(({ keys, usage }) => [keys[0], usage]));
  const elsewhere = usageBySession.get(null);
  function share({ id }: SessionRowFragment): ComponentChildren {
    const usage = usageBySession.get(id);
    if (usage) return <CostWithExtent cost={usage.cost} summed={requests(usage.requests)} />;
    const unlisted = `not among the ${count(groups.nodes.length)} largest`;
    return <span class="none">{groups.pageInfo.hasNextPage ? unlisted : 'none on this meter'}</span>;
  }

  const columns: Column<SessionRowFragment>[] = [
    { label: 'Session', cell: ({ id }) => <a href={href('session', { id })}>{id}</a> },
    { label: 'Last activity', width: 14.5, cell: ({ endedAt }) => <Time at={endedAt} /> },
    { label: "This task's share", width: 15, numeric: true, cell: share },
    {
      label: 'Whole session',
      width: 15,
      numeric: true,
      cell: ({ totals }) => <CostWithExtent cost={totals.cost} summed={requests(totals.attempts)} />,
    },
  ];
  return (
    <Section title="Sessions" tools={<span class="tally">{count(totalCount)}</span>}>
      {nodes.length > 0 ? <Table rows={nodes} columns={columns} /> : <Empty>This task has no session to show.</Empty>}
      {nodes.length < totalCount && (
        <button type="button" class="more" disabled={!more} onClick={more}>
          {more ? 'Show more' : 'The most recent'} ({count(nodes.length)} of {count(totalCount)})
        </button>
      )}
      {elsewhere && (
        <p class="muted footnote">
          Spent outside any session that can be listed here: <CostFigure cost={elsewhere.cost} />
        </p>
      )}
    </Section>
  );
}
