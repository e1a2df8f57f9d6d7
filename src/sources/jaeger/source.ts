// The JSON that Jaeger's page downloads: traces under `data`, or one trace by itself.
import { type Decoded, rejected, SKIPPED } from '../../model/entry.ts';
import { isObject, type JsonObject } from '../../model/fields.ts';
import type { IngestPolicy } from '../../model/policy.ts';
import { otlp } from '../otlp/source.ts';
import { listOf } from '../otlp/values.ts';
import { type Decoder, has, type Source } from '../source.ts';
import { toOtlp } from './trace.ts';

const OWN_NAMES: Record<string, string> = {
  traceId: 'traceID',
  spanId: 'spanID',
  parentSpanId: 'references',
  startTimeUnixNano: 'startTime',
  endTimeUnixNano: 'duration',
  'Unix nanoseconds': 'microseconds that give a time',
};
const OTLP_NAMES = new RegExp(Object.keys(OWN_NAMES).join('|'), 'g');

const isTrace = (value: unknown): boolean =>
  isObject(value) && 'spans' in value && (has(value, 'traceID') || has(value, 'processes'));

function recognises(value: JsonObject): ReturnType<Source['recognises']> {
  if (isTrace(value) || listOf(value.data).some(isTrace)) return 'surely';
  const isEmptyAnswer = 'data' in value && 'errors' in value && 'total' in value && listOf(value.data).length === 0;
  return isEmptyAnswer && 'perhaps';
}

function open(policy: IngestPolicy): Decoder {
  const decodeOtlp = otlp.open(policy);

  function* decodeTrace(trace: unknown, place: string): Generator<Decoded> {
    const spans = isObject(trace) && (trace.spans ?? []);
    if (!Array.isArray(spans)) return yield rejected('MALFORMED', `${place}spans: must be an array inside an object`);
    for (const decoded of decodeOtlp(toOtlp(trace as JsonObject, spans))) {
      if (decoded.kind !== 'rejected') yield decoded;
      else
        yield { ...decoded, message: place + decoded.message.replace(OTLP_NAMES, (name) => OWN_NAMES[name] ?? name) };
    }
  }

  return function* (value) {
    if (isTrace(value)) return yield* decodeTrace(value, '');
    const traces = listOf(value.data);
    for (const [index, trace] of traces.entries()) yield* decodeTrace(trace, `item ${index + 1}: `);
    if (traces.length > 0) return;
    yield listOf(value.errors).length > 0 ? rejected('INVALID', 'errors: Jaeger gave an error and no trace') : SKIPPED;
  };
}

export const jaeger: Source = { recognises, open, holdsBatches: true };
