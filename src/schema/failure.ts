import { describeCost } from '../model/cost.ts';
import type { FailureCode } from '../projection/failure.ts';
import { loadProjection } from '../resolvers/bundles.ts';
import { knownCostOf, rangeOfSums } from '../resolvers/report.ts';
import type { FailureCause } from '../resolvers/turn-report.ts';
import type { TurnNode } from '../resolvers/turns.ts';
import { builder } from './builder.ts';
import { CostRef } from './cost.ts';
import { describedEnum } from './enums.ts';
import { TraceStepRef } from './refs.ts';

export const FailureCodeRef = describedEnum<FailureCode>('FailureCode', 'What kind of thing ended a turn.', {
  TOOL_FAILED: 'A tool failed first.',
  MODEL_CALL_FAILED: 'A model call failed first, on its last attempt.',
  TURN_FAILED: 'An error came first, or no step failed.',
  TURN_ABORTED: 'The turn was aborted. No step is to blame.',
  TURN_CANCELLED: 'The turn was cancelled. No step is to blame.',
});

const CAUSE_NAME = "The tool's name, the model's id or the error's code. Null where the first failed step has none.";

export const FailureRef = builder.objectRef<{ turn: TurnNode; code: FailureCode }>('Failure').implement({
  description: 'Why a turn did not complete.',
  fields: (t) => ({
    code: t.expose('code', { type: FailureCodeRef, description: 'What kind of thing failed first.' }),
    causeName: t.string({ nullable: true, description: CAUSE_NAME, resolve: ({ turn }) => turn.causeName }),
    message: t.string({
      nullable: true,
      description: "The last error step's message. Null when there is none, or its text was not kept.",
      resolve: async ({ turn }) => (await loadProjection(turn))?.failure?.message,
    }),
    step: t.field({
      type: TraceStepRef,
      nullable: true,
      description: 'The step that failed first, not the one that started first. Null when no step is to blame.',
      resolve: async ({ turn }) => (await loadProjection(turn))?.failure?.step,
    }),
    lastStep: t.field({
      type: TraceStepRef,
      nullable: true,
      description: 'The failed model call or tool that ended last. Null when none is to blame.',
      resolve: async ({ turn }) => (await loadProjection(turn))?.failure?.lastStep,
    }),
    lastCauseName: t.string({
      nullable: true,
      description: "The tool's name or the model's id of `lastStep`. Null without one.",
      resolve: ({ turn }) => turn.lastCauseName,
    }),
  }),
});

export const FailureCauseRef = builder.objectRef<FailureCause>('FailureCause').implement({
  description: 'Failed turns that share what failed first, or last.',
  fields: (t) => ({
    code: t.field({
      type: FailureCodeRef,
      description: 'What kind of thing that was.',
      resolve: ({ keys }) => keys[0] as FailureCode,
    }),
    causeName: t.string({
      nullable: true,
      description: "The tool's name, the model's id or the error's code. Null where that step has none.",
      resolve: ({ keys }) => keys[1],
    }),
    turnCount: t.exposeInt('turns', { description: 'How many turns failed this way.' }),
    cost: t.field({
      type: CostRef,
      description: 'What those turns cost, with their gaps.',
      resolve: (cause) => describeCost(rangeOfSums(cause), cause.attempts),
    }),
    costUsd: t.field({
      type: 'Decimal',
      nullable: true,
      description: 'US dollars that those turns are known to have cost. Null when none of their attempts is priced.',
      resolve: knownCostOf,
    }),
    unknownCostCalls: t.exposeInt('unknownCostCalls', { description: 'Their calls that succeeded without a price.' }),
    turnsWithGaps: t.exposeInt('turnsWithGaps', { description: 'Those of the turns whose coverage has a gap.' }),
  }),
});
