import type { DocumentTypeDecoration } from '@graphql-typed-document-node/core';
import { currentProject } from '../route.js';
import { currentToken, noteRefusal } from './access.js';

export type Document<Result, Variables> = DocumentTypeDecoration<Result, Variables>;

/** On whose behalf a request is made. */
export type Caller = { token: string | null; project?: string };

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
  { token, project }: Caller,
  document: Document<Result, Variables>,
  variables: Variables,
  signal: AbortSignal,
): Promise<Result> {
  const { data, errors }: Reply<Result> = await fetch('graphql', {
    method: 'POST',
    headers: {
      'content-type': 'application/json',
      ...(token && { authorization: `Bearer ${token}` }),
      ...(project && { 'x-turnledger-project': encodeURIComponent(project) }),
    },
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
  // Of a signed token the server says what is wrong, such as that it has expired.
  if (code === 'UNAUTHENTICATED' && token === currentToken())
    noteRefusal(token?.split('.').length === 3 ? error.message : 'The server does not know that token.');
  throw code === 'UNAVAILABLE' ? new Outage('The database is away or too busy.') : new Error(error.message);
}

export function graphiqlLink<Result, Variables>(document: Document<Result, Variables>, variables: Variables): string {
  const project = currentProject();
  const query = String(document)
    .replace(/^ *(?=fragment )/gm, '\n')
    .trim();
  const params = { query, variables: JSON.stringify(variables), ...(project && { project }) };
  return `graphql?${new URLSearchParams(params)}`;
}
