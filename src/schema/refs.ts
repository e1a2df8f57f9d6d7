// The types that refer to each other, declared before any is implemented.
import type { LogicalCall, Step } from '../projection/steps.js';
import type { SessionSummary } from '../projection/summary.js';
import type { TaskTotals } from '../projection/transaction.js';
import type { TurnRow } from '../store/tables.js';
import { builder } from './builder.js';
import { connectionOf } from './connection.js';

export const SessionRef = builder.objectRef<SessionSummary>('Session');
export const TurnRef = builder.objectRef<TurnRow>('Turn');
export const TraceStepRef = builder.interfaceRef<Step>('TraceStep');
export const LogicalCallRef = builder.objectRef<LogicalCall>('LogicalCall');
export const TaskTransactionRef = builder.objectRef<TaskTotals>('TaskTransaction');

export const SessionConnectionRef = connectionOf<SessionSummary>('Session', SessionRef, 'sessions');
export const TurnConnectionRef = connectionOf<TurnRow>('Turn', TurnRef, 'turns');
export const TraceStepConnectionRef = connectionOf<Step>('TraceStep', TraceStepRef, 'steps');
