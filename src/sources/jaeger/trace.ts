// One Jaeger trace as an OTLP export. What cannot be converted is passed on, for the OTLP source to reject.
import { isObject, type JsonObject } from '../../model/fields.ts';
import { integerOf, listOf } from '../otlp/values.ts';
import { attributesOf, type Tags, tagsOf } from './tags.ts';

const STATUS = { unset: 0, ok: 1, error: 2 };
const PARENT_IS_REMOTE = 0x300;

/** Jaeger drops leading zeros. */
const padded = (id: unknown, digits: number): unknown =>
  typeof id === 'string' && /^[0-9a-f]+$/i.test(id) ? id.toLowerCase().padStart(digits, '0') : id;

function parentOf(span: JsonObject, traceId: unknown): unknown {
  const isParent = (link: JsonObject): boolean =>
    link.refType === 'CHILD_OF' && padded(link.traceID ?? traceId, 32) === traceId;
  return padded(listOf(span.references).filter(isObject).find(isParent)?.spanID ?? span.parentSpanID, 16);
}

const wordOf = (value: unknown): string => (typeof value === 'string' ? value.toLowerCase() : '');

function statusOf(tags: Tags): JsonObject {
  const stated = wordOf(tags.get('otel.status_code'));
  if (stated === 'error' || tags.get('error') === true || wordOf(tags.get('error')) === 'true')
    return { code: STATUS.error, message: tags.get('otel.status_description') };
  return { code: stated === 'ok' ? STATUS.ok : STATUS.unset };
}

function eventOf(log: JsonObject): JsonObject {
  const fields = tagsOf(log.fields);
  return { name: fields.get('event') ?? fields.get('message'), attributes: attributesOf(fields) };
}

function nanosOf(micros: unknown): bigint | undefined {
  const whole = integerOf(typeof micros === 'number' ? Math.round(micros) : micros);
  return whole === undefined ? undefined : whole * 1000n;
}

function spanOf(span: JsonObject, tags: Tags, trace: JsonObject): JsonObject {
  const traceId = padded(span.traceID ?? trace.traceID, 32);
  const [start, duration] = [nanosOf(span.startTime), nanosOf(span.duration ?? 0)];
  const kind = tags.get('span.kind');
  return {
    traceId,
    spanId: padded(span.spanID, 16),
    parentSpanId: parentOf(span, traceId),
    name: span.operationName,
    startTimeUnixNano: start?.toString(),
    endTimeUnixNano: start === undefined || duration === undefined ? undefined : String(start + duration),
    // Jaeger's flags are not OTLP's, but these two kinds are the ones whose parent is in another process.
    flags: kind === 'server' || kind === 'consumer' ? PARENT_IS_REMOTE : 0,
    attributes: attributesOf(tags),
    events: listOf(span.logs).filter(isObject).map(eventOf),
    status: statusOf(tags),
  };
}

function resourceOf(process: unknown): JsonObject {
  const { serviceName, tags } = isObject(process) ? process : ({} as JsonObject);
  return { attributes: attributesOf(new Map([...tagsOf(tags), ['service.name', serviceName]])) };
}

/** Keeps the spans in their order, so that a rejection's "span 7" is the file's. */
export function toOtlp(trace: JsonObject, spans: readonly unknown[]): JsonObject {
  const processes = new Map(Object.entries(isObject(trace.processes) ? trace.processes : {}));
  const resourceSpans: { resource: JsonObject; scopeSpans: JsonObject[] }[] = [];
  let lastProcess: unknown;
  for (const given of spans) {
    const span = isObject(given) ? given : {};
    const process = span.process ?? (typeof span.processID === 'string' ? processes.get(span.processID) : undefined);
    if (resourceSpans.length === 0 || process !== lastProcess)
      resourceSpans.push({ resource: resourceOf(process), scopeSpans: [] });
    lastProcess = process;
    const tags = tagsOf(span.tags);
    const scope = {
      name: tags.get('otel.scope.name') ?? tags.get('otel.library.name'),
      version: tags.get('otel.scope.version') ?? tags.get('otel.library.version'),
    };
    resourceSpans.at(-1)?.scopeSpans.push({ scope, spans: [span === given ? spanOf(span, tags, trace) : given] });
  }
  return { resourceSpans };
}
