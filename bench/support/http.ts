import { Agent, request } from 'node:http';
import type { DocumentTypeDecoration } from '@graphql-typed-document-node/core';

/** One thin keep-alive client for every server measured, since `fetch` alone costs a large part of a millisecond. */
export class Http {
  readonly url: string;
  readonly #headers: Record<string, string>;
  readonly #agent: Agent;

  constructor(
    url: string,
    headers: Record<string, string> = {},
    agent = new Agent({ keepAlive: true, timeout: 4000 }),
  ) {
    this.url = url;
    this.#headers = headers;
    this.#agent = agent;
  }

  /** The same client, sending these with every request. */
  with(headers: Record<string, string>): Http {
    return new Http(this.url, headers, this.#agent);
  }

  send(path: string, body?: string | Uint8Array, headers: Record<string, string> = {}): Promise<string> {
    const options = {
      agent: this.#agent,
      method: body === undefined ? 'GET' : 'POST',
      headers: { 'content-type': 'application/json', ...this.#headers, ...headers },
    };
    return new Promise((resolve, reject) => {
      request(this.url + path, options, (response) => {
        const chunks: Buffer[] = [];
        response.on('data', (chunk) => chunks.push(chunk)).on('error', reject);
        response.on('end', () => {
          const text = Buffer.concat(chunks).toString();
          if (response.statusCode === 200) resolve(text);
          else reject(new Error(`${path} answered ${response.statusCode}: ${text.slice(0, 500)}`));
        });
      })
        .on('error', reject)
        .end(body);
    });
  }

  async json<Reply>(path: string, body?: object): Promise<Reply> {
    return JSON.parse(await this.send(path, body && JSON.stringify(body)));
  }

  async query<Result, Variables>(
    document: DocumentTypeDecoration<Result, Variables>,
    variables: Variables,
  ): Promise<Result> {
    const { data, errors } = await this.json<{ data: Result; errors?: unknown }>('/graphql', {
      query: String(document),
      variables,
    });
    if (errors) throw new Error(JSON.stringify(errors));
    return data;
  }

  /** Fails unless every record is accepted. */
  async append(lines: string): Promise<void> {
    const result = JSON.parse(await this.send('/v1/ledger', lines, { 'content-type': 'application/x-ndjson' }));
    if (result.duplicates + result.rejected + result.skipped > 0)
      throw new Error(`Not all accepted: ${JSON.stringify(result)}`);
  }

  /** Resolves when no turn is pending. */
  async catchUp(): Promise<void> {
    await this.json('/v1/catch-up', {});
  }

  /** Only MLflow reads the header. */
  traces(protobuf: Uint8Array): Promise<string> {
    return this.send('/v1/traces', protobuf, {
      'content-type': 'application/x-protobuf',
      'x-mlflow-experiment-id': '0',
    });
  }
}

export const jsonLines = (records: readonly object[]): string =>
  records.map((record) => `${JSON.stringify(record)}\n`).join('');
