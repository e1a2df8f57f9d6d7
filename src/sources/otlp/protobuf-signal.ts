// Logs and metrics are nested as traces are, under the same field numbers. Only their items differ.
import protobuf from 'protobufjs';
import type { Signal } from './envelope.ts';

import { tagOf, WIRE } from './protobuf-messages.ts';

const { fixed64: FIXED_64, delimited: LENGTH_DELIMITED } = WIRE;

/** Resource, scope, item. */
const PATH_TO_ITEMS = [1, 2, 2].map((field) => tagOf(field, LENGTH_DELIMITED));
const SPAN_TIMES = [7, 8].map((field) => tagOf(field, FIXED_64));
const LOG_TIMES = [1, 11].map((field) => tagOf(field, FIXED_64));
const METRIC_DATA = [5, 7, 9, 10, 11].map((field) => tagOf(field, LENGTH_DELIMITED));
const [FIRST, SECOND] = [tagOf(1, LENGTH_DELIMITED), tagOf(2, LENGTH_DELIMITED)];

/** Each field's tag, with its bytes where it has a length. */
function* fieldsOf(message: Uint8Array): Generator<[tag: number, bytes: Uint8Array | undefined]> {
  const reader = protobuf.Reader.create(message);
  while (reader.pos < reader.len) {
    const tag = reader.uint32();
    const bytes = (tag & 7) === LENGTH_DELIMITED ? reader.bytes() : undefined;
    if (!bytes) reader.skipType(tag & 7);
    yield [tag, bytes];
  }
}

function* itemsOf(message: Uint8Array, depth = 0): Generator<Uint8Array> {
  if (depth === PATH_TO_ITEMS.length) return yield message;
  for (const [tag, bytes] of fieldsOf(message))
    if (bytes && tag === PATH_TO_ITEMS[depth]) yield* itemsOf(bytes, depth + 1);
}

function signalOfItem(item: Uint8Array): Signal | undefined {
  const lengths = new Map<number, number | undefined>();
  for (const [tag, bytes] of fieldsOf(item)) if (tag < tagOf(16, 0)) lengths.set(tag, bytes?.length);
  const hasAny = (tags: number[]): boolean => tags.some((tag) => lengths.has(tag));
  if (hasAny(SPAN_TIMES) || (lengths.get(FIRST) === 16 && lengths.get(SECOND) === 8)) return 'traces';
  if (hasAny(LOG_TIMES)) return 'logs';
  return lengths.has(FIRST) && hasAny(METRIC_DATA) ? 'metrics' : undefined;
}

const ITEMS_TO_JUDGE_BY = 100;

/** What an export holds, or null if it is none. One with nothing to tell by passes for what is `expected`. */
export function signalOfProtobuf(request: Uint8Array, expected: Signal): Signal | null {
  let [other, seen]: [Signal | undefined, number] = [undefined, 0];
  try {
    for (const item of itemsOf(request)) {
      const signal = signalOfItem(item);
      if (signal === expected) return signal;
      other ??= signal;
      if (++seen === ITEMS_TO_JUDGE_BY) break;
    }
    if (other) return other;
    for (const [tag] of fieldsOf(request)) if (tag === PATH_TO_ITEMS[0]) return expected;
    return request.length === 0 ? expected : null;
  } catch {
    return null;
  }
}
