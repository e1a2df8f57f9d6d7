import type { VNode } from 'preact';
import { requests } from '../../display/cost.ts';
import { callsFigure } from '../../display/counts.ts';
import { UNKNOWN } from '../../display/figure.ts';
import { count, counted } from '../../display/units.ts';
import { Amount, CostFigure, CostNotice, FigureText, unreported } from '../parts/figures.tsx';
import { Stat, Stats } from '../parts/layout.tsx';
import { href, type Params } from '../route.ts';
import type { CostsQuery } from './documents.generated.ts';
import { UsageTokens } from './usage.tsx';

function FailedTurns({ use, scope }: { use: NonNullable<CostsQuery['failed']>['total']; scope: Params }): VNode {
  const turns = `${counted(use.turns, 'turn')}${scope.model ? ' that used this model' : ''}`;
  return (
    <Stat label="Cost of failed turns" note={use.turns > 0 && <a href={href('failures', scope)}>{turns}</a>}>
      {use.turns > 0 ? (
        <CostFigure cost={use.cost} summed={{ count: use.turns, noun: 'turn' }} />
      ) : (
        <span class="none">none failed</span>
      )}
    </Stat>
  );
}

/** `scope` is the range and the filters that other views share. */
export function Summary({ report: { grouped, failed }, scope }: { report: CostsQuery; scope: Params }): VNode {
  const { total, turnsWithGaps } = grouped;
  const { cost, cacheSavingsUsd: saved, cacheReadInputTokens: cached } = total;
  const summed = requests(total.requests);
  return (
    <>
      <Stats>
        <Stat label="Cost">
          <CostFigure cost={cost} summed={summed} />
        </Stat>
        <Stat label="Requests" note={total.failedRequests > 0 && `${count(total.failedRequests)} did not succeed`}>
          <FigureText of={callsFigure(total.requests, cost)} />
        </Stat>
        <Stat label="Input tokens" note={cached > 0 && `${count(cached)} from cache`}>
          <UsageTokens usage={total} side="inputTokens" />
        </Stat>
        <Stat label="Output tokens" note={unreported(total.usageMissingRequests, 'request')}>
          <UsageTokens usage={total} side="outputTokens" />
        </Stat>
        <Stat label="Cache savings" note={saved === null ? 'no request has rates' : 'of requests with known rates'}>
          {saved === null ? <FigureText of={UNKNOWN} /> : <Amount usd={saved} />}
        </Stat>
        {failed && <FailedTurns use={failed.total} scope={scope} />}
      </Stats>
      <CostNotice cost={cost} summed={summed}>
        {turnsWithGaps && cost.reasons.includes('CALLS_NOT_RECORDED') ? (
          <>
            {counted(turnsWithGaps, 'turn')} made model calls that were not recorded. See the sessions with{' '}
            <a href={href('sessions', { ...scope, coverage: 'PARTIAL' })}>partial coverage</a> or{' '}
            <a href={href('sessions', { ...scope, coverage: 'ABSENT' })}>no recorded calls</a>.
          </>
        ) : null}
      </CostNotice>
    </>
  );
}
