import {
  GraphQLIncludeDirective,
  type GraphQLResolveInfo,
  GraphQLSkipDirective,
  getDirectiveValues,
  Kind,
  type SelectionNode,
} from 'graphql';

/** The names of all the fields that the query selects at or below this one. */
export function selectedFieldNames(info: GraphQLResolveInfo): Set<string> {
  const names = new Set<string>();
  const nodes = new Set<SelectionNode>(info.fieldNodes);
  for (const node of nodes) {
    const isLeftOut =
      getDirectiveValues(GraphQLSkipDirective, node, info.variableValues)?.if === true ||
      getDirectiveValues(GraphQLIncludeDirective, node, info.variableValues)?.if === false;
    if (isLeftOut) continue;
    if (node.kind === Kind.FIELD) names.add(node.name.value);
    const holder = node.kind === Kind.FRAGMENT_SPREAD ? info.fragments[node.name.value] : node;
    for (const selection of holder?.selectionSet?.selections ?? []) nodes.add(selection);
  }
  return names;
}
