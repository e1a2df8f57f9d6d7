import type { VNode } from 'preact';
import type { SessionQuery, TurnLinksFragment } from '../documents.generated.js';
import { count, plural } from '../format.js';
import { Notice } from '../parts/layout.js';
import { isGap } from '../parts/values.js';
import { turnHref } from './turn-facts.js';

type Session = NonNullable<SessionQuery['session']>;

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
      {plural(turns.totalCount, 'turn')} {text}:{' '}
      {turns.nodes.map(({ id, turnId }, at) => (
        <span key={id}>
          {at > 0 && ', '}
          <a href={turnHref(id)}>{turnId}</a>
        </span>
      ))}{' '}
      {turns.totalCount > turns.nodes.length && (allHref ? <a href={allHref}>{rest}</a> : rest)}
    </li>
  );
}

/** Says in words what a session's totals lack. */
export function Gaps({ session: { coverage, totals }, allHref }: { session: Session; allHref?: string }): VNode | null {
  if (!isGap(coverage.modelCalls) && totals.unknownCostCalls === 0) return null;
  const isUnknown = totals.costUsd === null || totals.costUsd === '0';
  return (
    <Notice>
      <b>
        {isUnknown ? 'The cost of this session is unknown.' : 'The cost is a floor: the session may have cost more.'}
      </b>
      <ul>
        <GapTurns turns={coverage.turnsMissingModelCalls} allHref={allHref} text="used a model, but recorded no call" />
        <GapTurns
          turns={coverage.turnsWithFewerModelCallsThanSteps}
          allHref={allHref}
          text="recorded fewer model calls than the runtime counted steps"
        />
        <GapTurns
          turns={coverage.turnsWithUnexplainedUsage}
          allHref={allHref}
          text="reported more output than the recorded calls explain"
        />
        {coverage.unreadableRecords > 0 && (
          <li>At least {plural(coverage.unreadableRecords, 'record')} could not be read.</li>
        )}
        {totals.unknownCostCalls > 0 && <li>{plural(totals.unknownCostCalls, 'call')} succeeded without a price.</li>}
      </ul>
    </Notice>
  );
}
