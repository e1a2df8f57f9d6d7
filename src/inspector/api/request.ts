import type { DocumentTypeDecoration } from '@graphql-typed-document-node/core';
import { noteRefusal } from './access.js';

export type Document<Result, Variables> = DocumentTypeDecoration<Result, Variables>;

/** On whose behalf a request is made. */
export type Caller = { token: string | null };

interface Reply<Result> {
  data?: Result;
  errors?: { message: string; extensions?: { code?: string } }[];
}

/** The server is away, hung or busy. Any other error is its answer to this very request. */
export class Outage extends Error {}

// Long enough for a large report. The page says much sooner that it is waiting.
const TIMEOUT_MS = 30_000;

/** A reply with any error is an error: part of an answer could pass for all of it. */
export async function request<Result, Variables>(
  { token }: Caller,
  document: Document<Result, Variables>,
  variables: Variables,
  signal: AbortSignal,
): Promise<Result> {
  const { data, errors }: Reply<Result> = await fetch('graphql', {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...(token && { authorization: `Bearer ${token}` }) },
    body: JSON.stringify({ query: String(document), variables }),
    signal: AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]),
  })
    .then((response) => response.json())
    .catch(() => ({}));
  signal.throwIfAborted();
  const [error] = errors ?? [];
  if (!error && data) return data;
  if (!error) throw new Outage('The server does not answer.');
  const code = error.extensions?.code;
  if (code === 'UNAUTHENTICATED') noteRefusal('The server does not know that token.');
  if (code === 'FORBIDDEN' && token) noteRefusal(error.message);
  throw code === 'UNAVAILABLE' ? new Outage('The database is away or too busy.') : new Error(error.message);
}

export const graphiqlLink = <Result, Variables>(document: Document<Result, Variables>, variables: Variables): string =>
  `graphql?${new URLSearchParams({ query: String(document).trim(), variables: JSON.stringify(variables) })}`;
