import { type ExecutionResult, GraphQLError } from 'graphql';
import type { Refusal } from './refusal.ts';

const MAX_ERRORS = 100;

const causeOf = (error: unknown): unknown =>
  error instanceof GraphQLError && error.originalError ? causeOf(error.originalError) : error;

/** Throws a fault that is not the client's. The whole request fails, since its transaction has. */
export function withoutFaults(result: ExecutionResult): ExecutionResult {
  if (!result.errors) return result;
  const fault = result.errors.map(causeOf).find((cause) => !(cause instanceof GraphQLError));
  if (fault) throw fault;
  return { ...result, errors: result.errors.slice(0, MAX_ERRORS) };
}

export const refusedResult = ({ status, code, message, headers }: Refusal, requestId: string): ExecutionResult => ({
  errors: [new GraphQLError(message, { extensions: { code, requestId, http: { status, headers } } })],
});
