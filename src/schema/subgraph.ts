import { printSubgraphSchema } from '@apollo/subgraph';
import { MapperKind, mapSchema, pruneSchema } from '@graphql-tools/utils';
import type { GraphQLObjectType, GraphQLSchema, GraphQLUnionType } from 'graphql';
import { isObject } from '../model/fields.js';
import type { Context } from '../resolvers/context.js';
import { badArgument } from '../resolvers/errors.js';
import { buildFederatedSchema } from './index.js';
import { type Subgraph, withPrefix } from './subgraph-prefix.js';

const KEY_FIELDS = ['id', 'taskId', 'attributeName'];

/** `_Any` lets every value through, and the library would take a wrong one for a fault of ours. */
function checkRepresentations(schema: GraphQLSchema): void {
  const names = (schema.getType('_Entity') as GraphQLUnionType).getTypes().map((type) => type.name);
  const field = schema.getQueryType()?.getFields()._entities;
  const resolve = field?.resolve;
  if (!field || !resolve) throw new Error('The subgraph has no _entities field.');

  const check = (representation: unknown, index: number): void => {
    const place = `representations.${index}`;
    if (!isObject(representation) || !names.includes(representation.__typename as string)) {
      throw badArgument(place, `must be an object whose __typename is one of ${names.join(', ')}`);
    }
    const keys = KEY_FIELDS.filter((key) => representation[key] !== undefined);
    const isTaskKey = (representation.__typename as string).endsWith('TaskTransaction') && keys.length > 1;
    if (!(keys.includes('id') || isTaskKey) || keys.some((key) => typeof representation[key] !== 'string')) {
      throw badArgument(place, 'must have the fields of a key, as strings');
    }
  };
  field.resolve = (source, args, context: Context, info) => {
    context.nodes.spendOn(args.representations as unknown[]).forEach(check);
    return resolve(source, args, context, info);
  };
}

/** What a gateway sees: only queries, and with `prefix` none of our names that could meet another subgraph's. */
export function buildSubgraph(prefix: string | undefined): Subgraph {
  const readOnly = pruneSchema(
    mapSchema(buildFederatedSchema(), { [MapperKind.MUTATION]: () => null, [MapperKind.SUBSCRIPTION]: () => null }),
  );
  const plain = { schema: readOnly, sdl: printSubgraphSchema(readOnly) };
  const { schema, sdl } = prefix ? withPrefix(plain, prefix) : plain;
  checkRepresentations(schema);
  const sdlField = (schema.getType('_Service') as GraphQLObjectType).getFields().sdl;
  if (sdlField) sdlField.resolve = () => sdl;
  return { schema, sdl };
}
