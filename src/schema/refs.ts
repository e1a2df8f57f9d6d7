// The types that refer to each other, declared before any is implemented.
import type { LogicalCall, Step } from '../projection/steps.ts';
import type { SessionNode } from '../resolvers/sessions.ts';
import type { TaskNode } from '../resolvers/tasks.ts';
import type { TurnNode } from '../resolvers/turns.ts';
import { builder } from './builder.ts';
import { connectionOf } from './connection.ts';

export const SessionRef = builder.objectRef<SessionNode>('Session');
export const TurnRef = builder.objectRef<TurnNode>('Turn');
export const TraceStepRef = builder.interfaceRef<Step>('TraceStep');
export const LogicalCallRef = builder.objectRef<LogicalCall>('LogicalCall');
export const TaskTransactionRef = builder.objectRef<TaskNode>('TaskTransaction');

export const SessionConnectionRef = connectionOf<SessionNode>('Session', SessionRef, 'sessions');
export const TurnConnectionRef = connectionOf<TurnNode>('Turn', TurnRef, 'turns');
export const TraceStepConnectionRef = connectionOf<Step>('TraceStep', TraceStepRef, 'steps');
