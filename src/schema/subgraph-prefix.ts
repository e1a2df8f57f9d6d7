import { MapperKind, mapSchema } from '@graphql-tools/utils';
import {
  type GraphQLNamedType,
  type GraphQLSchema,
  type GraphQLTypeResolver,
  isInterfaceType,
  isSpecifiedScalarType,
} from 'graphql';

const keepsItsName = (type: GraphQLNamedType): boolean =>
  ['Query', 'PageInfo'].includes(type.name) || isSpecifiedScalarType(type);

const capitalized = (name: string): string => name.charAt(0).toUpperCase() + name.slice(1);

export const prefixedTypeName = (prefix: string, name: string): string => capitalized(prefix) + name;

/** Renames every type and root field that could meet another subgraph's. */
export function withPrefix(schema: GraphQLSchema, prefix: string): GraphQLSchema {
  const typeName = (name: string): string => prefixedTypeName(prefix, name);
  const fieldName = (name: string): string => prefix.charAt(0).toLowerCase() + prefix.slice(1) + capitalized(name);

  return mapSchema(schema, {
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
}
