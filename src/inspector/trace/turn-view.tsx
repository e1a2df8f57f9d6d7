import type { VNode } from 'preact';
import { requests } from '../../display/cost.js';
import { count } from '../../display/units.js';
import { usePages, useQuery } from '../api/use-query.js';
import { TurnDocument, type TurnFactsFragment, TurnSummaryDocument } from '../documents.generated.js';
import { CostNotice } from '../parts/figures.js';
import { Await, Empty, Heading, Section } from '../parts/layout.js';
import { Facts, Status, Time } from '../parts/values.js';
import { href, type ViewProps } from '../route.js';
import { Attributes, FailureLine, Totals } from './turn-facts.js';
import { Waterfall } from './waterfall.js';

function Steps({ turn, target }: { turn: TurnFactsFragment; target?: string }): VNode {
  const steps = usePages(TurnDocument, { id: turn.id, first: 1000 }, (result) => result.turn?.steps, {
    all: true,
  });
  const tally = steps.data && (
    <span class="tally">
      {steps.data.hasMore && `${count(steps.data.items.length)} of `}
      {count(steps.data.totalCount)}
    </span>
  );
  return (
    <Section title="Steps" tools={tally} link={steps.link}>
      <Await from={steps}>
        {({ items, head }) =>
          head.turn && (
            <div class="card turn">
              <FailureLine turn={head.turn} />
              <Waterfall turn={head.turn} steps={items} target={target} />
            </div>
          )
        }
      </Await>
    </Section>
  );
}

function OwnAccount({ usage }: { usage: TurnFactsFragment['aggregateUsage'] }): VNode {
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
  const loaded = useQuery(TurnSummaryDocument, { id: route.params.id ?? '' });
  const turn = loaded.data?.turn;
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
      </Heading>
      <Await from={loaded}>
        {() =>
          turn ? (
            <>
              <div class="about">
                <p class="muted">
                  <Time at={turn.startedAt} />, in run <bdi>{turn.runId}</bdi>
                </p>
                <Attributes of={turn.attributes} />
              </div>
              <Totals totals={turn.totals} />
              <CostNotice cost={turn.totals.cost} summed={requests(turn.totals.attempts)}>
                {turn.hasGap && <OwnAccount usage={turn.aggregateUsage} />}
              </CostNotice>
              <Steps turn={turn} target={route.params.step} />
            </>
          ) : (
            <Empty>No turn has this id.</Empty>
          )
        }
      </Await>
    </>
  );
}
