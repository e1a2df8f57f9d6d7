import type { Attempt, UsageBasis } from '../model/records.ts';
import { costOfAttempts } from '../resolvers/steps.ts';
import { builder } from './builder.ts';
import { CostRef } from './cost.ts';
import { describedEnum } from './enums.ts';
import { addMeteredFields } from './metered-request.ts';
import { StepStatusRef } from './step.ts';

const UsageBasisRef = describedEnum<UsageBasis>('UsageBasis', 'How much of its usage a request reported.', {
  REPORTED: 'All of it.',
  PARTIAL: 'Some of it.',
  MISSING: 'None.',
});

const CostBasisRef = describedEnum('CostBasis', 'Whether a request has a price.', {
  PRICED: 'It has a cost, which is 0 only if it was free.',
  UNPRICED: 'Its cost is unknown.',
});

const optional = (what: string) => ({ nullable: true, description: `${what}. Null when not sent.` }) as const;

export const AttemptRef = builder.objectRef<Attempt>('Attempt').implement({
  description: 'One physical request to a model provider.',
  fields: (t) => ({
    attemptId: t.exposeString('attemptId', {
      description: "The ledger's own id, or the span's. It repeats across sessions.",
    }),
    ordinal: t.exposeInt('ordinal', { description: '0 is the first dispatch.' }),
    requestedModelId: t.string({
      ...optional('The model that was asked for'),
      resolve: (one) => one.details.requestedModelId,
    }),
    isCopy: t.boolean({
      description: 'Whether it repeats a request that arrived before. A copy adds to no count or sum.',
      resolve: (one) => one.details.copy === true,
    }),
    status: t.expose('status', { type: StepStatusRef, description: 'How it ended.' }),
    startedAt: t.expose('startedAt', { type: 'DateTime', description: 'When it was sent.' }),
    completedAt: t.expose('completedAt', { type: 'DateTime', description: 'When it was settled.' }),
    timeToFirstTokenMs: t.float({
      ...optional('Milliseconds to the first token'),
      resolve: (one) => one.details.timeToFirstTokenMs,
    }),
    finishReason: t.string({ ...optional('Why the model stopped'), resolve: (one) => one.details.finishReason }),
    errorClass: t.string({ ...optional('The class of its error'), resolve: (one) => one.details.errorClass }),
    errorMessage: t.string({
      nullable: true,
      description: "A failed span's message. Null unless the operator keeps all error text.",
      resolve: (one) => one.details.errorMessage,
    }),
    httpStatus: t.int({ ...optional("The provider's HTTP status"), resolve: (one) => one.details.httpStatus }),
    providerCode: t.string({ ...optional("The provider's error code"), resolve: (one) => one.details.providerCode }),
    providerRequestId: t.string({
      ...optional("The provider's id of the request"),
      resolve: (one) => one.details.providerRequestId,
    }),
    retryable: t.boolean({
      ...optional('Whether the runtime judged a retry worthwhile'),
      resolve: (one) => one.details.retryable,
    }),
    usageBasis: t.expose('usageBasis', { type: UsageBasisRef, description: 'How much of its usage it reported.' }),
    reasoningTokens: t.field({
      type: 'SafeInt',
      ...optional('Output tokens spent on reasoning'),
      resolve: (one) => one.details.reasoningTokens,
    }),
    contextWindow: t.field({
      type: 'SafeInt',
      ...optional("The model's context, in tokens"),
      resolve: (one) => one.details.contextWindow,
    }),
    cost: t.field({
      type: CostRef,
      description: 'What it cost. NONE for a copy.',
      resolve: (one) => costOfAttempts([one]),
    }),
    costBasis: t.field({
      type: CostBasisRef,
      description: 'Whether it has a price.',
      resolve: (one) => (one.cost === null ? 'UNPRICED' : 'PRICED'),
    }),
  }),
});

addMeteredFields(AttemptRef);
