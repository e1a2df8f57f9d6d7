import { loadFailureCauses, type WhichFailure } from '../resolvers/turn-report.ts';
import { loadTurnPage } from '../resolvers/turns.ts';
import type { TurnOrder } from '../store/reads/turns.ts';
import { FILTER_TEXT, firstArg, pageArgs } from './arguments.ts';
import { attributesField, EITHER_VALUE } from './attribute.ts';
import { builder } from './builder.ts';
import { describedEnum } from './enums.ts';
import { FailureCauseRef, FailureCodeRef } from './failure.ts';
import { TurnConnectionRef } from './refs.ts';
import { selectedFieldNames } from './selection.ts';
import { TurnStatusRef } from './turn.ts';

const TurnOrderRef = describedEnum<TurnOrder>('TurnOrder', 'All descending.', {
  STARTED_AT: 'Most recently started first.',
  DURATION: 'Longest first.',
  COST: 'Highest known cost first. Turns with no price come last.',
});

const WhichFailureRef = describedEnum<WhichFailure>('WhichFailure', "Which of a turn's failures is its cause.", {
  FIRST: 'The step that failed first.',
  LAST: 'The failed model call or tool that ended last.',
});

export const TurnFilterInput = builder.inputType('TurnFilter', {
  description: 'A turn must meet every condition that is set.',
  fields: (t) => ({
    from: t.field({ type: 'DateTime', description: 'Started at or after this instant.' }),
    to: t.field({ type: 'DateTime', description: 'Started before this instant.' }),
    status: t.field({ type: [TurnStatusRef], description: 'Status is one of these.' }),
    failureCode: t.field({ type: FailureCodeRef, description: 'Its failure has this code.' }),
    causeName: t.string({
      validate: FILTER_TEXT,
      description: 'What failed first has this name, as in `FailureCause`.',
    }),
    hasCauseName: t.boolean({ description: 'Whether it has a `Failure.causeName`. False finds the causes with none.' }),
    lastCauseName: t.string({ validate: FILTER_TEXT, description: 'What failed last has this name.' }),
    hasFailedTool: t.boolean({ description: 'Whether a tool of it failed, however the turn ended.' }),
    runId: t.string({ validate: FILTER_TEXT, description: "Its run's id; for OpenTelemetry, the trace id." }),
    turnId: t.string({ validate: FILTER_TEXT, description: "The sender's id of the turn." }),
    toolName: t.string({ validate: FILTER_TEXT, description: 'It dispatched this tool, with any result.' }),
    modelId: t.string({ validate: FILTER_TEXT, description: 'Some attempt used this model.' }),
    attributes: attributesField(t),
    anyAttributes: attributesField(t, EITHER_VALUE),
  }),
});

builder.queryFields((t) => ({
  turns: t.field({
    type: TurnConnectionRef,
    description: 'The matching turns, across sessions.',
    args: {
      ...pageArgs(t.arg, 20),
      filter: t.arg({ type: TurnFilterInput, description: 'Which turns.' }),
      orderBy: t.arg({
        type: TurnOrderRef,
        required: true,
        defaultValue: 'STARTED_AT',
        description: 'In which order.',
      }),
    },
    resolve: (_root, args, context) => loadTurnPage(context, args.filter ?? {}, args.orderBy, args),
  }),
  failureCauses: t.field({
    type: [FailureCauseRef],
    description: 'The matching FAILED turns, grouped by their cause, most frequent first.',
    args: {
      filter: t.arg({ type: TurnFilterInput, description: 'Which turns.' }),
      first: firstArg(t.arg, 20),
      by: t.arg({
        type: WhichFailureRef,
        required: true,
        defaultValue: 'FIRST',
        description: 'Which failure to group by.',
      }),
    },
    resolve: (_root, args, context, info) => loadFailureCauses(context, args, selectedFieldNames(context, info)),
  }),
}));
