import { listAttributes } from '../model/attributes.ts';
import type { Receipt } from '../model/records.ts';
import { costOfReceipt, loadReceipt } from '../resolvers/receipts.ts';
import { AttributeRef } from './attribute.ts';
import { builder } from './builder.ts';
import { CostRef } from './cost.ts';
import { addMeteredFields } from './metered-request.ts';
import { EconomicStatusRef } from './task-transaction.ts';

const ReceiptRef = builder.objectRef<Receipt>('InferenceReceipt').implement({
  description: "A gateway's cost record of one request.",
  fields: (t) => ({
    id: t.exposeID('id', { description: "The gateway's id of the receipt." }),
    requestId: t.string({
      description: "The gateway's id of the request.",
      resolve: (receipt) => receipt.details.requestId,
    }),
    timestamp: t.expose('ts', { type: 'DateTime', description: 'When the gateway recorded it.' }),
    route: t.exposeString('route', { description: "The gateway's route." }),
    status: t.expose('status', { type: EconomicStatusRef, description: 'How the request ended.' }),
    cost: t.field({ type: CostRef, description: 'What it cost.', resolve: costOfReceipt }),
    simulated: t.boolean({
      description: "Whether a gateway's demo made it up. Its cost and tokens are then in no sum.",
      resolve: (receipt) => receipt.details.simulated === true,
    }),
    retryCount: t.int({
      description: 'Retries that the gateway made.',
      resolve: (receipt) => receipt.details.retryCount,
    }),
    attributes: t.field({
      type: [AttributeRef],
      description: 'Sorted by name.',
      resolve: (receipt) => listAttributes([receipt.attributes]),
    }),
  }),
});

addMeteredFields(ReceiptRef);

builder.queryField('inferenceReceipt', (t) =>
  t.field({
    type: ReceiptRef,
    nullable: true,
    description: 'One receipt. Null when there is none with this id.',
    args: { id: t.arg.id({ required: true, description: "A receipt's id, or a task event's `eventId` on RECEIPTS." }) },
    resolve: (_root, { id }, context) => loadReceipt(context, id),
  }),
);
