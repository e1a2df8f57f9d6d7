import type { Trace, TracedTurn } from '../commands/load-trace.js';
import { counted, duration, moment, sumOfDollars, words } from './format.js';
import { sessionCost } from './session-cost.js';
import { rowsOfStep, type StepRow } from './step-rows.js';
import { padded, widest } from './table.js';
import { printable, type Style, styled } from './terminal.js';

const WIDEST_LABEL = 36;

const GAPS = {
  MISSING_MODEL_CALLS: 'the runtime reported usage, but no model call was recorded',
  FEWER_MODEL_CALLS_THAN_STEPS: 'fewer model calls were recorded than the runtime counted steps',
  UNEXPLAINED_USAGE: 'the spans report more output than their model calls explain',
};

const COVERAGE = {
  NO_KNOWN_GAP: 'no known gap',
  NONE: 'no model activity',
  PARTIAL: 'partial, so the totals are a floor',
  ABSENT: 'absent: a model was used but no call was recorded, so the cost is unknown',
};

function styleOf(status: string): Style {
  if (status === 'FAILED') return 'red';
  return status === 'COMPLETED' ? 'cyan' : 'yellow';
}

const phrase = (parts: readonly (string | null | false)[]): string => printable(parts.filter(Boolean).join(', '));

/** The row's place within its turn. A step without a duration is a point. */
function bar({ startedAt, durationMs, status }: StepRow, turn: TracedTurn, width: number): string {
  const cellsPerMs = turn.durationMs > 0 ? width / turn.durationMs : 0;
  const offset = Math.floor((Date.parse(startedAt) - Date.parse(turn.startedAt)) * cellsPerMs);
  const start = Math.min(Math.max(offset, 0), width - 1);
  const length = Math.min(Math.max(Math.round((durationMs ?? 0) * cellsPerMs), 1), width - start);
  const rest = (cells: number): string => styled('dim', '·'.repeat(cells));
  return rest(start) + styled(styleOf(status), durationMs ? '█'.repeat(length) : '|') + rest(width - start - length);
}

function stepLines(turn: TracedTurn, barWidth: number): string[] {
  const blamed = turn.failure?.step;
  const rows = turn.steps.flatMap((step) =>
    rowsOfStep(step).map((row, index) => ({
      ...row,
      label: printable(row.label),
      took: row.durationMs === null ? '' : duration(row.durationMs),
      isFirstFailure: index === 0 && step.kind === blamed?.kind && step.stepId === blamed.stepId,
    })),
  );
  const widthOf = (key: 'label' | 'took' | 'cost'): number =>
    widest(
      rows.map((row) => row[key] ?? ''),
      WIDEST_LABEL,
    );
  const widths = { label: widthOf('label'), took: widthOf('took'), cost: widthOf('cost') };
  return rows.map((row) =>
    [
      `${row.isFirstFailure ? styled('red', '✗') : ' '} ${padded(row.label, widths.label)}`,
      bar(row, turn, barWidth),
      padded(row.took, widths.took, true),
      padded(row.cost ?? '', widths.cost),
      row.status !== 'COMPLETED' && styled(styleOf(row.status), words(row.status)),
      row.isFirstFailure && styled('red', '← first failure'),
      phrase(row.notes),
    ]
      .filter(Boolean)
      .join('  ')
      .trimEnd(),
  );
}

function turnLines(turn: TracedTurn, index: number, barWidth: number): string[] {
  const { totals, failure, gaps } = turn;
  const facts = phrase([
    `${moment(turn.startedAt)} UTC`,
    duration(turn.durationMs),
    (totals.attempts > 0 || gaps.length > 0) &&
      `cost ${sumOfDollars(totals.costUsd, totals.unknownCostCalls > 0 || gaps.length > 0)}`,
  ]);
  const title = styled('bold', `Turn ${index + 1} (${printable(turn.turnId)})`);
  const cause = failure && phrase([words(failure.code), failure.causeName, failure.message]);
  return [
    '',
    `${title}  ${styled(styleOf(turn.status), words(turn.status))}  ${facts}`,
    ...stepLines(turn, barWidth),
    ...(cause ? [`  ${styled('red', 'Cause:')} ${cause}`] : []),
    ...gaps.map((gap) => `  ${styled('yellow', 'Gap:')} ${GAPS[gap]}`),
  ];
}

export function drawTrace(trace: Trace, columns: number): string[] {
  const { totals, coverage, attributes, turns } = trace;
  const barWidth = Math.min(Math.max(Math.floor((columns - 60) / 2), 10), 40);
  const turnsWithGaps = turns.filter((turn) => turn.gaps.length > 0).length;
  const activity = phrase([
    counted(totals.turns, 'turn') + (totals.failedTurns > 0 ? ` (${totals.failedTurns} failed)` : ''),
    counted(totals.logicalCalls, 'model call'),
    counted(totals.retries, 'retry', 'retries'),
    counted(totals.toolCalls, 'tool call'),
    duration(totals.durationMs),
  ]);
  const unpriced = totals.unknownCostCalls > 0 && `${counted(totals.unknownCostCalls, 'call')} without a price`;
  const gaps = phrase([
    turnsWithGaps > 0 && `${counted(turnsWithGaps, 'turn')} with a gap`,
    coverage.unreadableRecords > 0 && counted(coverage.unreadableRecords, 'unreadable record'),
  ]);
  return [
    styled('bold', `Session ${printable(trace.id)}`),
    ...(attributes.length > 0 ? [phrase(attributes.map(({ name, value }) => `${name}=${value}`))] : []),
    activity,
    `Cost: ${phrase([sessionCost(trace), unpriced])}`,
    `Coverage: ${COVERAGE[coverage.modelCalls]}${gaps && ` (${gaps})`}`,
    ...turns.flatMap((turn, index) => turnLines(turn, index, barWidth)),
  ];
}
