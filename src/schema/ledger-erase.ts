import { ID_RULE } from '../model/fields.ts';
import { isId } from '../model/text.ts';
import { ledgerErase } from '../resolvers/ledger-erase.ts';
import type { Erased } from '../write/erase.ts';
import { AttributeInput } from './attribute.ts';
import { builder } from './builder.ts';

const PayloadRef = builder.objectRef<Erased>('LedgerErasePayload').implement({
  description: 'What was erased, or on a dry run what would be.',
  fields: (t) => ({
    sessions: t.exposeInt('sessions', { description: 'Whole sessions.' }),
    receipts: t.exposeInt('receipts', { description: 'Receipts.' }),
    sharedSessions: t.exposeInt('sharedSessions', {
      description: 'Of those sessions, the ones that also carry another value of the attribute.',
    }),
    otherTraces: t.exposeInt('otherTraces', {
      description: 'Traces that show in none of those sessions, and lose the spans or the values that match.',
    }),
  }),
});

const Input = builder.inputType('LedgerEraseInput', {
  description: 'Exactly one of sessionId, attribute and before.',
  fields: (t) => ({
    sessionId: t.id({
      validate: { refine: [[(id: string) => isId(id), { message: ID_RULE }]] },
      description: 'This session, and the receipts whose `session_id` attribute names it.',
    }),
    attribute: t.field({ type: AttributeInput, description: 'The sessions and receipts that carry this pair.' }),
    before: t.field({
      type: 'DateTime',
      description: 'Sessions last active, and receipts recorded, before this instant.',
    }),
    dryRun: t.boolean({ required: true, defaultValue: false, description: 'Only count.' }),
  }),
});

builder.mutationField('ledgerErase', (t) =>
  t.field({
    type: PayloadRef,
    description:
      'Deletes whole sessions, matching receipts and all derived from them. Sending them again restores them. Needs admin access.',
    args: { input: t.arg({ type: Input, required: true, description: 'What to erase.' }) },
    resolve: (_root, { input }, context) => ledgerErase(context, input),
  }),
);
