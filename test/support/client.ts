import type { DocumentTypeDecoration } from '@graphql-typed-document-node/core';

export const jsonLines = (records) => records.map((record) => JSON.stringify(record)).join('\n');
export const traceExport = (spans, rest = {}) => ({ resourceSpans: [{ ...rest, scopeSpans: [{ spans }] }] });

async function okJson(pending) {
  const response = await pending;
  if (!response.ok) throw new Error(`HTTP ${response.status}: ${await response.text()}`);
  return response.json();
}

/** A client of a running server, over HTTP. */
export function clientFor(url: string, token?: string, project?: string) {
  const authorization = {
    ...(token && { authorization: `Bearer ${token}` }),
    ...(project && { 'x-turnledger-project': project }),
  };
  const get = (path, headers = {}) => fetch(url + path, { headers: { ...authorization, ...headers } });
  const post = (path, type, body, headers = {}) =>
    fetch(url + path, { method: 'POST', body, headers: { 'content-type': type, ...authorization, ...headers } });
  /** The whole reply, errors included. */
  const reply = async (document, variables?) =>
    (await post('/graphql', 'application/json', JSON.stringify({ query: String(document), variables }))).json();

  return {
    url,
    get,
    post,
    reply,
    async query<Result, Variables>(
      document: DocumentTypeDecoration<Result, Variables> | string,
      variables?: Variables,
    ): Promise<Result> {
      const { data, errors } = await reply(document, variables);
      if (errors) throw new Error(JSON.stringify(errors));
      return data;
    },
    /** Resolves when no turn is pending, as after the background job. */
    catchUp: () => okJson(post('/v1/catch-up', 'application/json', '')),
    /** Takes records, or a body as it is. */
    append: (records, headers = {}) =>
      okJson(
        post('/v1/ledger', 'application/x-ndjson', Array.isArray(records) ? jsonLines(records) : records, headers),
      ),
    /** Takes spans, or a whole export request. */
    traces: (spans, headers = {}) =>
      okJson(
        post(
          '/v1/traces',
          'application/json',
          JSON.stringify(Array.isArray(spans) ? traceExport(spans) : spans),
          headers,
        ),
      ),
  };
}

export type Client = ReturnType<typeof clientFor>;
