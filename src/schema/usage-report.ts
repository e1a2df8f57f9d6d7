import type { Meter } from '../model/records.ts';
import type { Report } from '../resolvers/report.ts';
import { countTurnsWithGaps, openUsageReport, type Usage } from '../resolvers/usage-report.ts';
import { FILTER_TEXT } from './arguments.ts';
import { attributesField, EITHER_VALUE } from './attribute.ts';
import { builder } from './builder.ts';
import { groupingArgsOf, reportFieldsOf } from './report.ts';
import { selectedFieldNames } from './selection.ts';
import { MeterRef } from './task-transaction.ts';
import { UsageRef } from './usage.ts';

const groupingArgs = groupingArgsOf('Usage', 'requests', {
  PROVIDER: "The provider's id.",
  MODEL: "The model's id.",
  ROUTE: "The gateway's route. On RECEIPTS only.",
  SESSION: "The session's id. On ATTEMPTS only.",
  CALL_KIND: 'What the call was for. On ATTEMPTS only.',
  AGENT: 'The name of the nearest agent run. On ATTEMPTS only.',
  REQUESTED_MODEL: 'The model that was asked for, or where that is not known the one that served.',
  ERROR_CLASS: "The class of the request's error. On ATTEMPTS only.",
  OUTCOME: 'RETRIED where another attempt of its call followed, else SUCCEEDED or FAILED.',
});

const UsageFilterInput = builder.inputType('UsageFilter', {
  description: 'A request must meet every condition that is set.',
  fields: (t) => ({
    from: t.field({
      type: 'DateTime',
      description: "A receipt's timestamp or an attempt's completion at or after this instant.",
    }),
    to: t.field({
      type: 'DateTime',
      description: "A receipt's timestamp or an attempt's completion before this instant.",
    }),
    providerId: t.string({ validate: FILTER_TEXT, description: 'Served by this provider.' }),
    modelId: t.string({ validate: FILTER_TEXT, description: 'Served by this model.' }),
    attributes: attributesField(t, EITHER_VALUE),
  }),
});

const reportFields = reportFieldsOf<Usage>({
  name: 'Usage',
  sums: UsageRef,
  sumsField: 'usage',
  groupDescription: 'The requests and gaps that share their keys. A group of gaps alone has no requests.',
  order: 'known cost descending',
});

const UsageReportRef = builder.objectRef<Report<Usage>>('UsageReport').implement({
  description: 'The usage and cost that one meter saw.',
  fields: (t) => ({
    ...reportFields(t),
    meter: t.field({
      type: MeterRef,
      description: 'Whose requests were counted.',
      resolve: ({ request }) => request.gaps as Meter,
    }),
    turnsWithGaps: t.int({
      nullable: true,
      description:
        "Turns in the filter's range and attributes whose coverage has a gap: spend this report cannot show. Null on RECEIPTS.",
      resolve: countTurnsWithGaps,
    }),
  }),
});

builder.queryField('usageReport', (t) =>
  t.field({
    type: UsageReportRef,
    description: 'Requests, tokens, cost and latency on one meter, grouped as asked.',
    args: {
      meter: t.arg({
        type: MeterRef,
        description:
          'Whose requests to count. By default the only meter that has the dimensions, or the one with more requests that match.',
      }),
      filter: t.arg({ type: UsageFilterInput, description: 'Which requests.' }),
      ...groupingArgs(t.arg),
    },
    resolve: (_root, args, context, info) => openUsageReport(context, args, selectedFieldNames(context, info)),
  }),
);
