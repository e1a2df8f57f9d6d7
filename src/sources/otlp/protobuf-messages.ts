// The fields that we read of OTLP's messages. None holds a message of its own kind, so no input makes the reader recurse.
import { LEVELS, type TakenSignal } from './envelope.ts';

export const WIRE = { varint: 0, fixed64: 1, delimited: 2, fixed32: 5 } as const;

export const tagOf = (field: number, wireType: number): number => field * 8 + wireType;

const WIRE_OF_KIND = {
  text: WIRE.delimited,
  bytes: WIRE.delimited,
  /** An `AnyValue`. */
  value: WIRE.delimited,
  /** One of the `KeyValue`s that make up its `Values`. */
  attribute: WIRE.delimited,
  message: WIRE.delimited,
  list: WIRE.delimited,
  time: WIRE.fixed64,
  flags: WIRE.fixed32,
  code: WIRE.varint,
};

export interface Field {
  name: string;
  kind: keyof typeof WIRE_OF_KIND;
  of: Message | undefined;
}

export interface Message {
  byTag: (Field | undefined)[];
  /** What it counts for against the limit on values: as in JSON, one for itself and one for each list. */
  values: number;
}

function message(fields: Record<string, [number: number, kind: Field['kind'], of?: Message]>): Message {
  const made: Message = { byTag: [], values: 1 };
  for (const [name, [number, kind, of]] of Object.entries(fields)) {
    made.byTag[tagOf(number, WIRE_OF_KIND[kind])] = { name, kind, of };
    if (kind === 'list' || kind === 'attribute') made.values++;
  }
  return made;
}

const SPAN = message({
  traceId: [1, 'bytes'],
  spanId: [2, 'bytes'],
  parentSpanId: [4, 'bytes'],
  name: [5, 'text'],
  startTimeUnixNano: [7, 'time'],
  endTimeUnixNano: [8, 'time'],
  attributes: [9, 'attribute'],
  events: [11, 'list', message({ name: [2, 'text'], attributes: [3, 'attribute'] })],
  status: [15, 'message', message({ message: [2, 'text'], code: [3, 'code'] })],
  flags: [16, 'flags'],
});

const LOG = message({
  timeUnixNano: [1, 'time'],
  body: [5, 'value'],
  attributes: [6, 'attribute'],
  observedTimeUnixNano: [11, 'time'],
  eventName: [12, 'text'],
});

function exportOf({ resources, scopes, items }: (typeof LEVELS)[TakenSignal], item: Message): Message {
  const scope = message({ name: [1, 'text'], version: [2, 'text'] });
  const ofScope = message({ scope: [1, 'message', scope], [items[0]]: [2, 'list', item] });
  const resource = message({ attributes: [1, 'attribute'] });
  return message({
    [resources[0]]: [1, 'list', message({ resource: [1, 'message', resource], [scopes[0]]: [2, 'list', ofScope] })],
  });
}

export const EXPORTS = { traces: exportOf(LEVELS.traces, SPAN), logs: exportOf(LEVELS.logs, LOG) };
