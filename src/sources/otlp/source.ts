// OTLP exports of traces and logs, from protobuf or JSON.
import { SKIPPED } from '../../model/entry.ts';
import type { JsonObject } from '../../model/fields.ts';
import type { IngestPolicy } from '../../model/policy.ts';
import type { Decoder, Source } from '../source.ts';
import { attributionReader } from './attribution.ts';
import { decodeExport, type ItemDecoder, type TakenSignal } from './envelope.ts';
import { logDecoder } from './logs/log.ts';
import { spanDecoder } from './span.ts';
import { listOf } from './values.ts';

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
