import {
  GraphQLError,
  type GraphQLInputType,
  isNonNullType,
  type OperationDefinitionNode,
  typeFromAST,
  validateInputValue,
} from 'graphql';
import { badArgument } from '../resolvers/errors.ts';
import type { Operation } from './execute.ts';

function checkVariables({ schema, variables }: Operation, definition: OperationDefinitionNode): void {
  for (const { variable, type: typeNode, defaultValue } of definition.variableDefinitions ?? []) {
    const name = variable.name.value;
    const type = typeFromAST(schema, typeNode) as GraphQLInputType;
    const value = variables && Object.hasOwn(variables, name) ? variables[name] : undefined;
    if (value === undefined) {
      if (isNonNullType(type) && !defaultValue) throw badArgument(`$${name}`, `is required, as ${type}`);
      continue;
    }
    validateInputValue(value, type, ({ message }, path) => {
      const invalid = path.reduce((part: unknown, key) => (part as Record<PropertyKey, unknown>)[key], value);
      const quotesValue = typeof invalid === 'object' || String(invalid).length > 100;
      const cause = quotesValue ? message.replace(/ Found: .*/s, '').replace(/(, found)?: .*/s, '.') : message;
      throw badArgument([`$${name}`, ...path].join('.'), cause);
    });
  }
}

/** The library's own errors for these have no code and quote the value, which may be a record with its payload. */
export function faultOfVariables(operation: Operation, definition: OperationDefinitionNode): GraphQLError | undefined {
  try {
    checkVariables(operation, definition);
    return undefined;
  } catch (error) {
    if (error instanceof GraphQLError) return error;
    throw error;
  }
}
