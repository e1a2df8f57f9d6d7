// The exports in the body of an OTLP request.
import type { JsonObject } from '../model/fields.ts';
import { sourceOf } from '../sources/decode.ts';
import { jaeger } from '../sources/jaeger/source.ts';
import { parseText } from '../sources/json/parse.ts';
import { measureJson } from '../sources/json/size.ts';
import { LEVELS, levelOf, type Signal, type TakenSignal } from '../sources/otlp/envelope.ts';
import { decodeProtobufRequest } from '../sources/otlp/protobuf.ts';
import { signalOfProtobuf } from '../sources/otlp/protobuf-signal.ts';
import { otlp } from '../sources/otlp/source.ts';
import { listOf } from '../sources/otlp/values.ts';
import { type Body, jsonTextsOf, wholeOf } from './body.ts';
import { Refusal } from './refusal.ts';

/** A body's exports, and why the first of its other values is none. */
export interface Parsed {
  requests: JsonObject[];
  stray?: string | undefined;
}

const EXPORT_NAMES = { traces: 'trace', logs: 'log' };

const otherSignal = (found: Signal, wanted: TakenSignal): string =>
  `holds OTLP ${found}, not ${wanted}. ${found === 'metrics' ? 'turnledger does not use metrics.' : `Send them to /v1/${found}.`}`;

export function parseProtobuf(body: Body, signal: TakenSignal): Parsed {
  const bytes = wholeOf(body);
  const found = signalOfProtobuf(bytes, signal);
  if (found && found !== signal) throw new Refusal(400, 'MALFORMED', `The body ${otherSignal(found, signal)}`);
  const request = found && decodeProtobufRequest(bytes, signal, body.reserve);
  if (!request)
    throw new Refusal(400, 'MALFORMED', `The body is not an OTLP ${EXPORT_NAMES[signal]} export in protobuf.`);
  return { requests: [request] };
}

const resourcesOf = (value: JsonObject, signal: Signal): unknown =>
  signal === 'metrics' ? value.resourceMetrics : levelOf(value, LEVELS[signal].resources);

const holds = (value: JsonObject, signal: Signal): boolean => listOf(resourcesOf(value, signal)).length > 0;

/** What a value without the signal holds in its place. Undefined for an empty export. */
function strayIn(value: JsonObject, signal: TakenSignal): string | undefined {
  const other = (['traces', 'logs', 'metrics'] as const).find((each) => holds(value, each));
  if (other) return otherSignal(other, signal);
  const { resources } = LEVELS[signal];
  const isExport = resources.some((key) => key in value) || Object.keys(value).length === 0;
  return isExport ? undefined : `holds no ${signal}: an OTLP export has them under ${resources[0]}.`;
}

export async function parseJson(body: Body, signal: TakenSignal): Promise<Parsed> {
  const requests: JsonObject[] = [];
  let stray: string | undefined;
  let values = 0;
  for await (const texts of jsonTextsOf(body)) {
    for (const { line, text } of texts) {
      // All are kept until the last has parsed, so that a malformed body stores nothing.
      values += measureJson(text ?? '').values;
      body.reserve(values);
      const parsed = parseText(text);
      if ('refusal' in parsed) {
        const { code, message } = parsed.refusal;
        throw new Refusal(code === 'TOO_LARGE' ? 413 : 400, code, `line ${line}: ${message}`);
      }
      const request = parsed.value as JsonObject;
      if (!Array.isArray(resourcesOf(request, signal) ?? []))
        throw new Refusal(400, 'MALFORMED', `line ${line}: ${LEVELS[signal].resources[0]}: must be an array`);
      const source = sourceOf(request);
      if (source && source !== otlp) {
        const what = source === jaeger ? "Jaeger's JSON, not OTLP" : 'a ledger record';
        throw new Refusal(400, 'MALFORMED', `line ${line}: is ${what}. Send it to /v1/ledger.`);
      }
      if (holds(request, signal)) requests.push(request);
      else if (strayIn(request, signal)) stray ??= `line ${line}: ${strayIn(request, signal)}`;
    }
  }
  if (stray && requests.length === 0) throw new Refusal(400, 'MALFORMED', stray);
  return { requests, stray };
}
