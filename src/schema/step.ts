import { toMillis } from '../model/instant.ts';
import type { CompactionStep, ErrorStep, PermissionStep, StepKind, StepStatus, ToolStep } from '../projection/steps.ts';
import { builder } from './builder.ts';
import { describedEnum } from './enums.ts';
import { TraceStepRef } from './refs.ts';

export const StepKindRef = describedEnum<StepKind>('StepKind', 'Which type a step has.', {
  MODEL_CALL: 'A LogicalCall.',
  TOOL: 'A ToolStep.',
  PERMISSION: 'A PermissionStep.',
  COMPACTION: 'A CompactionStep.',
  ERROR: 'An ErrorStep.',
});

export const StepStatusRef = describedEnum<StepStatus>('StepStatus', 'How a step or an attempt ended.', {
  COMPLETED: 'It succeeded. A denied permission is a decision, so it is COMPLETED too.',
  FAILED: 'It failed.',
  INTERRUPTED: 'The response was cut off.',
  ABORTED: 'The runtime gave the request up.',
  IN_FLIGHT: 'A tool with no result yet.',
});

const TYPE_OF_KIND: Record<StepKind, string> = {
  MODEL_CALL: 'LogicalCall',
  TOOL: 'ToolStep',
  PERMISSION: 'PermissionStep',
  COMPACTION: 'CompactionStep',
  ERROR: 'ErrorStep',
};

TraceStepRef.implement({
  description: 'One thing that happened in a turn.',
  resolveType: (step) => TYPE_OF_KIND[step.kind],
  fields: (t) => ({
    stepId: t.exposeString('stepId', {
      description: "The ledger's own id. It repeats across sessions, so it is no cache key.",
    }),
    kind: t.expose('kind', { type: StepKindRef, description: 'Which type the step has.' }),
    status: t.expose('status', { type: StepStatusRef, description: "How it ended. A call's is its last attempt's." }),
    startedAt: t.expose('startedAt', { type: 'DateTime', description: 'When it began.' }),
    endedAt: t.expose('endedAt', {
      type: 'DateTime',
      nullable: true,
      description: 'Null while a tool is in flight. Equal to startedAt for a permission, compaction or error.',
    }),
    agentRunId: t.exposeString('agentRunId', {
      nullable: true,
      description: 'The nearest agent run above it. Null with none.',
    }),
    durationMs: t.float({
      nullable: true,
      description: 'Milliseconds from start to end. Null while a tool is in flight.',
      resolve: ({ startedAt, endedAt }) => (endedAt === null ? null : toMillis(endedAt - startedAt)),
    }),
  }),
});

const ToolRecoveryRef = builder.objectRef<NonNullable<ToolStep['recovered']>>('ToolRecovery').implement({
  description: "The runtime's decision about a tool that was in flight when it stopped.",
  fields: (t) => ({
    disposition: t.exposeString('disposition', { description: 'What it decided, such as `parked`.' }),
    reasonCode: t.exposeString('reasonCode', { description: 'Why.' }),
  }),
});

builder.objectRef<ToolStep>('ToolStep').implement({
  description: "A tool's dispatch together with its result. Arguments and results are never stored.",
  interfaces: [TraceStepRef],
  fields: (t) => ({
    toolName: t.exposeString('toolName', { description: "The tool's name." }),
    toolCallId: t.exposeString('toolCallId', {
      nullable: true,
      description: "The provider's id of the call. Null when not sent.",
    }),
    operationId: t.exposeString('operationId', {
      nullable: true,
      description: "The runtime's id of the operation. Null when not sent.",
    }),
    recoveryPolicy: t.exposeString('recoveryPolicy', {
      nullable: true,
      description:
        'What the dispatch declared safe on resume. Not evidence that anything was recovered. Null when not sent.',
    }),
    recovered: t.expose('recovered', {
      type: ToolRecoveryRef,
      nullable: true,
      description: 'Null unless a recovery decision names it.',
    }),
    errorClass: t.exposeString('errorClass', {
      nullable: true,
      description: 'The class of error that a failed span named, else null.',
    }),
    errorMessage: t.exposeString('errorMessage', {
      nullable: true,
      description: "A failed span's message. Null unless the operator keeps all error text.",
    }),
  }),
});

builder.objectRef<PermissionStep>('PermissionStep').implement({
  description: 'A decision on whether a tool may run.',
  interfaces: [TraceStepRef],
  fields: (t) => ({
    requestedTool: t.exposeString('requestedTool', {
      nullable: true,
      description: "The tool's name. Null when not sent.",
    }),
    decision: t.exposeString('decision', { description: '`allow` or `deny`.' }),
  }),
});

builder.objectRef<CompactionStep>('CompactionStep').implement({
  description: "A written checkpoint of the history. The summarizer's request is a LogicalCall of its own.",
  interfaces: [TraceStepRef],
  fields: (t) => ({
    checkpointId: t.exposeString('checkpointId', {
      nullable: true,
      description: "The checkpoint's name. Null when it has none.",
    }),
  }),
});

builder.objectRef<ErrorStep>('ErrorStep').implement({
  description: 'An error that the runtime reported. Always FAILED, though its turn may have gone on.',
  interfaces: [TraceStepRef],
  fields: (t) => ({
    code: t.exposeString('code', { nullable: true, description: "The error's code or class. Null when not sent." }),
    message: t.exposeString('message', {
      nullable: true,
      description: 'Up to 1,000 code points. Null when not sent or not kept.',
    }),
  }),
});
