import type { VNode } from 'preact';
import { costExtent, requests } from '../../display/cost.ts';
import { callsFigure, tokensFigure } from '../../display/counts.ts';
import { roundedDollars } from '../../display/rounding.ts';
import { count, counted, duration } from '../../display/units.ts';
import type { AttributeInput, StepKind, TotalFactsFragment, TurnNameFragment } from '../documents.generated.ts';
import { CostFigure, FigureText, unreported } from '../parts/figures.tsx';
import { Stat, Stats } from '../parts/layout.tsx';
import { Windowed } from '../parts/windowed.tsx';
import { href } from '../route.ts';
import { attributeParam } from '../scope.ts';

type StepName = { kind: StepKind; stepId: string };

/** Steps of different kinds may share an id. */
export const stepKey = ({ kind, stepId }: StepName): string => `${kind}:${stepId}`;

/** A turn's id changes when its trace gets a session, so until then a link also names the run, which stays. */
export function turnHref(turn: TurnNameFragment | string, row?: StepName | string | null): string {
  const step = typeof row === 'string' ? row : row ? stepKey(row) : undefined;
  if (typeof turn === 'string') return href('turn', { id: turn, step });
  return href('turn', { id: turn.id, run: mayMove(turn) ? turn.runId : undefined, step });
}

const mayMove = ({ runId, turnId, session }: TurnNameFragment): boolean => runId === session.id || runId === turnId;

export const attributeHref = ({ name, value }: AttributeInput): string =>
  name === 'task_id' ? href('task', { id: value }) : href('sessions', { [attributeParam(name)]: value });

export function Totals({ totals, withTurns }: { totals: TotalFactsFragment; withTurns?: boolean }): VNode {
  const { cost } = totals;
  const tokens = (sum: number): VNode => <FigureText of={tokensFigure(sum, cost, totals.usageMissingAttempts)} />;
  const note = (value: number, text: string): string | false => value > 0 && `${count(value)} ${text}`;
  return (
    <Stats>
      <Stat label="Cost" note={cost.certainty === 'ESTIMATE' && costExtent(cost, undefined, roundedDollars)}>
        <CostFigure cost={cost} summed={requests(totals.attempts)} />
      </Stat>
      {withTurns && (
        <Stat label="Turns" note={note(totals.failedTurns, 'failed')}>
          {count(totals.turns)}
        </Stat>
      )}
      <Stat label="Model calls" note={note(totals.retries, totals.retries === 1 ? 'retry' : 'retries')}>
        <FigureText of={callsFigure(totals.logicalCalls, cost)} />
      </Stat>
      <Stat label="Tool calls" note={note(totals.failedToolCalls, 'failed')}>
        {count(totals.toolCalls)}
      </Stat>
      <Stat label="Input tokens" note={note(totals.cacheReadInputTokens, 'from cache')}>
        {tokens(totals.inputTokens)}
      </Stat>
      <Stat label="Output tokens" note={unreported(totals.usageMissingAttempts, 'attempt')}>
        {tokens(totals.outputTokens)}
      </Stat>
      <Stat label="Active time">{duration(totals.durationMs)}</Stat>
    </Stats>
  );
}

const FEW_ATTRIBUTES = 12;
const ATTRIBUTE_HEIGHT = 20;

const Chip = ({ name, value }: AttributeInput): VNode => (
  <a href={attributeHref({ name, value })}>
    <span class="muted">{name}</span> <bdi>{value}</bdi>
  </a>
);

export function Attributes({ of }: { of: AttributeInput[] }): VNode {
  if (of.length <= FEW_ATTRIBUTES) return <p class="chips">{of.map(Chip)}</p>;
  return (
    <details>
      <summary>{counted(of.length, 'attribute')}</summary>
      <Windowed items={of} batch={50} heightOf={() => ATTRIBUTE_HEIGHT}>
        {(pair) => (
          <p>
            <Chip {...pair} />
          </p>
        )}
      </Windowed>
    </details>
  );
}
