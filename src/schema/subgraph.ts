import { printSubgraphSchema } from '@apollo/subgraph';
import { MapperKind, mapSchema, pruneSchema } from '@graphql-tools/utils';
import {
  type GraphQLNamedType,
  type GraphQLObjectType,
  type GraphQLSchema,
  type GraphQLTypeResolver,
  isInterfaceType,
  isIntrospectionType,
  isSpecifiedScalarType,
} from 'graphql';
import { buildFederatedSchema } from './index.js';

export interface Subgraph {
  schema: GraphQLSchema;
  sdl: string;
}

const keepsItsName = (type: GraphQLNamedType): boolean =>
  type.name.startsWith('_') ||
  ['Query', 'PageInfo'].includes(type.name) ||
  isSpecifiedScalarType(type) ||
  isIntrospectionType(type);

const capitalized = (name: string): string => name.charAt(0).toUpperCase() + name.slice(1);

function withPrefix(schema: GraphQLSchema, prefix: string): GraphQLSchema {
  const typeName = (name: string): string => capitalized(prefix) + name;
  const fieldName = (name: string): string => prefix.charAt(0).toLowerCase() + prefix.slice(1) + capitalized(name);
  return mapSchema(schema, {
    [MapperKind.TYPE]: (type) => {
      if (keepsItsName(type)) return type;
      const config: Record<string, unknown> = { ...type.toConfig(), name: typeName(type.name), astNode: type.astNode };
      if (isInterfaceType(type)) {
        const resolveType = type.resolveType as GraphQLTypeResolver<unknown, unknown>;
        config.resolveType = (...args: Parameters<typeof resolveType>) => typeName(resolveType(...args) as string);
      }
      return new (type.constructor as new (config: unknown) => GraphQLNamedType)(config);
    },
    [MapperKind.QUERY_ROOT_FIELD]: (field, name) => (name.startsWith('_') ? field : [fieldName(name), field]),
  });
}

/** What a gateway sees: no mutations, and with `prefix` none of our names that could meet another subgraph's. */
export function buildSubgraph(prefix: string | undefined): Subgraph {
  const readOnly = pruneSchema(mapSchema(buildFederatedSchema(), { [MapperKind.MUTATION]: () => null }));
  const schema = prefix ? withPrefix(readOnly, prefix) : readOnly;
  const sdl = printSubgraphSchema(schema);
  const sdlField = (schema.getType('_Service') as GraphQLObjectType).getFields().sdl;
  if (sdlField) sdlField.resolve = () => sdl;
  return { schema, sdl };
}
