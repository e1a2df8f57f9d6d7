import { nest } from '../../display/nesting.ts';
import { asOfTurn, rowOfRun, rowsOfStep, type StepRow } from '../../display/step-rows.ts';
import type { AttemptFactsFragment, RunFactsFragment, StepFactsFragment, TurnStatus } from '../documents.generated.ts';
import { stepKey } from './turn-facts.tsx';

/** One line of a waterfall: an agent run, a step or an attempt. */
export interface Row extends Omit<StepRow<AttemptFactsFragment>, 'kind' | 'spend'> {
  kind: StepRow['kind'] | 'agent';
  key: string;
  depth: number;
  spend?: Partial<StepRow['spend']> & Pick<NonNullable<StepRow['spend']>, 'cost'>;
  step?: StepFactsFragment;
  /** The row's own, or the one that its step belongs to. */
  run: RunFactsFragment | undefined;
  /** How many of the following rows a run holds. */
  held: number;
}

const runRow = (run: RunFactsFragment, depth: number): Row => ({
  ...rowOfRun(run),
  kind: 'agent',
  key: `AGENT:${run.agentRunId}`,
  name: run.name ?? 'agent',
  note: '',
  run,
  depth,
  held: 0,
});

function countHeld(rows: readonly Row[]): void {
  const open: Row[] = [];
  const starts: number[] = [];
  for (let at = 0; at <= rows.length; at++) {
    const row = rows[at];
    for (let run = open.at(-1); run && run.depth >= (row?.depth ?? 0); run = open.at(-1)) {
      run.held = at - (starts.pop() as number) - 1;
      open.pop();
    }
    if (row?.kind !== 'agent') continue;
    open.push(row);
    starts.push(at);
  }
}

/** With `isPartial`, more steps follow these, so the runs that start after them are left for later. */
export function rowsOf(
  steps: readonly StepFactsFragment[],
  turn: { status: TurnStatus; agentRuns: readonly RunFactsFragment[] },
  isPartial: boolean,
): Row[] {
  const runs = turn.agentRuns;
  const until = isPartial ? Date.parse(steps.at(-1)?.startedAt ?? '') : Number.POSITIVE_INFINITY;
  const begun = runs.filter((run) => Date.parse(run.startedAt) <= until);
  const runsById = new Map<string | null, RunFactsFragment>(runs.map((run) => [run.agentRunId, run]));
  const rows = nest(steps, begun).flatMap(({ step, run, depth }): Row[] =>
    run
      ? [runRow(run, depth)]
      : rowsOfStep<AttemptFactsFragment>(step).map((row) => ({
          ...row,
          key: row.attempt ? `${stepKey(step)}:${row.attempt.attemptId}` : stepKey(step),
          step,
          run: runsById.get(step.agentRunId),
          depth,
          held: 0,
        })),
  );
  countHeld(rows);
  return rows.map((row) => asOfTurn(row, turn));
}

/** The runs above the row with this key. */
export function runsHolding(rows: readonly Row[], key: string | undefined): Row[] {
  const index = rows.findIndex((row) => row.key === key);
  return rows.filter((row, at) => at < index && index <= at + row.held);
}

export function unfolded(rows: readonly Row[], folded: ReadonlySet<string>): Row[] {
  let next = 0;
  return rows.filter((row, at) => {
    if (at < next) return false;
    if (folded.has(row.key)) next = at + row.held + 1;
    return true;
  });
}
