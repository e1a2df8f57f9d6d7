import protobuf from 'protobufjs';
import type { JsonObject } from '../../ledger/fields.js';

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
    repeated KeyValue attributes = 9; repeated Event events = 11; SpanStatus status = 15;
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
  message PartialSuccess { int64 rejectedSpans = 1; string errorMessage = 2; }
  message Status { int32 code = 1; string message = 2; }
`);

const request = root.lookupType('Request');

/** Null for bytes that are no export request. */
export function decodeProtobufRequest(bytes: Buffer): JsonObject | null {
  try {
    return request.decode(bytes) as unknown as JsonObject;
  } catch {
    return null;
  }
}

export function encodeProtobuf(type: 'Response' | 'Status', message: JsonObject): Uint8Array {
  const codec = root.lookupType(type);
  return codec.encode(codec.fromObject(message)).finish();
}
