import type { VNode } from 'preact';
import { COPY_NOTE } from '../../display/step-rows.ts';
import { counted, duration, words } from '../../display/units.ts';
import type { TurnRowFragment } from '../documents.generated.ts';
import { CostText } from '../parts/figures.tsx';
import { TONE } from '../parts/values.tsx';
import { RowDetails } from './details.tsx';
import type { Row } from './rows.ts';
import { turnHref } from './turn-facts.tsx';

const DEEPEST_INDENT = 8;
const INSTANT_KINDS: Row['kind'][] = ['permission', 'compaction', 'error'];

export const Copy = (): VNode => (
  <span class="badge plain" title={COPY_NOTE}>
    copy
  </span>
);

export interface LineProps {
  row: Row;
  turn: TurnRowFragment;
  percent(ms: number): string;
  /** A folded run stands in for the step that it hides. */
  blame: 'failed first' | 'failed last' | 'holds the first failure' | undefined;
  isOpen: boolean;
  isFolded: boolean;
  isTarget: boolean;
  setOpen(isOpen: boolean): void;
  setFolded(isFolded: boolean): void;
}

function Label({ row, blame, isFolded }: LineProps): VNode {
  const isPlain = row.status === 'COMPLETED' || row.kind === 'error';
  const note = isFolded ? counted(row.held, 'row') : row.note;
  return (
    <span class="label" title={[`${row.kind}: ${row.name}`, row.note, row.tokens].filter(Boolean).join('\n')}>
      {row.depth > DEEPEST_INDENT && <span class="muted depth">{row.depth} </span>}
      <bdi class="name">{row.name}</bdi>{' '}
      {blame ? (
        <span class={blame === 'failed first' ? 'badge first' : 'badge bad'}>{blame}</span>
      ) : (
        !isPlain && <span class="state">{words(row.status)}</span>
      )}{' '}
      {note && <bdi class="note">{note}</bdi>}
    </span>
  );
}

export function Line(props: LineProps): VNode {
  const { row, turn, percent, blame, isOpen, isFolded, isTarget, setOpen, setFolded } = props;

  function onKeyDown(event: KeyboardEvent): void {
    if (event.altKey || event.metaKey) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const folds = { ArrowLeft: true, ArrowRight: false }[event.key];
    if (step) {
      const lines = [...document.querySelectorAll<HTMLElement>('button.line')];
      lines[lines.indexOf(event.currentTarget as HTMLElement) + step]?.focus();
    } else if (folds !== undefined && row.held > 0) setFolded(folds);
    else return;
    event.preventDefault();
  }

  const offset = Date.parse(row.startedAt) - Date.parse(turn.startedAt);
  const isInstant = INSTANT_KINDS.includes(row.kind);
  const isCopy = (row.kind === 'model' || row.kind === 'attempt') && !row.spend;
  const marks = [row.kind, TONE[row.status], blame === 'failed first' && 'first-failure', isCopy && 'is-copy'];
  return (
    <div class="row" data-place={row.key} style={{ '--depth': Math.min(row.depth, DEEPEST_INDENT) }}>
      {row.held > 0 && (
        <button
          type="button"
          class="fold"
          aria-label={`${isFolded ? 'Unfold' : 'Fold'} ${row.name}`}
          aria-expanded={!isFolded}
          onClick={() => setFolded(!isFolded)}
        />
      )}
      <button
        type="button"
        class={['line', ...marks, row.held > 0 && 'folds', isTarget && 'target'].filter(Boolean).join(' ')}
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
        onKeyDown={onKeyDown}
      >
        <Label {...props} />
        <span class="track">
          <span
            class={isInstant ? 'instant' : 'bar'}
            style={{
              left: percent(offset),
              width: isInstant
                ? ''
                : percent(row.durationMs ?? (row.status === 'IN_FLIGHT' ? turn.durationMs - offset : 0)),
            }}
          />
        </span>
        <span class="numeric muted">{!isInstant && row.durationMs !== null && duration(row.durationMs)}</span>
        <span class="numeric cost">{row.spend ? <CostText {...row.spend} /> : isCopy && <Copy />}</span>
      </button>
      {isOpen && (
        <div class="details">
          <RowDetails row={row} />
          {!isTarget && (
            <a href={turnHref(turn, row.key)}>Link to this {row.step ? (row.attempt ? 'attempt' : 'step') : 'run'}</a>
          )}
        </div>
      )}
    </div>
  );
}
