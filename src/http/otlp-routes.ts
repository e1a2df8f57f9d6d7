import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Attributes } from '../model/attributes.ts';
import type { JsonObject } from '../model/fields.ts';
import type { TakenSignal } from '../sources/otlp/envelope.ts';
import { encodeProtobuf } from '../sources/otlp/protobuf-answer.ts';
import { decoderOfSignals } from '../sources/otlp/source.ts';
import { appendBatch } from '../write/append-batch.ts';
import type { AppendResult } from '../write/intake.ts';
import type { Project } from '../write/project.ts';
import { type Body, writeWithBody } from './body.ts';
import { mediaTypeOf, type Route, type RouteTable, send, type Visit } from './exchange.ts';
import { batchAttributesOf } from './ledger-routes.ts';
import { parseJson, parseProtobuf } from './otlp-body.ts';
import { Refusal } from './refusal.ts';
import type { Services } from './services.ts';

const PROTOBUF = 'application/x-protobuf';
const JSON_TYPES = ['application/json', 'application/x-ndjson'];
const GRPC_CODE: Record<number, number> = { 401: 16, 403: 7, 404: 5, 408: 4, 413: 8, 503: 14 };
const INVALID_ARGUMENT = 3;

function answer(request: IncomingMessage, response: ServerResponse, status: number, message: JsonObject): void {
  if (mediaTypeOf(request) === PROTOBUF)
    send(response, status, PROTOBUF, encodeProtobuf(status === 200 ? 'Response' : 'Status', message));
  else send(response, status, 'application/json', JSON.stringify(message));
}

/** In protobuf they are one field. */
const REJECTED_COUNT = { traces: 'rejectedSpans', logs: 'rejectedLogRecords' };

/** With nothing rejected, OTLP takes the message as a warning. */
function responseFor(countKey: string, { rejected, rejections }: AppendResult, stray?: string): JsonObject {
  if (rejected === 0 && !stray) return {};
  const causes = rejections.slice(0, 5).map((rejection) => rejection.message);
  const errorMessage = causes.concat(stray ?? []).join('; ');
  return { partialSuccess: { [countKey]: String(rejected), errorMessage } };
}

function refuse({ request, response }: Visit, refusal: Refusal): void {
  // An exporter drops its batch on a 500, and sends it again on a 503.
  const status = refusal.status === 500 ? 503 : refusal.status;
  if (status === 503) response.setHeader('retry-after', '1');
  answer(request, response, status, { code: GRPC_CODE[status] ?? INVALID_ARGUMENT, message: refusal.message });
}

/** `take` returns the answer to a body. */
const otlpRoute = (
  { admission }: Services,
  take: (project: Project, body: Body, isProtobuf: boolean, batch: Attributes) => Promise<JsonObject>,
): Route => ({
  access: 'write',
  async handle(exchange) {
    const { request, response, project } = exchange;
    const type = mediaTypeOf(request);
    if (type !== PROTOBUF && !JSON_TYPES.includes(type)) {
      throw new Refusal(415, 'UNSUPPORTED_MEDIA_TYPE', `Send OTLP as ${PROTOBUF} or application/json.`);
    }
    const batch = batchAttributesOf(request);
    const message = await writeWithBody(exchange, admission, (body) => take(project, body, type === PROTOBUF, batch));
    answer(request, response, 200, message);
  },
  refuse,
});

function signalRoute(services: Services, signal: TakenSignal): Route {
  const decode = decoderOfSignals(services.projects.rules.policy, [signal]);
  return otlpRoute(services, async (project, body, isProtobuf, batch) => {
    const { requests, stray } = isProtobuf ? parseProtobuf(body, signal) : await parseJson(body, signal);
    const sources = requests.map((parsed, index) => ({ line: index + 1, parsed }));
    const result = await appendBatch(project, batch, (intake) => intake.add(sources, ({ parsed }) => decode(parsed)));
    return responseFor(isProtobuf ? 'rejected' : REJECTED_COUNT[signal], result, stray);
  });
}

// Exporters print a warning's words. Of a refusal they print only the status, with a stack trace.
const METRICS_UNUSED = {
  partialSuccess: { errorMessage: 'turnledger does not use metrics, and stored none. It takes logs and traces.' },
};

export const otlpRoutes = (services: Services): RouteTable => ({
  '/v1/traces': { POST: signalRoute(services, 'traces') },
  '/v1/logs': { POST: signalRoute(services, 'logs') },
  '/v1/metrics': { POST: otlpRoute(services, async () => METRICS_UNUSED) },
});
