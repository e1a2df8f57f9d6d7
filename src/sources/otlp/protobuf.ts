import protobuf from 'protobufjs';
import type { JsonObject } from '../../model/fields.js';
import { MAX_VALUES, type ReserveValues } from '../json/size.js';
import type { TakenSignal } from './envelope.js';

// Only the fields that we read or write. Arrays hold scalars alone, so no input can make the decoder recurse.
const { root } = protobuf.parse(`
  syntax = "proto3";
  message Request { repeated ResourceSpans resourceSpans = 1; }
  message ResourceSpans { Resource resource = 1; repeated ScopeSpans scopeSpans = 2; }
  message Resource { repeated KeyValue attributes = 1; }
  message ScopeSpans { Scope scope = 1; repeated Span spans = 2; }
  message Scope { string name = 1; }
  message Span {
    bytes traceId = 1; bytes spanId = 2; bytes parentSpanId = 4; string name = 5;
    fixed64 startTimeUnixNano = 7; fixed64 endTimeUnixNano = 8;
    repeated KeyValue attributes = 9; repeated Event events = 11; SpanStatus status = 15; fixed32 flags = 16;
  }
  message LogsRequest { repeated ResourceLogs resourceLogs = 1; }
  message ResourceLogs { Resource resource = 1; repeated ScopeLogs scopeLogs = 2; }
  message ScopeLogs { Scope scope = 1; repeated LogRecord logRecords = 2; }
  message LogRecord {
    fixed64 timeUnixNano = 1; Scalar body = 5; repeated KeyValue attributes = 6;
    fixed64 observedTimeUnixNano = 11; string eventName = 12;
  }
  message Event { string name = 2; repeated KeyValue attributes = 3; }
  message SpanStatus { string message = 2; int32 code = 3; }
  message KeyValue { string key = 1; AnyValue value = 2; }
  message AnyValue {
    oneof value { string stringValue = 1; bool boolValue = 2; int64 intValue = 3; double doubleValue = 4; Scalars arrayValue = 5; }
  }
  message Scalars { repeated Scalar values = 1; }
  message Scalar { oneof value { string stringValue = 1; bool boolValue = 2; int64 intValue = 3; double doubleValue = 4; } }

  message Response { PartialSuccess partialSuccess = 1; }
  message PartialSuccess { int64 rejected = 1; string errorMessage = 2; }
  message Status { int32 code = 1; string message = 2; }
`);

const REQUESTS = { traces: root.resolveAll().lookupType('Request'), logs: root.lookupType('LogsRequest') };
const LENGTH_DELIMITED = 2;

/** Counts as JSON would: one for the message, and one for each list that it has, even an empty one. */
function countMessage(reader: protobuf.Reader, type: protobuf.Type, end: number): number {
  let values = 1;
  for (const field of type.fieldsArray) values += Number(field.repeated);
  while (reader.pos < end && values <= MAX_VALUES) {
    const tag = reader.uint32();
    const inner = type.fieldsById[tag >>> 3]?.resolvedType;
    if (inner instanceof protobuf.Type && (tag & 7) === LENGTH_DELIMITED) {
      const length = reader.uint32();
      values += countMessage(reader, inner, reader.pos + length);
    } else reader.skipType(tag & 7);
  }
  return values;
}

/** Null for bytes that are no export request. `reserve` hears how many values they make before any is made. */
export function decodeProtobufRequest(bytes: Buffer, signal: TakenSignal, reserve?: ReserveValues): JsonObject | null {
  const request = REQUESTS[signal];
  const values = orNull(() => countMessage(protobuf.Reader.create(bytes), request, bytes.length));
  if (values === null) return null;
  reserve?.(values);
  return orNull(() => request.decode(bytes) as unknown as JsonObject);
}

function orNull<Result>(read: () => Result): Result | null {
  try {
    return read();
  } catch {
    return null;
  }
}

export function encodeProtobuf(type: 'Response' | 'Status', message: JsonObject): Uint8Array {
  const codec = root.lookupType(type);
  return codec.encode(codec.fromObject(message)).finish();
}
