import { defaultFieldResolver, type GraphQLFieldResolver, type GraphQLObjectType, type GraphQLSchema } from 'graphql';
import type { Context } from '../resolvers/context.ts';
import { forbidden } from '../resolvers/errors.ts';
import type { Scope } from '../resolvers/grant.ts';

type Resolver = GraphQLFieldResolver<unknown, Context>;

const needing =
  (scope: Scope, resolve: Resolver = defaultFieldResolver): Resolver =>
  (source, args, context, info) => {
    if (context.grant.scopes.has(scope)) return resolve(source, args, context, info);
    throw forbidden(`${info.fieldName} needs a token with ${scope} access.`);
  };

function guard(root: GraphQLObjectType | null | undefined, defaultScope: Scope): void {
  for (const field of Object.values(root?.getFields() ?? {})) {
    const scope = (field.extensions.scope as Scope | 'any' | undefined) ?? defaultScope;
    if (scope === 'any') continue;
    field.resolve = needing(scope, field.resolve);
    field.subscribe &&= needing(scope, field.subscribe);
  }
}

/** Guards every root field, federation's too. A mutation is for admins unless its `scope` extension says otherwise. */
export function withAccessChecks(schema: GraphQLSchema): GraphQLSchema {
  guard(schema.getQueryType(), 'read');
  guard(schema.getSubscriptionType(), 'read');
  guard(schema.getMutationType(), 'admin');
  return schema;
}
