import { percentilesOfTally, type Report } from '../resolvers/report.ts';
import { countPendingTurns, openToolReport, type ToolUse } from '../resolvers/tool-report.ts';
import { FILTER_TEXT } from './arguments.ts';
import { attributesField, EITHER_VALUE } from './attribute.ts';
import { builder } from './builder.ts';
import { count, groupingArgsOf, PercentilesRef, reportFieldsOf } from './report.ts';
import { selectedFieldNames } from './selection.ts';

const groupingArgs = groupingArgsOf('Tool', 'tool calls', {
  TOOL: "The tool's name.",
  AGENT: 'The name of the nearest agent run.',
  ERROR_CLASS: "The class of the call's error.",
});

const ToolFilterInput = builder.inputType('ToolFilter', {
  description: 'A tool call must meet every condition that is set.',
  fields: (t) => ({
    from: t.field({ type: 'DateTime', description: 'Started at or after this instant.' }),
    to: t.field({ type: 'DateTime', description: 'Started before this instant.' }),
    toolName: t.string({ validate: FILTER_TEXT, description: 'Of this tool.' }),
    attributes: attributesField(t, EITHER_VALUE),
  }),
});

const ToolUseRef = builder.objectRef<ToolUse>('ToolUse').implement({
  description: 'Sums over tool calls. Copies are left out.',
  fields: (t) => ({
    calls: t.expose('count', count('Calls of any status, also those with no result yet.')),
    failedCalls: t.expose('failedCalls', count('Calls that failed, however their turn ended.')),
    duration: t.field({
      type: PercentilesRef,
      nullable: true,
      description: 'Of the calls that have a result, failed ones included. Null when none has.',
      resolve: (use) => percentilesOfTally(use.duration),
    }),
  }),
});

const reportFields = reportFieldsOf<ToolUse>({
  name: 'Tool',
  sums: ToolUseRef,
  sumsField: 'use',
  groupDescription: 'The tool calls that share their keys.',
  order: 'calls descending',
});

const ToolReportRef = builder.objectRef<Report<ToolUse>>('ToolReport').implement({
  description: 'How often tools were called, how often they failed, and how long they took.',
  fields: (t) => ({
    ...reportFields(t),
    turnsBeingSummed: t.int({
      description: 'Very large turns, anywhere in the store, whose newest tool calls will be counted within seconds.',
      resolve: ({ context }) => countPendingTurns(context),
    }),
  }),
});

builder.queryField('toolReport', (t) =>
  t.field({
    type: ToolReportRef,
    description: 'Tool calls, grouped as asked.',
    args: { filter: t.arg({ type: ToolFilterInput, description: 'Which calls.' }), ...groupingArgs(t.arg) },
    resolve: (_root, args, context, info) => openToolReport(context, args, selectedFieldNames(context, info)),
  }),
);
