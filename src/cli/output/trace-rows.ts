// What each line of a drawn turn says, before it is laid out.
import { costNote, costText } from '../../display/cost.ts';
import { nest } from '../../display/nesting.ts';
import { asOfTurn, rowOfRun, rowsOfStep, type StepRow } from '../../display/step-rows.ts';
import type { DrawnRunFragment, DrawnStepFragment } from '../commands/documents.generated.ts';
import type { TracedTurn } from '../commands/load-trace.ts';

export interface TraceRow extends Pick<StepRow, 'status' | 'startedAt' | 'durationMs'> {
  indent: string;
  label: string;
  cost: string;
  notes: (string | undefined)[];
  /** A step that is both is the first. */
  blame?: 'first' | 'last' | undefined;
}

type StepName = Pick<DrawnStepFragment, 'kind' | 'stepId'>;

const DEEPEST_INDENT = 8;

export const isSameStep = (step: StepName, other: StepName | null | undefined): boolean =>
  step.kind === other?.kind && step.stepId === other.stepId;

/** Past the deepest indent, a number tells the depth. */
const indentOf = (depth: number): string =>
  '  '.repeat(Math.min(depth, DEEPEST_INDENT)) + (depth > DEEPEST_INDENT ? `[${depth}] ` : '');

function labelOf({ kind, name }: StepRow, isLastOfStep: boolean): string {
  if (kind === 'attempt') return `${isLastOfStep ? '└' : '├'} ${name}`;
  return kind === 'model' || kind === 'tool' ? `${kind} ${name}` : name;
}

function stepRows(step: DrawnStepFragment, indent: string, { failure }: TracedTurn): TraceRow[] {
  const blame = isSameStep(step, failure?.step) ? 'first' : isSameStep(step, failure?.lastStep) ? 'last' : undefined;
  return rowsOfStep(step).map((row, index, { length }) => ({
    ...row,
    indent,
    label: labelOf(row, index === length - 1),
    cost: row.spend ? costText(row.spend.cost) : '',
    notes: [row.tokens, row.note, row.spend && costNote(row.spend.cost, row.spend.summed)],
    blame: index === 0 ? blame : undefined,
  }));
}

function ownCostNote({ cost, ownCost }: DrawnRunFragment): string | undefined {
  if (costText(ownCost) === costText(cost)) return undefined;
  return ownCost.certainty === 'NONE' ? 'no cost of its own' : `own cost ${costText(ownCost)}`;
}

function runRow(run: DrawnRunFragment, indent: string): TraceRow {
  const { spend, ...timing } = rowOfRun(run);
  return {
    ...timing,
    indent,
    label: `agent ${run.name ?? '(unnamed)'}`,
    cost: spend ? costText(spend.cost) : '',
    notes: [ownCostNote(run), costNote(run.cost)],
  };
}

export const traceRows = (turn: TracedTurn): TraceRow[] =>
  nest(turn.steps, turn.agentRuns)
    .flatMap(({ step, run, depth }) => (run ? runRow(run, indentOf(depth)) : stepRows(step, indentOf(depth), turn)))
    .map((row) => asOfTurn(row, turn));
