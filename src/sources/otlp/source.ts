// OTLP exports of traces and logs, from protobuf or JSON.
import { SKIPPED } from '../../model/entry.js';
import type { JsonObject } from '../../model/fields.js';
import type { IngestPolicy } from '../../model/policy.js';
import type { Decoder, Source } from '../source.js';
import { attributionReader } from './attribution.js';
import { decodeExport, type ItemDecoder, type TakenSignal } from './envelope.js';
import { logDecoder } from './logs/log.js';
import { spanDecoder } from './span.js';
import { listOf } from './values.js';

const ITEM_DECODERS: Record<TakenSignal, ItemDecoder> = { traces: spanDecoder, logs: logDecoder };

export function decoderOfSignals(policy: IngestPolicy, signals: readonly TakenSignal[]): Decoder {
  const readAttribution = attributionReader(policy.attributeKeys);
  return function* (request) {
    let isEmpty = true;
    for (const signal of signals) {
      for (const decoded of decodeExport(request, signal, readAttribution, ITEM_DECODERS[signal])) {
        isEmpty = false;
        yield decoded;
      }
    }
    if (isEmpty) yield SKIPPED;
  };
}

function recognises({ resourceSpans, resourceLogs, batches }: JsonObject): ReturnType<Source['recognises']> {
  if (listOf(resourceSpans).length + listOf(resourceLogs).length > 0) return 'surely';
  return (resourceSpans !== undefined || resourceLogs !== undefined || Array.isArray(batches)) && 'perhaps';
}

export const otlp: Source = {
  recognises,
  open: (policy) => decoderOfSignals(policy, ['traces', 'logs']),
  holdsBatches: true,
};
