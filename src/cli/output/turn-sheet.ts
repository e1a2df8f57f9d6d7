import { type Cost, costText } from '../../display/cost.ts';
import { type CsvColumns, costCsv } from '../../display/csv.ts';
import { count } from '../../display/units.ts';
import type { TurnUseFragment as TurnUse } from '../commands/documents.generated.ts';
import type { Sheet } from './report-forms.ts';
import { costColumns, countOrBlank, figureColumn, timeColumns, timeCsv, valuesOf } from './sheet-parts.ts';

/** Cuts a decimal after its fourth significant digit, but not before the cents. So a floor stays one. */
const shortened = (decimal: string): string =>
  decimal.replace(/^(0\.0*\d{1,4}|[1-9]\d*\.\d{1,3})\d*$/, (_, kept: string) => kept.replace(/0+$/, ''));

const averageText = (cost: Cost | null): string =>
  cost ? costText({ ...cost, usd: cost.usd && shortened(cost.usd), atLeastUsd: shortened(cost.atLeastUsd) }) : '';

const TURNS = figureColumn<TurnUse>('TURNS', (use) => count(use.turns));
const COST = costColumns<TurnUse>((use) => ({ count: use.turns, noun: 'turn' }));
const COST_CSV = costCsv<TurnUse>('cost', (use) => use.cost);

const COUNTS: CsvColumns<TurnUse> = {
  turns: (use) => use.turns,
  failed_turns: (use) => use.failedTurns,
  ...timeCsv<TurnUse>('duration', (use) => use.duration),
};

export const TURN_SHEET: Sheet<TurnUse> = {
  columns: [
    TURNS,
    figureColumn('FAILED', (use) => countOrBlank(use.failedTurns)),
    ...timeColumns<TurnUse>('', (use) => use.duration),
    { title: 'PER TURN', cell: (use) => averageText(use.costPerTurn) },
    ...COST,
  ],
  json: (use) => ({ ...valuesOf(COUNTS, use), cost: use.cost, cost_per_turn: use.costPerTurn }),
  csv: { ...COUNTS, ...COST_CSV, ...costCsv<TurnUse>('cost_per_turn', (use) => use.costPerTurn) },
};

export const FAILURE_SHEET: Sheet<TurnUse> = {
  columns: [TURNS, ...COST],
  json: ({ turns, cost }) => ({ turns, cost }),
  csv: { turns: (use) => use.turns, ...COST_CSV },
};
