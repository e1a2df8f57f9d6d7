import {
  type DocumentNode,
  type FragmentDefinitionNode,
  GraphQLError,
  Kind,
  Lexer,
  parse,
  type SelectionSetNode,
  Source,
  TokenKind,
} from 'graphql';
import { limitExceeded } from '../resolvers/errors.ts';

export const QUERY_LIMITS = { characters: 1_000_000, tokens: 20_000, depth: 20, aliases: 200, fields: 2000 } as const;

function exceeded(limit: keyof typeof QUERY_LIMITS): GraphQLError {
  const max = QUERY_LIMITS[limit].toLocaleString('en');
  const error = limitExceeded(
    limit,
    limit === 'depth'
      ? `The query is past the depth limit of ${max}.`
      : `The query has more than the limit of ${max} ${limit}.`,
  );
  error.extensions.http = { status: 400, spec: true };
  return error;
}

/** Counts with fragments expanded, and stops at the first limit, so that the count itself stays quick. */
function countFields(document: DocumentNode): number {
  const fragments = new Map<string, FragmentDefinitionNode>();
  for (const definition of document.definitions) {
    if (definition.kind === Kind.FRAGMENT_DEFINITION) fragments.set(definition.name.value, definition);
  }
  const unvisited = new Set(document.definitions);
  const expanding = new Set<FragmentDefinitionNode>();
  let [fields, aliases] = [0, 0];

  const walk = (selectionSet: SelectionSetNode | undefined, depth: number): void => {
    if (selectionSet && depth > QUERY_LIMITS.depth) throw exceeded('depth');
    for (const selection of selectionSet?.selections ?? []) {
      if (++fields > QUERY_LIMITS.fields) throw exceeded('fields');
      if (selection.kind === Kind.FIELD && selection.alias && ++aliases > QUERY_LIMITS.aliases)
        throw exceeded('aliases');
      if (selection.kind !== Kind.FRAGMENT_SPREAD) {
        walk(selection.selectionSet, depth + Number(selection.kind === Kind.FIELD));
        continue;
      }
      // Validation reports unknown fragments and cycles.
      const fragment = fragments.get(selection.name.value);
      if (!fragment || expanding.has(fragment)) continue;
      unvisited.delete(fragment);
      expanding.add(fragment);
      walk(fragment.selectionSet, depth);
      expanding.delete(fragment);
    }
  };

  for (const kind of [Kind.OPERATION_DEFINITION, Kind.FRAGMENT_DEFINITION]) {
    for (const definition of unvisited) {
      if (definition.kind === kind && 'selectionSet' in definition) walk(definition.selectionSet, 1);
    }
  }
  return fields;
}

function hasTooManyTokens(query: string): boolean {
  const lexer = new Lexer(new Source(query));
  for (let count = 0; count <= QUERY_LIMITS.tokens; count++) if (lexer.advance().kind === TokenKind.EOF) return false;
  return true;
}

/** Parses a query, and refuses one past a limit before validation, whose cost grows with the square of its fields. */
export function parseWithinLimits(query: string): { document: DocumentNode; fields: number } {
  // Comments take memory too, and are not counted as tokens.
  if (query.length > QUERY_LIMITS.characters) throw exceeded('characters');
  try {
    const document = parse(query, { maxTokens: QUERY_LIMITS.tokens });
    return { document, fields: countFields(document) };
  } catch (error) {
    if (error instanceof RangeError) throw exceeded('depth');
    if (error instanceof GraphQLError && hasTooManyTokens(query)) throw exceeded('tokens');
    throw error;
  }
}
