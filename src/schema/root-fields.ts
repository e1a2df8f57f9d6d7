import { collectFields } from '@graphql-tools/utils';
import { type GraphQLObjectType, getVariableValues, Kind, type OperationDefinitionNode } from 'graphql';
import type { Operation } from './execute.ts';

/** One operation for each root field of a query, in the order of its reply. */
export function splitByRootField(operation: Operation, definition: OperationDefinitionNode): Operation[] {
  const { schema, document, variables } = operation;
  const fragments = document.definitions.filter((each) => each.kind === Kind.FRAGMENT_DEFINITION);
  const { variableValues = { coerced: {}, sources: {} } } = getVariableValues(
    schema,
    definition.variableDefinitions ?? [],
    variables ?? {},
  );
  const { fields } = collectFields(
    schema,
    Object.fromEntries(fragments.map((fragment) => [fragment.name.value, fragment])),
    variableValues,
    schema.getRootType(definition.operation) as GraphQLObjectType,
    definition.selectionSet,
  );
  return Array.from(fields.values(), (selections) => {
    const part: OperationDefinitionNode = { ...definition, selectionSet: { kind: Kind.SELECTION_SET, selections } };
    return { ...operation, document: { ...document, definitions: [part, ...fragments] } };
  });
}
