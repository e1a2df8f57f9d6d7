import {
  coerceInputValue,
  type DocumentNode,
  type ExecutionResult,
  execute,
  GraphQLError,
  type GraphQLInputType,
  type GraphQLSchema,
  getOperationAST,
  isNonNullType,
  type OperationDefinitionNode,
  typeFromAST,
} from 'graphql';
import { Context, type Scope } from '../resolvers/context.js';
import { badArgument, LIMIT_EXCEEDED } from '../resolvers/errors.js';
import type { Project } from '../write/project.js';

export interface Operation {
  schema: GraphQLSchema;
  document: DocumentNode;
  operationName?: string | null | undefined;
  variables?: Record<string, unknown> | null | undefined;
}

export interface Caller {
  project: Project;
  scopes: ReadonlySet<Scope>;
  maxRows: number;
}

export type Executor = (operation: Operation, context: Context) => ExecutionResult | Promise<ExecutionResult>;

export const interpret: Executor = ({ variables, ...operation }, contextValue) =>
  execute({ ...operation, variableValues: variables, contextValue });

/** The library's own errors for these have no code and quote the value, which may be a record with its payload. */
function checkVariables({ schema, variables }: Operation, definition: OperationDefinitionNode): void {
  for (const { variable, type: typeNode, defaultValue } of definition.variableDefinitions ?? []) {
    const name = variable.name.value;
    const type = typeFromAST(schema, typeNode) as GraphQLInputType;
    const value = variables && Object.hasOwn(variables, name) ? variables[name] : undefined;
    if (value === undefined) {
      if (isNonNullType(type) && !defaultValue) throw badArgument(`$${name}`, `is required, as ${type}`);
      continue;
    }
    coerceInputValue(value, type, (path, invalid, error) => {
      const quotesValue = typeof invalid === 'object' || String(invalid).length > 100;
      const cause = quotesValue ? error.message.replace(/(: | value ).*/s, '.') : error.message;
      throw badArgument([`$${name}`, ...path].join('.'), cause);
    });
  }
}

/** Runs a validated operation for a caller, on one snapshot of the store. */
export async function runOperation(
  caller: Caller,
  operation: Operation,
  executor = interpret,
): Promise<ExecutionResult> {
  const definition = getOperationAST(operation.document, operation.operationName);
  try {
    if (definition) checkVariables(operation, definition);
  } catch (error) {
    if (error instanceof GraphQLError) return { errors: [error] };
    throw error;
  }
  const run = async (mayGuess: boolean): Promise<ExecutionResult> => {
    const context = new Context(caller.project, caller.scopes, caller.maxRows, mayGuess);
    try {
      const answer = await executor(operation, context);
      if (!(await context.guessedWrong())) return answer;
    } finally {
      // The reply goes out before the transaction ends.
      setImmediate(() => context.close());
    }
    return run(false);
  };
  const result = await run(definition?.operation === 'query');
  // Every field after the one that met a limit fails too. One refusal says it all.
  const refusal = result.errors?.find((error) => error.extensions?.code === LIMIT_EXCEEDED);
  if (!refusal) return result;
  return { data: null, errors: [new GraphQLError(refusal.message, { extensions: refusal.extensions })] };
}
