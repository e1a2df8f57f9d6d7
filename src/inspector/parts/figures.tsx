import type { ComponentChildren, VNode } from 'preact';
import { type Cost, costExtent, costFigure, costNote, costWithNote, type Summed } from '../../display/cost.ts';
import type { Figure } from '../../display/figure.ts';
import { roundedDollars } from '../../display/rounding.ts';
import { counted, dollars } from '../../display/units.ts';
import { Exact } from './exact.tsx';
import { Notice } from './layout.tsx';
import { Remedies } from './remedies.tsx';

const USUAL_PLACES = 4;

/** The fraction stands apart, so that a column can line up its decimal points. */
export function FigureText({ of: { qualifier, text, absence }, title }: { of: Figure; title?: string }): VNode {
  const [whole, fraction] = text.split('.');
  return (
    <span class={absence ?? 'number'} title={title || undefined}>
      {qualifier && <span class="qualifier">{qualifier} </span>}
      <span class="digits">
        {whole}
        {fraction && <span class={fraction.length > USUAL_PLACES ? 'fraction long' : 'fraction'}>.{fraction}</span>}
      </span>
    </span>
  );
}

/** Dollars that are no `Cost`, such as savings. */
export function Amount({ usd }: { usd: string }): VNode {
  const text = roundedDollars(usd);
  const figure = <FigureText of={{ text }} />;
  return text === dollars(usd) ? figure : <Exact amounts={{ Exactly: usd }}>{figure}</Exact>;
}

interface CostProps {
  cost: Cost;
  summed?: Summed;
}

const saysAll = (cost: Cost): boolean =>
  cost.certainty === 'NONE' ||
  (cost.certainty === 'EXACT' && roundedDollars(cost.atLeastUsd) === dollars(cost.atLeastUsd));

/** Only for the inside of a link, button or summary, which must lead to the rest. Elsewhere use `CostFigure`. */
export const CostText = ({ cost, summed }: CostProps): VNode => (
  <FigureText of={costFigure(cost, roundedDollars)} title={saysAll(cost) ? undefined : costWithNote(cost, summed)} />
);

function amountsOf({ certainty, usd, atLeastUsd, atMostUsd }: Cost): Record<string, string | null> {
  if (certainty === 'EXACT') return { Exactly: atLeastUsd };
  if (certainty === 'ESTIMATE') return { About: usd, 'At least': atLeastUsd, 'At most': atMostUsd };
  return certainty === 'FLOOR' ? { 'At least': atLeastUsd } : {};
}

/** Rounded. Where that hides something, it opens on the exact figures, the reasons and their remedies. */
export function CostFigure(props: CostProps): VNode {
  const { cost } = props;
  if (saysAll(cost)) return <CostText {...props} />;
  return (
    <Exact amounts={amountsOf(cost)} more={<Remedies cost={cost} />}>
      <CostText {...props} />
    </Exact>
  );
}

function CostAbove({ below, ...props }: CostProps & { below: string }): VNode {
  return (
    <>
      <CostFigure {...props} />
      {below && <small class="cost-note">{below}</small>}
    </>
  );
}

export const CostWithExtent = (props: CostProps): VNode => (
  <CostAbove {...props} below={costExtent(props.cost, props.summed, roundedDollars)} />
);

export const CostWithNote = (props: CostProps): VNode => (
  <CostAbove {...props} below={costNote(props.cost, props.summed, roundedDollars)} />
);

const HEADLINES: Partial<Record<Cost['certainty'], string>> = {
  ESTIMATE: 'The cost is an estimate',
  FLOOR: 'The cost is a floor',
  UNKNOWN: 'The cost is unknown',
};

/** Says why a view's total is not exact, if it is not, and what would mend it. */
export function CostNotice({ cost, summed, children }: CostProps & { children?: ComponentChildren }): VNode | null {
  const headline = HEADLINES[cost.certainty];
  if (!headline) return null;
  return (
    <Notice>
      <b>{headline}</b> ({costNote(cost, summed, roundedDollars)}). <Remedies cost={cost} />{' '}
      {children && <span class="remedy">{children}</span>}
    </Notice>
  );
}

export const unreported = (requests: number, noun: string): string | false =>
  requests > 0 && `${counted(requests, noun)} reported no tokens`;
