import type { VNode } from 'preact';
import { requests } from '../../display/cost.ts';
import { TURN_GAPS } from '../../display/coverage.ts';
import { count, counted } from '../../display/units.ts';
import type { SessionFactsFragment, TurnLinksFragment } from '../documents.generated.ts';
import { CostNotice } from '../parts/figures.tsx';
import { turnHref } from './turn-facts.tsx';

function GapTurns({
  turns,
  text,
  allHref,
}: {
  turns: TurnLinksFragment;
  text: string;
  allHref?: string;
}): VNode | null {
  if (turns.totalCount === 0) return null;
  const rest = `and ${count(turns.totalCount - turns.nodes.length)} more`;
  return (
    <li>
      {counted(turns.totalCount, 'turn')} {text}:{' '}
      {turns.nodes.map((turn, at) => (
        <span key={turn.id}>
          {at > 0 && ', '}
          <a href={turnHref(turn)}>{turn.turnId}</a>
        </span>
      ))}{' '}
      {turns.totalCount > turns.nodes.length && (allHref ? <a href={allHref}>{rest}</a> : rest)}
    </li>
  );
}

/** Says in words what a session's totals lack. */
export function Gaps({
  session: { coverage, totals },
  allHref,
}: {
  session: SessionFactsFragment;
  allHref?: string;
}): VNode {
  return (
    <CostNotice cost={totals.cost} summed={requests(totals.attempts)}>
      <ul>
        <GapTurns turns={coverage.turnsMissingModelCalls} allHref={allHref} text={TURN_GAPS.MISSING} />
        <GapTurns turns={coverage.turnsWithFewerModelCallsThanSteps} allHref={allHref} text={TURN_GAPS.SHORT} />
        <GapTurns turns={coverage.turnsWithUnexplainedUsage} allHref={allHref} text={TURN_GAPS.UNEXPLAINED} />
        {coverage.unreadableRecords > 0 && (
          <li>At least {counted(coverage.unreadableRecords, 'record')} could not be read.</li>
        )}
      </ul>
    </CostNotice>
  );
}
