import { loadAttributeNames, loadAttributeValues } from '../resolvers/attributes.ts';
import { FILTER_TEXT, firstArg } from './arguments.ts';
import { builder } from './builder.ts';
import { MeterRef } from './task-transaction.ts';

builder.queryFields((t) => ({
  attributeNames: t.stringList({
    description: "The first 1,000 attribute names on a meter's requests, sorted: what a report can be grouped by.",
    args: {
      meter: t.arg({ type: MeterRef, required: true, description: 'Whose requests to look at.' }),
      from: t.arg({ type: 'DateTime', description: 'Only requests at or after this instant.' }),
      to: t.arg({ type: 'DateTime', description: 'Only requests before this instant.' }),
    },
    resolve: (_root, { meter, from, to }, context) => loadAttributeNames(context, meter, { from, to }),
  }),
  attributeValues: t.stringList({
    description: 'The values that an attribute has on any turn or receipt, sorted.',
    args: {
      name: t.arg.string({ required: true, validate: FILTER_TEXT, description: "The attribute's name." }),
      prefix: t.arg.string({ validate: FILTER_TEXT, description: 'Only the values that start so; case matters.' }),
      first: firstArg(t.arg, 20),
    },
    resolve: (_root, { name, prefix, first }, context) => loadAttributeValues(context, name, prefix ?? '', first),
  }),
}));
