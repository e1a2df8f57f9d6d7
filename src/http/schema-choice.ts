import { type DocumentNode, type GraphQLSchema, TypeInfo, visit, visitWithTypeInfo } from 'graphql';
import { buildSchema } from '../schema/index.ts';
import { buildSubgraph } from '../schema/subgraph.ts';
import { withReplyLimit } from './reply-limit.ts';

export interface Schemas {
  api: GraphQLSchema;
  schemaFor(document: DocumentNode): GraphQLSchema;
}

/**
 * One endpoint serves people and gateways. A query that asks for a root field which only the subgraph has
 * (`_service`, `_entities` or a prefixed one) is a gateway's, so a prefix leaves every other client as it was.
 */
export function createSchemas(subgraphPrefix: string | undefined): Schemas {
  const api = withReplyLimit(buildSchema());
  const root = api.getQueryType();
  const chosen = new WeakMap<DocumentNode, GraphQLSchema>();
  let subgraph: GraphQLSchema | undefined;

  function choose(document: DocumentNode): GraphQLSchema {
    const typeInfo = new TypeInfo(api);
    const unknownRootFields: string[] = [];
    const noteUnknown = ({ name }: { name: { value: string } }): void => {
      if (typeInfo.getParentType() === root && !typeInfo.getFieldDef()) unknownRootFields.push(name.value);
    };
    visit(document, visitWithTypeInfo(typeInfo, { Field: noteUnknown }));
    if (unknownRootFields.length === 0) return api;
    subgraph ??= withReplyLimit(buildSubgraph(subgraphPrefix).schema);
    const subgraphFields = subgraph.getQueryType()?.getFields() ?? {};
    return unknownRootFields.some((name) => name in subgraphFields) ? subgraph : api;
  }

  return {
    api,
    schemaFor(document) {
      const schema = chosen.get(document) ?? choose(document);
      chosen.set(document, schema);
      return schema;
    },
  };
}
