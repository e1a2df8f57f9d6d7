import { GraphQLError, parse } from 'graphql';
import { apiError } from '../../app/errors.ts';
import type { Opened } from '../../app/open-projects.ts';
import { OWNER } from '../../http/tokens.ts';
import { runOperation } from '../../schema/execute.ts';
import { buildSchema } from '../../schema/index.ts';
import type { Query } from './backend.ts';

const schema = buildSchema();
// The row limit keeps a server's clients from starving each other. This process has no other.
const MAX_ROWS = 1e9;

export const queryProject =
  (opened: Opened): Query =>
  async (document, variables) => {
    const { data, errors: [error] = [] } = await runOperation(
      { ...opened, grant: OWNER, maxRows: MAX_ROWS },
      { schema, document: parse(String(document)), variables: variables as Record<string, unknown> },
    );
    if (!error) return data as never;
    const { originalError, message, extensions } = error;
    throw originalError && !(originalError instanceof GraphQLError)
      ? originalError
      : apiError(message, extensions.code);
  };
