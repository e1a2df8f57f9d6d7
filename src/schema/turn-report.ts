import { describeCost } from '../model/cost.ts';
import { percentilesOfTally, type Report, rangeOfSums } from '../resolvers/report.ts';
import { openTurnReport, perTurn, type TurnUse } from '../resolvers/turn-report.ts';
import { builder } from './builder.ts';
import { CostRef } from './cost.ts';
import { count, groupingArgsOf, PercentilesRef, reportFieldsOf } from './report.ts';
import { selectedFieldNames } from './selection.ts';
import { TurnFilterInput } from './turn-search.ts';

const groupingArgs = groupingArgsOf('Turn', 'turns', {
  STATUS: 'How the turn ended, as a `TurnStatus`.',
  FAILURE_CODE: 'What kind of thing failed first, as a `FailureCode`.',
  CAUSE: 'Its `Failure.causeName`.',
  LAST_FAILURE_CODE: 'What kind of thing failed last.',
  LAST_CAUSE: 'Its `Failure.lastCauseName`.',
});

const TurnUseRef = builder.objectRef<TurnUse>('TurnUse').implement({
  description: 'Sums over turns.',
  fields: (t) => ({
    turns: t.expose('turns', count('Turns of any status. Copies are left out.')),
    failedTurns: t.expose('failedTurns', count('Those with the status FAILED.')),
    cost: t.field({
      type: CostRef,
      description: 'What they cost, with their gaps and the calls made outside any turn.',
      resolve: (use) => describeCost(rangeOfSums(use), use.attempts),
    }),
    costPerTurn: t.field({
      type: CostRef,
      nullable: true,
      description: '`cost` over `turns`, with each amount cut to the picodollar. Null with no turn.',
      resolve: (use) => (use.turns > 0 ? describeCost(perTurn(use), use.attempts) : null),
    }),
    duration: t.field({
      type: PercentilesRef,
      nullable: true,
      description: 'Of the turns that have ended. Null when none has.',
      resolve: (use) => percentilesOfTally(use.duration),
    }),
  }),
});

const TurnReportRef = builder.objectRef<Report<TurnUse>>('TurnReport').implement({
  description: 'A turn that carries two values of an attribute is in both groups, and once in the total.',
  fields: reportFieldsOf<TurnUse>({
    name: 'Turn',
    sums: TurnUseRef,
    sumsField: 'use',
    groupDescription: 'The turns that share their keys.',
    order: 'known cost descending',
  }),
});

builder.queryField('turnReport', (t) =>
  t.field({
    type: TurnReportRef,
    description: 'Turns with their cost and duration, placed by their start and grouped as asked.',
    args: { filter: t.arg({ type: TurnFilterInput, description: 'Which turns.' }), ...groupingArgs(t.arg) },
    resolve: (_root, args, context, info) => openTurnReport(context, args, selectedFieldNames(context, info)),
  }),
);
