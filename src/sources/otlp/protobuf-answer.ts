import protobuf from 'protobufjs';
import type { JsonObject } from '../../model/fields.ts';

const { root } = protobuf.parse(`
  syntax = "proto3";
  message Response { PartialSuccess partialSuccess = 1; }
  message PartialSuccess { int64 rejected = 1; string errorMessage = 2; }
  message Status { int32 code = 1; string message = 2; }
`);

export function encodeProtobuf(type: 'Response' | 'Status', message: JsonObject): Uint8Array {
  const codec = root.lookupType(type);
  return codec.encode(codec.fromObject(message)).finish();
}
