import {
  GraphQLIncludeDirective,
  type GraphQLResolveInfo,
  GraphQLSkipDirective,
  getDirectiveValues,
  getVariableValues,
  Kind,
  type SelectionNode,
} from 'graphql';
import type { Context } from '../resolvers/context.ts';

/** The names of all the fields that the query selects at or below this one. */
export function selectedFieldNames(context: Context, info: GraphQLResolveInfo): Set<string> {
  // Not `info.variableValues`, which has another shape in a compiled query.
  const { variableValues } = getVariableValues(
    info.schema,
    info.operation.variableDefinitions ?? [],
    context.variables,
  );
  const names = new Set<string>();
  const nodes = new Set<SelectionNode>(info.fieldNodes);
  for (const node of nodes) {
    const isLeftOut =
      getDirectiveValues(GraphQLSkipDirective, node, variableValues)?.if === true ||
      getDirectiveValues(GraphQLIncludeDirective, node, variableValues)?.if === false;
    if (isLeftOut) continue;
    if (node.kind === Kind.FIELD) names.add(node.name.value);
    const holder = node.kind === Kind.FRAGMENT_SPREAD ? info.fragments[node.name.value] : node;
    for (const selection of holder?.selectionSet?.selections ?? []) nodes.add(selection);
  }
  return names;
}
