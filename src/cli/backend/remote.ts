import { LIMITS } from '../../model/limits.ts';
import type { IngestPolicy } from '../../model/policy.ts';
import type { Imported } from '../../store/imported-files.ts';
import type { AppendResult } from '../../write/intake.ts';
import type { Backend } from './backend.ts';
import { addCounts } from './counts.ts';
import { type Body, type ErrorReply, notOurServer, readJson, refusal, request, type Server } from './http.ts';

const NDJSON = 'application/x-ndjson';
// A UTF-16 unit takes at most three bytes.
const MAX_BODY_LENGTH = LIMITS.bodyBytes / 4;

const asJson = (value: object): Body => ({ type: 'application/json', text: JSON.stringify(value) });

/** The reply, which must have `key`. */
async function requestJson<Reply extends object>(
  server: Server,
  path: string,
  key: keyof Reply,
  body?: Body,
): Promise<Reply> {
  const reply = await readJson<Reply & ErrorReply>(server, await request(server, path, body));
  const error = reply?.errors?.[0];
  if (error) throw refusal(server, error.message, error.extensions?.code);
  if (!reply || reply[key] === undefined) throw notOurServer(server);
  return reply;
}

async function postLines(server: Server, lines: readonly string[]): Promise<AppendResult> {
  if (lines.length === 1 || lines.reduce((length, line) => length + line.length, 0) <= MAX_BODY_LENGTH) {
    return requestJson<AppendResult>(server, '/v1/ledger', 'rejections', { type: NDJSON, text: lines.join('\n') });
  }
  const half = Math.ceil(lines.length / 2);
  const result = await postLines(server, lines.slice(0, half));
  const rest = await postLines(server, lines.slice(half));
  addCounts(result, rest);
  result.rejections.push(...rest.rejections.map((rejection) => ({ ...rejection, line: rejection.line + half })));
  return result;
}

export const remoteBackend = (server: Server): Backend => ({
  async query(document, variables) {
    const body = asJson({ query: String(document), variables });
    return (await requestJson<{ data: unknown }>(server, '/graphql', 'data', body)).data as never;
  },
  policy: () => requestJson<IngestPolicy>(server, '/v1/policy', 'attributeKeys'),
  append: async (entries) => postLines(server, entries.map((await import('../../model/codec.ts')).encodeEntry)),
  catchUp: () =>
    requestJson<{ status: string; hiddenSpans?: number }>(server, '/v1/catch-up', 'status', { type: NDJSON, text: '' }),
  findImported: (asked) => requestJson<Imported>(server, '/v1/imported-files/find', 'states', asJson(asked)),
  async rememberImported(files) {
    await requestJson<{ status: string }>(server, '/v1/imported-files', 'status', asJson({ files }));
  },
  async exportTo(write) {
    const response = await request(server, '/v1/export');
    if (!response.headers['content-type']?.startsWith(NDJSON)) {
      response.destroy();
      throw notOurServer(server);
    }
    for await (const text of response.setEncoding('utf8')) await write(text);
  },
  close: async () => {},
});
