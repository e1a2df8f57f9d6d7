import protobuf from 'protobufjs';
import type { JsonObject } from '../../model/fields.ts';
import type { ReserveValues } from '../json/size.ts';
import type { TakenSignal } from './envelope.ts';
import { Bytes, textAt } from './protobuf-bytes.ts';
import { EXPORTS, type Field, type Message, tagOf, WIRE } from './protobuf-messages.ts';
import { type HeldValue, Values } from './values.ts';

const [FIRST, SECOND] = [tagOf(1, WIRE.delimited), tagOf(2, WIRE.delimited)];
const ANY_VALUE = {
  text: FIRST,
  bool: tagOf(2, WIRE.varint),
  int: tagOf(3, WIRE.varint),
  double: tagOf(4, WIRE.fixed64),
  array: tagOf(5, WIRE.delimited),
};

const VALUES_PER_RESERVATION = 10_000;

/** Reads an export into the shape of its JSON, but with `Values` for attributes and `Bytes` for what may go unread. */
class ExportReader {
  readonly #buffer: Buffer;
  readonly #reader: protobuf.Reader;
  readonly #reserve: ReserveValues;
  #values = 0;
  #reserved = 0;

  constructor(buffer: Buffer, reserve: ReserveValues) {
    this.#buffer = buffer;
    this.#reader = protobuf.Reader.create(buffer);
    this.#reserve = reserve;
  }

  read(type: Message): JsonObject {
    const request = this.#message(type, this.#buffer.length);
    this.#reserve(this.#values);
    return request;
  }

  #count(values: number): void {
    this.#values += values;
    if (this.#values < this.#reserved + VALUES_PER_RESERVATION) return;
    this.#reserved = this.#values;
    this.#reserve(this.#values);
  }

  /** Reads a field's length. */
  #endOfField(): number {
    const end = this.#reader.uint32() + this.#reader.pos;
    if (end > this.#buffer.length) throw new RangeError('a field runs past the body');
    return end;
  }

  #hasMore(end: number): boolean {
    if (this.#reader.pos > end) throw new RangeError('a field runs past its message');
    return this.#reader.pos < end;
  }

  #bytes(): Bytes {
    const end = this.#endOfField();
    const start = this.#reader.pos;
    this.#reader.pos = end;
    return new Bytes(this.#buffer, start, end);
  }

  #text(): string {
    const end = this.#endOfField();
    const start = this.#reader.pos;
    this.#reader.pos = end;
    return textAt(this.#buffer, start, end);
  }

  #integer(): number | string {
    const { low, high } = this.#reader.int64() as protobuf.Long;
    return high === 0 ? low >>> 0 : ((BigInt(high) << 32n) | BigInt(low >>> 0)).toString();
  }

  /** An array stands for its first element, which is a scalar or nothing. */
  #value(end: number, mayBeArray: boolean): HeldValue | undefined {
    const reader = this.#reader;
    let value: HeldValue | undefined;
    while (this.#hasMore(end)) {
      const tag = reader.uint32();
      if (tag === ANY_VALUE.text) value = this.#bytes();
      else if (tag === ANY_VALUE.int) value = this.#integer();
      else if (tag === ANY_VALUE.bool) value = reader.bool();
      else if (tag === ANY_VALUE.double) value = reader.double();
      else if (tag === ANY_VALUE.array && mayBeArray) {
        const endOfArray = this.#endOfField();
        const hasElement = reader.pos < endOfArray && reader.uint32() === FIRST;
        value = hasElement ? this.#value(this.#endOfField(), false) : undefined;
        if (this.#hasMore(endOfArray)) reader.pos = endOfArray;
      } else reader.skipType(tag & 7);
    }
    return value;
  }

  #attribute(end: number, values = new Values()): Values {
    let key = '';
    let value: HeldValue | undefined;
    this.#count(2);
    while (this.#hasMore(end)) {
      const tag = this.#reader.uint32();
      if (tag === FIRST) key = this.#text();
      else if (tag === SECOND) value = this.#value(this.#endOfField(), true);
      else this.#reader.skipType(tag & 7);
    }
    return values.set(key, value);
  }

  #field({ name, kind, of }: Field, message: JsonObject): unknown {
    const reader = this.#reader;
    switch (kind) {
      case 'bytes':
        return this.#bytes();
      case 'time':
        return this.#buffer.readBigUInt64LE(reader.skip(8).pos - 8);
      case 'text':
        return this.#text();
      case 'flags':
        return reader.fixed32();
      case 'code':
        return reader.int32();
      case 'value':
        return this.#value(this.#endOfField(), false);
      case 'message':
        return this.#message(of as Message, this.#endOfField());
      case 'list': {
        const list = (message[name] as unknown[] | undefined) ?? [];
        list.push(this.#message(of as Message, this.#endOfField()));
        return list;
      }
    }
  }

  #message(type: Message, end: number): JsonObject {
    const message: JsonObject = {};
    let attributes: Values | undefined;
    this.#count(type.values);
    while (this.#hasMore(end)) {
      const tag = this.#reader.uint32();
      const field = type.byTag[tag];
      if (!field) this.#reader.skipType(tag & 7);
      else if (field.kind === 'attribute') attributes = this.#attribute(this.#endOfField(), attributes);
      else message[field.name] = this.#field(field, message);
    }
    if (attributes) message.attributes = attributes;
    return message;
  }
}

/** Null for bytes that are no export request. `reserve` hears how many values they make, as they are made. */
export function decodeProtobufRequest(bytes: Buffer, signal: TakenSignal, reserve?: ReserveValues): JsonObject | null {
  let isReserving = false;
  const reader = new ExportReader(bytes, (count) => {
    isReserving = true;
    reserve?.(count);
    isReserving = false;
  });
  try {
    return reader.read(EXPORTS[signal]);
  } catch (error) {
    if (isReserving) throw error;
    return null;
  }
}
