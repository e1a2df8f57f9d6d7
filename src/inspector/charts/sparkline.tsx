import type { VNode } from 'preact';

const HEIGHT = 20;
/** Past this many, bars overlap, since any thinner they could not be seen. */
const MOST_BARS_APART = 70;

/** One thin bar for each value, from zero up to the highest. A missing value leaves a hole. */
export function Sparkline({ values, tone }: { values: (number | undefined)[]; tone: string }): VNode {
  const highest = values.reduce((most: number, value = 0) => Math.max(most, value), 0) || 1;
  const bars = values.map((value, at) =>
    value === undefined ? '' : `M${at + 0.5} ${HEIGHT}v-${Math.max((HEIGHT * value) / highest, 0.7).toFixed(1)}`,
  );
  return (
    <svg
      class={`sparkline ${tone}`}
      viewBox={`0 0 ${values.length} ${HEIGHT}`}
      preserveAspectRatio="none"
      aria-hidden="true"
    >
      <path d={bars.join('')} stroke-width={Math.max(0.7, values.length / MOST_BARS_APART)} />
    </svg>
  );
}
