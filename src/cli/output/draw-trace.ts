import { costWithNote, requests } from '../../display/cost.ts';
import { COVERAGE, TURN_GAPS } from '../../display/coverage.ts';
import { printable } from '../../display/printable.ts';
import { COPY_NOTE } from '../../display/step-rows.ts';
import { counted, duration, words } from '../../display/units.ts';
import type { RunTrace, Trace, TracedTurn } from '../commands/load-trace.ts';
import { moment } from './moment.ts';
import { padded, widest } from './table.ts';
import { type Style, styled } from './terminal.ts';
import { isSameStep, type TraceRow, traceRows } from './trace-rows.ts';

const WIDEST_LABEL = 36;
const BLAME = { first: '← first failure', last: '← ended the turn' };

const barWidthIn = (columns: number): number => Math.min(Math.max(Math.floor((columns - 60) / 2), 10), 40);

function styleOf(status: string): Style {
  if (status === 'FAILED') return 'red';
  return status === 'COMPLETED' ? 'cyan' : 'yellow';
}

const phrase = (parts: readonly (string | null | false | undefined)[]): string =>
  printable(parts.filter(Boolean).join(', '));

/** The row's place within its turn. A step without a duration is a point. */
function bar({ startedAt, durationMs, status }: TraceRow, turn: TracedTurn, width: number): string {
  const cellsPerMs = turn.durationMs > 0 ? width / turn.durationMs : 0;
  const offset = Math.floor((Date.parse(startedAt) - Date.parse(turn.startedAt)) * cellsPerMs);
  const start = Math.min(Math.max(offset, 0), width - 1);
  const length = Math.min(Math.max(Math.round((durationMs ?? 0) * cellsPerMs), 1), width - start);
  const rest = (cells: number): string => styled('dim', '·'.repeat(cells));
  return rest(start) + styled(styleOf(status), durationMs ? '█'.repeat(length) : '|') + rest(width - start - length);
}

function stepLines(turn: TracedTurn, barWidth: number): string[] {
  const rows = traceRows(turn).map((row) => ({
    ...row,
    label: row.indent + printable(row.label),
    took: row.durationMs === null ? '' : duration(row.durationMs),
  }));
  const widthOf = (key: 'indent' | 'label' | 'took' | 'cost', limit = WIDEST_LABEL): number =>
    widest(
      rows.map((row) => row[key]),
      limit,
    );
  const widths = {
    label: widthOf('label', WIDEST_LABEL + widthOf('indent')),
    took: widthOf('took'),
    cost: widthOf('cost'),
  };
  return rows.map((row) =>
    [
      `${row.blame ? styled('red', '✗') : ' '} ${padded(row.label, widths.label)}`,
      bar(row, turn, barWidth),
      padded(row.took, widths.took, true),
      padded(row.cost, widths.cost),
      row.status !== 'COMPLETED' && styled(styleOf(row.status), words(row.status)),
      row.blame && styled('red', BLAME[row.blame]),
      phrase(row.notes),
    ]
      .filter(Boolean)
      .join('  ')
      .trimEnd(),
  );
}

function failureLines({ failure }: TracedTurn): string[] {
  if (!failure) return [];
  const { code, causeName, message, step, lastStep, lastCauseName } = failure;
  const line = (title: string, parts: (string | null)[]): string => `  ${styled('red', title)} ${phrase(parts)}`;
  if (!lastStep || isSameStep(lastStep, step)) return [line('Cause:', [words(code), causeName, message])];
  // The message is the last error's, so it goes with the end.
  return [
    line('Cause:', [words(code), causeName]),
    line('Ended by:', [`${words(lastStep.kind)} failed`, lastCauseName, message]),
  ];
}

function turnLines(turn: TracedTurn, title: string, barWidth: number): string[] {
  const { totals, gap } = turn;
  const facts = phrase([
    `${moment(turn.startedAt)} UTC`,
    duration(turn.durationMs),
    totals.cost.certainty !== 'NONE' && `cost ${costWithNote(totals.cost, requests(totals.attempts))}`,
    turn.isCopy && COPY_NOTE,
  ]);
  return [
    '',
    `${styled('bold', printable(title))}  ${styled(styleOf(turn.status), words(turn.status))}  ${facts}`,
    ...stepLines(turn, barWidth),
    ...failureLines(turn),
    ...(gap ? [`  ${styled('yellow', 'Gap:')} ${TURN_GAPS[gap]}`] : []),
  ];
}

export function drawTrace(trace: Trace, columns: number): string[] {
  const { totals, coverage, attributes, turns } = trace;
  let number = 0;
  const titleOf = (turn: TracedTurn): string =>
    turn.totals.turns > 0 || turn.isCopy ? `Turn ${++number}` : 'Outside any turn';
  const turnsWithGaps = turns.filter((turn) => turn.gap).length;
  const activity = phrase([
    counted(totals.turns, 'turn') + (totals.failedTurns > 0 ? ` (${totals.failedTurns} failed)` : ''),
    counted(totals.logicalCalls, 'model call'),
    counted(totals.retries, 'retry', 'retries'),
    counted(totals.toolCalls, 'tool call'),
    duration(totals.durationMs),
  ]);
  const gaps = phrase([
    turnsWithGaps > 0 && `${counted(turnsWithGaps, 'turn')} with a gap`,
    coverage.unreadableRecords > 0 && counted(coverage.unreadableRecords, 'unreadable record'),
  ]);
  return [
    styled('bold', `Session ${printable(trace.id)}`),
    ...(attributes.length > 0 ? [phrase(attributes.map(({ name, value }) => `${name}=${value}`))] : []),
    activity,
    `Cost: ${costWithNote(totals.cost, requests(totals.attempts))}`,
    `Coverage: ${COVERAGE[coverage.modelCalls]}${gaps && ` (${gaps})`}`,
    ...turns.flatMap((turn) => turnLines(turn, `${titleOf(turn)} (${turn.turnId})`, barWidthIn(columns))),
  ];
}

/** It has no totals, since the API sums sessions and turns but not traces. */
export function drawRunTrace({ runId, turns }: RunTrace, columns: number): string[] {
  const sessions = new Set(turns.map(({ session }) => session.id));
  return [
    styled('bold', `Trace ${printable(runId)}`),
    `${counted(turns.length, 'turn')} in ${counted(sessions.size, 'session')}`,
    ...turns.flatMap((turn) =>
      turnLines(turn, `Turn ${turn.turnId} of session ${turn.session.id}`, barWidthIn(columns)),
    ),
  ];
}
