import { GraphQLError } from 'graphql';

export function badArgument(argument: string, cause: string): GraphQLError {
  return new GraphQLError(`${argument}: ${cause}`, { extensions: { code: 'BAD_USER_INPUT', argument } });
}

export const forbidden = (message: string): GraphQLError =>
  new GraphQLError(message, { extensions: { code: 'FORBIDDEN' } });

export const LIMIT_EXCEEDED = 'LIMIT_EXCEEDED';

export function limitExceeded(limit: string, message: string): GraphQLError {
  return new GraphQLError(message, { extensions: { code: LIMIT_EXCEEDED, limit } });
}
