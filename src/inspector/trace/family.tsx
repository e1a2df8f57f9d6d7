import type { VNode } from 'preact';
import { requests } from '../../display/cost.ts';
import { count } from '../../display/units.ts';
import type { SessionFactsFragment } from '../documents.generated.ts';
import { CostFigure } from '../parts/figures.tsx';
import { Section } from '../parts/layout.tsx';
import { Table } from '../parts/table.tsx';
import { SESSION_COLUMNS } from '../views/sessions.tsx';

/** The sessions that this one's agent started. Their cost is in none of its own totals. */
export function Children({ session, allHref }: { session: SessionFactsFragment; allHref?: string }): VNode | null {
  const { nodes, totalCount } = session.children;
  const { cost, attempts } = session.totalsWithChildren;
  if (totalCount === 0) return null;
  const shown = `${count(nodes.length)} of ${count(totalCount)}`;
  const tools = (
    <>
      <span class="tally">{nodes.length < totalCount ? shown : count(totalCount)}</span>
      <span class="tools">
        <span class="muted">This session and all beneath it</span>
        <b>
          <CostFigure cost={cost} summed={requests(attempts)} />
        </b>
      </span>
    </>
  );
  return (
    <Section title="Sessions it started" tools={tools}>
      <Table rows={nodes} columns={SESSION_COLUMNS} />
      {nodes.length < totalCount && allHref && (
        <a class="more" href={allHref}>
          Show more ({shown})
        </a>
      )}
    </Section>
  );
}
