import type { DocumentTypeDecoration } from '@graphql-typed-document-node/core';
import { currentToken, noteRefusal } from './access.js';

export type Document<Result, Variables> = DocumentTypeDecoration<Result, Variables>;

interface Reply<Result> {
  data?: Result;
  errors?: { message: string; extensions?: { code?: string } }[];
}

/** A reply with any error is an error: part of an answer could pass for all of it. */
export async function request<Result, Variables>(
  document: Document<Result, Variables>,
  variables: Variables,
  signal: AbortSignal,
): Promise<Result> {
  const token = currentToken();
  const { data, errors }: Reply<Result> = await fetch('graphql', {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...(token && { authorization: `Bearer ${token}` }) },
    body: JSON.stringify({ query: String(document), variables }),
    signal,
  })
    .then((response) => response.json())
    .catch(() => ({ errors: [{ message: 'The server does not answer.' }] }));
  signal.throwIfAborted();
  const [error] = errors ?? [];
  if (error?.extensions?.code === 'UNAUTHENTICATED') noteRefusal('The server does not know that token.');
  if (error?.extensions?.code === 'FORBIDDEN' && token) noteRefusal(error.message);
  if (error || !data) throw new Error(error?.message ?? 'The server sent no data.');
  return data;
}

export const graphiqlLink = <Result, Variables>(document: Document<Result, Variables>, variables: Variables): string =>
  `graphql?${new URLSearchParams({ query: String(document).trim(), variables: JSON.stringify(variables) })}`;
