import { type Loaded, useQuery } from '../api/use-query.ts';
import { type AttributeInput, TypedDocumentString } from '../documents.generated.ts';

/** A request may have 200 aliases. */
export const MOST_NAMES = 200;
const VALUES_PER_NAME = 10;

/** The API searches one attribute at a time, so this asks it about each of them in one request. */
export function useAttributeMatches(names: string[] | undefined, prefix: string): Loaded<AttributeInput[]> {
  const searched = names?.slice(0, MOST_NAMES) ?? [];
  const declarations = searched.map((_, at) => `$n${at}: String!`);
  const fields = searched.map(
    (_, at) => `n${at}: attributeValues(name: $n${at}, prefix: $prefix, first: ${VALUES_PER_NAME})`,
  );
  const document = new TypedDocumentString<Record<string, string[]>, Record<string, string>>(
    `query FindAttributes($prefix: String!, ${declarations.join(', ')}) { ${fields.join(' ')} }`,
  );
  const variables = { prefix, ...Object.fromEntries(searched.map((name, at) => [`n${at}`, name])) };
  const loaded = useQuery(document, variables, { paused: searched.length === 0 });
  const values = names?.length === 0 ? {} : loaded.data;
  return {
    ...loaded,
    data: values && searched.flatMap((name, at) => values[`n${at}`]?.map((value) => ({ name, value })) ?? []),
  };
}
