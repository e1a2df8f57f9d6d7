import {
  createSourceEventStream,
  type DocumentNode,
  type ExecutionResult,
  execute,
  GraphQLError,
  type GraphQLSchema,
  getOperationAST,
  type OperationDefinitionNode,
  validateSubscriptionArgs,
} from 'graphql';
import { Budgets } from '../resolvers/budget.ts';
import { type Caller, Context, type Reading } from '../resolvers/context.ts';
import { LIMIT_EXCEEDED, limitExceeded } from '../resolvers/errors.ts';
import type { SessionChanges } from '../resolvers/session-watch.ts';
import { faultOfVariables } from './variables.ts';

export interface Operation {
  schema: GraphQLSchema;
  document: DocumentNode;
  operationName?: string | null | undefined;
  variables?: Record<string, unknown> | null | undefined;
}

export type Executor = (operation: Operation, context: Context) => ExecutionResult | Promise<ExecutionResult>;

export const interpret: Executor = ({ variables, ...operation }, contextValue) =>
  execute({ ...operation, variableValues: variables, contextValue });

/** How long a read may keep appends waiting: with all its root fields at once, and then with each. */
export const HOLD_UP_MS = { whole: 1000, field: 5000 };

/** On one snapshot. Undefined if it was cut off, having kept appends waiting past `holdUpMs`. */
async function runOnSnapshot(
  caller: Caller,
  operation: Operation,
  executor: Executor,
  { holdUpMs, ...reading }: Reading & { holdUpMs: number },
): Promise<ExecutionResult | undefined> {
  let cutOff: Error | undefined;
  const onTurn = (openMs: number): void => {
    if (openMs > holdUpMs && caller.holdsUpAppends?.()) cutOff ??= new Error('Appends are waiting.');
    if (cutOff) throw cutOff;
  };
  const context = new Context(caller, Object.assign(reading, { onTurn, variables: operation.variables }));
  try {
    const answer = await executor(operation, context);
    if (cutOff) return undefined;
    if (!(await context.guessedWrong())) return answer;
  } finally {
    // The reply goes out before the transaction ends.
    setImmediate(() => context.close());
  }
  return runOnSnapshot(caller, operation, executor, { holdUpMs });
}

const heldUp = (): GraphQLError =>
  limitExceeded(
    'seconds',
    `One field kept appends waiting for more than the limit of ${HOLD_UP_MS.field / 1000} seconds. Ask for less in it.`,
  );

/** A store with one connection cannot keep a snapshot while it commits, so appends get in only between snapshots. */
async function runFieldByField(caller: Caller, parts: readonly Operation[]): Promise<ExecutionResult> {
  const reading = { budgets: new Budgets(caller.maxRows), holdUpMs: HOLD_UP_MS.field };
  const [data, errors] = [Object.create(null), [] as GraphQLError[]];
  for (const part of parts) {
    const result = (await runOnSnapshot(caller, part, interpret, reading)) ?? { errors: [heldUp()] };
    errors.push(...(result.errors ?? []));
    if (!result.data) return { data: null, errors };
    Object.assign(data, result.data);
  }
  return { data, ...(errors.length > 0 && { errors }), ...(parts.length > 1 && { extensions: { oneMoment: false } }) };
}

async function runRead(
  caller: Caller,
  operation: Operation,
  definition: OperationDefinitionNode,
  executor: Executor,
): Promise<ExecutionResult> {
  const result = await runOnSnapshot(caller, operation, executor, { mayGuess: true, holdUpMs: HOLD_UP_MS.whole });
  return result ?? runFieldByField(caller, (await import('./root-fields.ts')).splitByRootField(operation, definition));
}

/** Runs a validated operation for a caller. Of a subscription, that gives one event. */
export async function runOperation(
  caller: Caller,
  operation: Operation,
  executor = interpret,
): Promise<ExecutionResult> {
  const definition = getOperationAST(operation.document, operation.operationName);
  const fault = definition && faultOfVariables(operation, definition);
  if (fault) return { errors: [fault] };
  const result =
    definition && definition.operation !== 'mutation'
      ? await runRead(caller, operation, definition, executor)
      : ((await runOnSnapshot(caller, operation, executor, { holdUpMs: Number.POSITIVE_INFINITY })) as ExecutionResult);
  // Every field after the one that met a limit fails too. One refusal says it all.
  const refusal = result.errors?.find((error) => error.extensions?.code === LIMIT_EXCEEDED);
  if (!refusal) return result;
  return { data: null, errors: [new GraphQLError(refusal.message, { extensions: refusal.extensions })] };
}

/** The moments at which a subscription has something to tell, until the caller's signal; or why it is refused. */
export async function openSubscription(
  caller: Caller,
  operation: Operation,
): Promise<SessionChanges | ExecutionResult> {
  const { schema, document, operationName, variables } = operation;
  const fault = faultOfVariables(operation, getOperationAST(document, operationName) as OperationDefinitionNode);
  if (fault) return { errors: [fault] };
  const args = { schema, document, operationName, variableValues: variables, contextValue: new Context(caller) };
  const validated = validateSubscriptionArgs(args);
  if (!('schema' in validated)) return { errors: validated };
  return (await createSourceEventStream(validated)) as SessionChanges | ExecutionResult;
}
