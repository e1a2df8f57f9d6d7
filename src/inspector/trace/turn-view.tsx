import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { requests } from '../../display/cost.ts';
import { count } from '../../display/units.ts';
import { usePages } from '../api/use-query.ts';
import { TurnDocument, type TurnQuery } from '../documents.generated.ts';
import { CostNotice } from '../parts/figures.tsx';
import { Await, Empty, Heading, Section } from '../parts/layout.tsx';
import { Facts, Status, Time } from '../parts/values.tsx';
import { go, href, type ViewProps } from '../route.ts';
import { FailureBanner } from './failure.tsx';
import { Copy } from './line.tsx';
import { Moved } from './moved.tsx';
import { Attributes, Totals, turnHref } from './turn-facts.tsx';
import { Waterfall } from './waterfall.tsx';

function OwnAccount({ usage }: { usage: NonNullable<TurnQuery['turn']>['aggregateUsage'] }): VNode {
  const stated = (value?: number | null): string | null => (typeof value === 'number' ? count(value) : null);
  return (
    <>
      The runtime's own account of the turn, which no total includes:
      <Facts
        of={{
          'Input tokens': stated(usage?.inputTokens),
          'Output tokens': stated(usage?.outputTokens),
          Steps: stated(usage?.runtimeSteps),
        }}
      />
    </>
  );
}

export function TurnView({ route }: ViewProps): VNode {
  const { id = '', run, step } = route.params;
  const loaded = usePages(TurnDocument, { id }, (result) => result.turn?.steps, { all: true });
  const turn = loaded.data?.head.turn;
  const lastingHref = turn && turnHref(turn, step);
  useEffect(() => {
    if (lastingHref) go(lastingHref, { replace: true });
  }, [lastingHref]);

  const missing = 'No turn has this id.';
  const above = (
    <>
      <a href={href('sessions')}>Sessions</a> /{' '}
      {turn && <a href={href('session', { id: turn.session.id })}>{turn.session.id}</a>}
    </>
  );
  return (
    <>
      <Heading above={above} title={turn?.turnId ?? 'Turn'} link={loaded.link}>
        {turn && <Status status={turn.status} />}
        {turn?.isCopy && <Copy />}
      </Heading>
      <Await from={loaded}>
        {({ items, totalCount, hasMore }) =>
          turn ? (
            <>
              <div class="about">
                <p class="muted">
                  <Time at={turn.startedAt} />
                  {turn.runId !== turn.turnId && (
                    <>
                      , in run <bdi>{turn.runId}</bdi>
                    </>
                  )}
                </p>
                <Attributes of={turn.attributes} />
              </div>
              <Totals totals={turn.totals} />
              <CostNotice cost={turn.totals.cost} summed={requests(turn.totals.attempts)}>
                {turn.hasGap && <OwnAccount usage={turn.aggregateUsage} />}
              </CostNotice>
              <Section
                title="Steps"
                tools={
                  <span class="tally">
                    {hasMore && `${count(items.length)} of `}
                    {count(totalCount)}
                  </span>
                }
              >
                <div class="card turn">
                  <FailureBanner turn={turn} />
                  <Waterfall turn={turn} steps={items} isPartial={hasMore} target={step} />
                </div>
              </Section>
            </>
          ) : run ? (
            <Moved
              runId={run}
              linkTo={(moved) => ({ label: `${moved.session.id} / ${moved.turnId}`, href: turnHref(moved, step) })}
            >
              {missing}
            </Moved>
          ) : (
            <Empty>{missing}</Empty>
          )
        }
      </Await>
    </>
  );
}
