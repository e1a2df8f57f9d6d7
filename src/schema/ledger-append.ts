import type { RejectionCode } from '../model/entry.ts';
import { ledgerAppend } from '../resolvers/ledger-append.ts';
import type { AppendResult, Rejection } from '../write/intake.ts';
import { attributesField } from './attribute.ts';
import { builder } from './builder.ts';
import { describedEnum } from './enums.ts';

const RejectionCodeRef = describedEnum<RejectionCode>('RejectionCode', 'Why a record was not stored.', {
  MALFORMED: 'It is not a JSON object.',
  INVALID: 'A field breaks a rule of its format.',
  CONFLICT: 'Another record is stored under its id. That one stays.',
  TOO_LARGE: 'It is past the limit on size or nesting.',
});

const RejectionRef = builder.objectRef<Rejection>('Rejection').implement({
  description: 'One record that was not stored.',
  fields: (t) => ({
    line: t.exposeInt('line', { description: 'Position in the batch, or line in the file, from 1.' }),
    code: t.expose('code', { type: RejectionCodeRef, description: 'The kind of fault.' }),
    message: t.exposeString('message', {
      description: "Names the field and the cause; never repeats the record's content.",
    }),
  }),
});

const PayloadRef = builder.objectRef<AppendResult>('LedgerAppendPayload').implement({
  description: 'Every record sent is in exactly one of the four counts.',
  fields: (t) => ({
    accepted: t.exposeInt('accepted', { description: 'Records that are new, or that settle an attempt anew.' }),
    duplicates: t.exposeInt('duplicates', {
      description: 'Records already stored, and settlements that lost to the stored one.',
    }),
    skipped: t.exposeInt('skipped', {
      description:
        'Streaming chunks, run events of other types and empty trace exports: valid, and of no use to a trace.',
    }),
    rejected: t.exposeInt('rejected', { description: 'Records that were not stored.' }),
    rejections: t.expose('rejections', { type: [RejectionRef], description: 'The first 100.' }),
  }),
});

const Input = builder.inputType('LedgerAppendInput', {
  description: 'A batch of records.',
  fields: (t) => ({
    records: t.field({
      type: ['JSON'],
      required: true,
      description: 'Records as their producers write them, kinds mixed freely.',
    }),
    attributes: attributesField(t, "Set on every record of the batch. A record's own win."),
  }),
});

builder.mutationField('ledgerAppend', (t) =>
  t.field({
    type: PayloadRef,
    description:
      'Stores events, attempts and receipts. Safe to repeat; a bad record costs no other. Needs write access.',
    extensions: { scope: 'write' },
    args: { input: t.arg({ type: Input, required: true, description: 'The batch.' }) },
    resolve: (_root, { input }, context) => ledgerAppend(context, input.records, input.attributes ?? []),
  }),
);
