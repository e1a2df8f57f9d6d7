// Our schema as an Apollo Federation subgraph.
import { MapperKind, mapSchema, pruneSchema } from '@graphql-tools/utils';
import { extendSchema, type GraphQLField, type GraphQLSchema, parse, printSchema } from 'graphql';
import type { Context } from '../resolvers/context.ts';
import { withAccessChecks } from './access.ts';
import { ENTITY_KEYS, type EntityKey, loadEntities } from './entities.ts';
import { buildUnguardedSchema } from './index.ts';
import { prefixedTypeName, withPrefix } from './subgraph-prefix.ts';

export interface Subgraph {
  schema: GraphQLSchema;
  sdl: string;
}

type KeysByType = ReadonlyMap<string, readonly EntityKey[]>;

const LINK = 'extend schema @link(url: "https://specs.apollo.dev/federation/v2.3", import: ["@key", "@shareable"])';

function sdlOf(schema: GraphQLSchema, keysByType: KeysByType): string {
  const directivesOf = (type: string): string =>
    type === 'PageInfo'
      ? ' @shareable'
      : (keysByType.get(type) ?? []).map(({ fields }) => ` @key(fields: "${fields.join(' ')}")`).join('');
  return `${LINK}\n\n${printSchema(schema).replace(/^type (\w+).*(?= \{$)/gm, (head, type) => head + directivesOf(type))}`;
}

const gatewaysFields = (entityTypes: Iterable<string>): string => `
  scalar _Any
  union _Entity = ${[...entityTypes].join(' | ')}
  type _Service { sdl: String! }
  extend type Query {
    _entities(representations: [_Any!]!): [_Entity]!
    _service: _Service!
  }`;

/** What a gateway sees: only queries, and with `prefix` none of our names that could meet another subgraph's. */
export function buildSubgraph(prefix = ''): Subgraph {
  const readOnly = pruneSchema(
    mapSchema(buildUnguardedSchema(), { [MapperKind.MUTATION]: () => null, [MapperKind.SUBSCRIPTION]: () => null }),
  );
  const own = prefix ? withPrefix(readOnly, prefix) : readOnly;
  const keysByType = new Map(Object.entries(ENTITY_KEYS).map(([type, keys]) => [prefixedTypeName(prefix, type), keys]));
  const sdl = sdlOf(own, keysByType);

  const schema = extendSchema(own, parse(gatewaysFields(keysByType.keys())));
  const fields = schema.getQueryType()?.getFields() as Record<'_service' | '_entities', GraphQLField<unknown, Context>>;
  fields._service.resolve = () => ({ sdl });
  fields._entities.resolve = (_root, { representations }, context) =>
    loadEntities(context, keysByType, representations);
  return { schema: withAccessChecks(schema), sdl };
}
