import { loadHiddenSpans, pricesFill, pricesRedo, summariesRebuild } from '../resolvers/maintenance.ts';
import type { HiddenSpans } from '../store/derived/bundles.ts';
import type { Filled, Redone } from '../write/mend-prices.ts';
import { FILTER_TEXT } from './arguments.ts';
import { builder } from './builder.ts';

const PricesFillPayloadRef = builder.objectRef<Filled>('PricesFillPayload').implement({
  description: 'What became of the attempts that had usage and no cost.',
  fields: (t) => ({
    priced: t.exposeInt('priced', { description: 'Attempts that now have a cost.' }),
    stillUnpriced: t.exposeInt('stillUnpriced', { description: 'Attempts for which there is still no price.' }),
  }),
});

const PricesRedoPayloadRef = builder.objectRef<Redone>('PricesRedoPayload').implement({
  description: 'The attempts whose cost changed, or in a dry run would.',
  fields: (t) => ({
    changed: t.exposeInt('changed', { description: 'How many.' }),
    beforeUsd: t.expose('before', {
      type: 'Decimal',
      nullable: true,
      description: 'What they cost before. Null when none had a cost.',
    }),
    afterUsd: t.expose('after', {
      type: 'Decimal',
      nullable: true,
      description: 'What they cost after. Null when none has a cost.',
    }),
  }),
});

const HiddenSpansRef = builder.objectRef<HiddenSpans>('HiddenSpans').implement({
  description:
    'Stored spans that show in no session, since nothing in their trace is a model call, a tool or an agent.',
  fields: (t) => ({
    spans: t.exposeInt('spans', { description: 'How many spans.' }),
    traces: t.exposeInt('traces', { description: 'In how many traces.' }),
    scopes: t.exposeStringList('scopes', { description: 'The instrumentation scopes that sent the most, up to five.' }),
  }),
});

builder.queryField('hiddenSpans', (t) =>
  t.field({
    type: HiddenSpansRef,
    description: 'What was accepted and shows nowhere.',
    resolve: (_root, _args, context) => loadHiddenSpans(context),
  }),
);

const SummariesRebuildPayloadRef = builder.objectRef<{ sessions: number }>('SummariesRebuildPayload').implement({
  description: 'What was rebuilt.',
  fields: (t) => ({ sessions: t.exposeInt('sessions', { description: 'Sessions whose summaries were remade.' }) }),
});

builder.mutationFields((t) => ({
  pricesFill: t.field({
    type: PricesFillPayloadRef,
    description: 'Prices the attempts that have usage and no cost. Changes no stored cost. Needs admin access.',
    resolve: (_root, _args, context) => pricesFill(context),
  }),
  pricesRedo: t.field({
    type: PricesRedoPayloadRef,
    description: "Prices again what this server priced. A sender's own cost never changes. Needs admin access.",
    args: {
      modelId: t.arg.string({ required: true, validate: FILTER_TEXT, description: "The attempts' `modelId`." }),
      from: t.arg({ type: 'DateTime', description: 'Completed at or after this instant.' }),
      to: t.arg({ type: 'DateTime', description: 'Completed before this instant.' }),
      dryRun: t.arg.boolean({ required: true, defaultValue: false, description: 'Only tell what would change.' }),
    },
    resolve: (_root, { dryRun, ...scope }, context) => pricesRedo(context, scope, dryRun),
  }),
  summariesRebuild: t.field({
    type: SummariesRebuildPayloadRef,
    description: 'Remakes all that is derived from the stored records. Needs admin access.',
    resolve: (_root, _args, context) => summariesRebuild(context),
  }),
}));
