import type { Certainty, Cost, CostReason } from '../model/cost.ts';
import { builder } from './builder.ts';
import { describedEnum } from './enums.ts';

const CertaintyRef = describedEnum<Certainty>('Certainty', 'How much the records say of a cost.', {
  NONE: 'There is no request and no gap. Reads as "no model calls".',
  EXACT: 'The bounds are equal. Reads as `atLeastUsd`.',
  ESTIMATE: 'It has both bounds, and they differ. Reads as "about" `usd`.',
  FLOOR: 'It has no upper bound, and the lower is above 0. Reads as "at least" `atLeastUsd`.',
  UNKNOWN: 'It has no upper bound, and the lower is 0. Reads as "unknown", never as $0.',
});

const CostReasonRef = describedEnum<CostReason>('CostReason', 'Why a cost is not one exact figure.', {
  NO_PRICE: 'A request has tokens and no price. No upper bound.',
  USAGE_MISSING: 'A request that completed or was cut off reported no tokens. No upper bound.',
  USAGE_INCOMPLETE: "Some of a request's tokens are in no count. No upper bound.",
  CACHE_NOT_REPORTED: 'A request did not say how much of its input was read from a cache or written to one.',
  MEDIA_NOT_REPORTED: 'A request did not say how much of its output was images, audio or video.',
  CALLS_NOT_RECORDED: 'A turn used a model more than its recorded calls explain. No upper bound.',
  UNREADABLE_RECORDS: 'A record was rejected, and has not been sent again in a valid form. No upper bound.',
  BEING_SUMMED: 'A very large turn has new records, which will be summed within seconds. No upper bound.',
});

export const CostRef = builder.objectRef<Cost>('Cost').implement({
  description: 'The range that the records support. At the prices in force, the true cost lies within it.',
  fields: (t) => ({
    certainty: t.expose('certainty', { type: CertaintyRef, description: 'How to show it.' }),
    usd: t.expose('usd', {
      type: 'Decimal',
      nullable: true,
      description:
        'US dollars, summed over the stored costs, with unreported cache as plain input. Null when no request has one.',
    }),
    atLeastUsd: t.expose('atLeast', {
      type: 'Decimal',
      description: 'The least that it can have cost, in US dollars.',
    }),
    atMostUsd: t.expose('atMost', {
      type: 'Decimal',
      nullable: true,
      description: 'The most that it can have cost, in US dollars. Null when some part has no upper bound.',
    }),
    reasons: t.expose('reasons', { type: [CostReasonRef], description: 'Empty for EXACT and NONE.' }),
    unboundedParts: t.expose('unboundedParts', {
      type: 'SafeInt',
      description: 'How many of its requests and gaps have no upper bound.',
    }),
  }),
});
