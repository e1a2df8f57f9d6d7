import { MapperKind, mapSchema } from '@graphql-tools/utils';
import {
  type ASTNode,
  type GraphQLNamedType,
  type GraphQLSchema,
  type GraphQLTypeResolver,
  isInterfaceType,
  isSpecifiedScalarType,
  isTypeDefinitionNode,
  Kind,
  type NameNode,
  parse,
  print,
  visit,
} from 'graphql';

export interface Subgraph {
  schema: GraphQLSchema;
  sdl: string;
}

const keepsItsName = (type: GraphQLNamedType): boolean =>
  type.name.startsWith('_') || ['Query', 'PageInfo'].includes(type.name) || isSpecifiedScalarType(type);

const capitalized = (name: string): string => name.charAt(0).toUpperCase() + name.slice(1);

/** Renames every type and root field that could meet another subgraph's. */
export function withPrefix({ schema, sdl }: Subgraph, prefix: string): Subgraph {
  const typeName = (name: string): string => {
    const type = schema.getType(name);
    return !type || keepsItsName(type) ? name : capitalized(prefix) + name;
  };
  const fieldName = (name: string): string =>
    name.startsWith('_') ? name : prefix.charAt(0).toLowerCase() + prefix.slice(1) + capitalized(name);

  const renamedSchema = mapSchema(schema, {
    [MapperKind.TYPE]: (type) => {
      if (keepsItsName(type)) return type;
      const config: Record<string, unknown> = { ...type.toConfig(), name: typeName(type.name) };
      if (isInterfaceType(type)) {
        const resolveType = type.resolveType as GraphQLTypeResolver<unknown, unknown>;
        config.resolveType = (...args: Parameters<typeof resolveType>) => typeName(resolveType(...args) as string);
      }
      return new (type.constructor as new (config: unknown) => GraphQLNamedType)(config);
    },
    [MapperKind.QUERY_ROOT_FIELD]: (field, name) => [fieldName(name), field],
  });

  // Apollo prints a schema from the syntax trees that its types carry, and those keep the old names.
  const renamed = <Node extends { name: NameNode }>(node: Node, rename: (name: string) => string): Node => ({
    ...node,
    name: { ...node.name, value: rename(node.name.value) },
  });
  const leave = (node: ASTNode): ASTNode | undefined => {
    if (node.kind === Kind.OBJECT_TYPE_DEFINITION && node.name.value === 'Query') {
      return { ...node, fields: node.fields?.map((field) => renamed(field, fieldName)) };
    }
    return node.kind === Kind.NAMED_TYPE || isTypeDefinitionNode(node) ? renamed(node, typeName) : undefined;
  };
  return { schema: renamedSchema, sdl: print(visit(parse(sdl), { leave })) };
}
