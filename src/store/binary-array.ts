// PostgreSQL's binary form of a one-dimensional array. As text, `pg` escapes every element and the server parses it
// again, which is a fifth of the time of an append.

interface Element {
  oid: number;
  /** A fixed size, or absent for text. */
  bytes?: number;
  /** Returns the offset after the value. */
  write(buffer: Buffer, value: never, at: number): number;
}

const JSONB_VERSION = 1;
const writeText = (buffer: Buffer, text: string, at: number): number => at + buffer.write(text, at);

const ELEMENTS = {
  text: { oid: 25, write: writeText },
  json: { oid: 114, write: writeText },
  jsonb: {
    oid: 3802,
    write: (buffer, text: string, at) => writeText(buffer, text, buffer.writeUInt8(JSONB_VERSION, at)),
  },
  uuid: { oid: 2950, bytes: 16, write: (buffer, hex: string, at) => at + buffer.write(hex, at, 'hex') },
  bool: { oid: 16, bytes: 1, write: (buffer, value: boolean, at) => buffer.writeUInt8(Number(value), at) },
  int2: { oid: 21, bytes: 2, write: (buffer, value: number, at) => buffer.writeInt16BE(value, at) },
  int4: { oid: 23, bytes: 4, write: (buffer, value: number, at) => buffer.writeInt32BE(value, at) },
  int8: { oid: 20, bytes: 8, write: (buffer, value: bigint, at) => buffer.writeBigInt64BE(value, at) },
  float8: { oid: 701, bytes: 8, write: (buffer, value: number, at) => buffer.writeDoubleBE(value, at) },
} satisfies Record<string, Element>;

export type ElementType = keyof typeof ELEMENTS;

const HEADER_BYTES = 20;
const NULL_LENGTH = -1;
// A length, and jsonb's version.
const ELEMENT_OVERHEAD = 5;

export function binaryArray(type: ElementType, values: readonly unknown[]): Buffer {
  const { oid, bytes, write }: Element = ELEMENTS[type];
  let room = HEADER_BYTES;
  for (const value of values) room += ELEMENT_OVERHEAD + (bytes ?? Buffer.byteLength((value as string | null) ?? ''));
  const buffer = Buffer.allocUnsafe(room);

  const [dimensions, mayHoldNulls, firstIndex] = [1, 1, 1];
  let at = 0;
  for (const field of [dimensions, mayHoldNulls, oid, values.length, firstIndex]) at = buffer.writeInt32BE(field, at);
  for (const value of values) {
    const isNull = value === null || value === undefined;
    const end = isNull ? at + 4 : write(buffer, value as never, at + 4);
    buffer.writeInt32BE(isNull ? NULL_LENGTH : end - at - 4, at);
    at = end;
  }
  return buffer.subarray(0, at);
}
