import type { DocumentTypeDecoration } from '@graphql-typed-document-node/core';
import { currentProject } from '../route.ts';
import { currentToken, noteRefusal } from './access.ts';

export type Document<Result, Variables> = DocumentTypeDecoration<Result, Variables>;

/** On whose behalf a request is made. */
export type Caller = { token: string | null; project?: string };

interface Reply<Result> {
  data?: Result;
  errors?: { message: string; extensions?: { code?: string } }[];
}

/** The server is away, hung or busy. Any other error is its answer to this very request. */
export class Outage extends Error {}

// The page says much sooner that it is waiting.
const TIMEOUT_MS = { least: 30_000, most: 300_000 };

/** Twice the time that a slow request took or was given, so that a very large report comes in the end. */
const longerTimeouts = new Map<string, number>();

async function withinTime<Value>(key: string, work: (timeout: AbortSignal) => Promise<Value>): Promise<Value> {
  const askedAt = Date.now();
  try {
    return await work(AbortSignal.timeout(longerTimeouts.get(key) ?? TIMEOUT_MS.least));
  } finally {
    const nextMs = Math.min(2 * (Date.now() - askedAt), TIMEOUT_MS.most);
    if (nextMs > TIMEOUT_MS.least) longerTimeouts.set(key, nextMs);
    else longerTimeouts.delete(key);
  }
}

/** A reply with any error is an error: part of an answer could pass for all of it. */
export async function request<Result, Variables>(
  { token, project }: Caller,
  document: Document<Result, Variables>,
  variables: Variables,
  signal: AbortSignal,
): Promise<Result> {
  const body = JSON.stringify({ query: String(document), variables });
  const headers = {
    'content-type': 'application/json',
    ...(token && { authorization: `Bearer ${token}` }),
    ...(project && { 'x-turnledger-project': encodeURIComponent(project) }),
  };
  const { data, errors }: Reply<Result> = await withinTime(body, async (timeout) =>
    (await fetch('graphql', { method: 'POST', headers, body, signal: AbortSignal.any([signal, timeout]) })).json(),
  ).catch(() => ({}));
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
