import { defaultFieldResolver, GraphQLError, type GraphQLObjectType, type GraphQLSchema } from 'graphql';
import type { Context, Scope } from '../resolvers/context.js';

function guard(root: GraphQLObjectType | null | undefined, defaultScope: Scope): void {
  for (const field of Object.values(root?.getFields() ?? {})) {
    const scope = (field.extensions.scope as Scope | undefined) ?? defaultScope;
    const { resolve = defaultFieldResolver } = field;
    field.resolve = (source, args, context: Context, info) => {
      if (context.scopes.has(scope)) return resolve(source, args, context, info);
      throw new GraphQLError(`${info.fieldName} needs a token with ${scope} access.`, {
        extensions: { code: 'FORBIDDEN' },
      });
    };
  }
}

/** Guards every root field, federation's too. A mutation is for admins unless its `scope` extension says otherwise. */
export function withAccessChecks(schema: GraphQLSchema): GraphQLSchema {
  guard(schema.getQueryType(), 'read');
  guard(schema.getMutationType(), 'admin');
  return schema;
}
