import { type Attributes, NO_ATTRIBUTES, overlayAttributes } from '../../model/attributes.ts';
import { type Decoded, type Entry, rejected } from '../../model/entry.ts';
import { Invalid, isObject, type JsonObject } from '../../model/fields.ts';
import { type Instant, instantInRange, later, UNKNOWN_TIME } from '../../model/instant.ts';
import { type Span, tellerOf } from '../../model/span.ts';
import { unreadableSpan } from '../../model/stand-in.ts';
import { digestOf } from '../salvage.ts';
import type { AttributionReader } from './attribution.ts';
import { KEYS } from './conventions.ts';
import { emitterChooser, type Reading } from './emitter.ts';
import { EMITTERS } from './emitters/table.ts';
import type { ItemDecoder } from './envelope.ts';
import { factsOf, roleOf, sessionOf } from './facts.ts';
import { Bytes } from './protobuf-bytes.ts';
import { integerOf, Values } from './values.ts';

/** What a span takes from its resource, its scope and the operator. */
interface Origin {
  scope: string;
  /** A digest of the scope and the service. */
  teller: string;
  readingOf(values: Values): Reading;
  session: string | Invalid | undefined;
  attributes: Attributes | Invalid | undefined;
  readAttribution: AttributionReader;
}

const HEX = /^[0-9a-fA-F]*$/;
const BASE64 = /^[\w+/-]+={0,2}$/;
const ZEROS = /^0*$/;

/** Lower-case hex, from bytes, hex or base64. Empty for an absent or all-zero id; null for a bad one. */
function idOf(value: unknown, bytes: number): string | null {
  let hex: string;
  if (value === undefined || value === null || (value as ArrayLike<unknown>).length === 0) return '';
  if (value instanceof Bytes) hex = value.hex();
  else if (typeof value !== 'string') return null;
  else if (value.length === bytes * 2 && HEX.test(value)) hex = value.toLowerCase();
  else hex = BASE64.test(value) ? Buffer.from(value, 'base64').toString('hex') : 'bad';
  if (hex.length !== bytes * 2) return null;
  return ZEROS.test(hex) ? '' : hex;
}

export function instantOf(value: unknown): Instant | null {
  const nanos = integerOf(value);
  // Protobuf cannot tell a time of 0 from none.
  if (nanos === undefined || nanos <= 0n) return null;
  // A double has lost the last digits, so its nearest microsecond is the best reading.
  return instantInRange((typeof value === 'number' ? nanos + 500n : nanos) / 1000n);
}

const PARENT_IS_REMOTE = 0x200;
export const TIME_RULE = 'must be Unix nanoseconds in the years 1970 to 9999';

export const valid = <Value>(read: Value | Invalid | undefined): Value | undefined =>
  read instanceof Invalid ? undefined : read;

/** Whose a span is, as far as that could be read. */
function ownersOf(
  session: Origin['session'],
  attributes: Origin['attributes'],
  origin: Origin,
): Pick<Span, 'session' | 'resourceSession' | 'attributes' | 'resource' | 'batch'> {
  return {
    session: valid(session) ?? null,
    resourceSession: valid(origin.session) ?? null,
    attributes: valid(attributes) ?? NO_ATTRIBUTES,
    resource: valid(origin.attributes) ?? NO_ATTRIBUTES,
    batch: NO_ATTRIBUTES,
  };
}

function readSpan(raw: JsonObject, name: string, values: Values, origin: Origin): Span | Invalid {
  const [traceId, spanId, parentId] = [idOf(raw.traceId, 16), idOf(raw.spanId, 8), idOf(raw.parentSpanId, 8)];
  if (!traceId) return new Invalid('traceId', 'must be 16 bytes, not all zero');
  if (!spanId) return new Invalid('spanId', 'must be 8 bytes, not all zero');
  if (parentId === null) return new Invalid('parentSpanId', 'must be 8 bytes, or empty');
  const [startedAt, endedAt] = [instantOf(raw.startTimeUnixNano), instantOf(raw.endTimeUnixNano)];
  if (startedAt === null) return new Invalid('startTimeUnixNano', TIME_RULE);
  if (endedAt === null) return new Invalid('endTimeUnixNano', TIME_RULE);

  const reading = origin.readingOf(values);
  const facts = factsOf(raw, name, values, reading);
  if (facts instanceof Invalid) return facts;
  const [session, attributes] = [sessionOf(values, reading.keys), origin.readAttribution(values)];
  for (const read of [session, origin.session, attributes, origin.attributes]) if (read instanceof Invalid) return read;
  facts.scope = origin.scope;
  // A span written by hand is active during its request, so the client's own lies beneath it and needs no pairing.
  if (facts.responseId !== undefined || facts.emitter !== undefined) facts.teller = origin.teller;
  if (parentId && Number(raw.flags ?? 0) & PARENT_IS_REMOTE) facts.remoteParent = true;
  const owners = ownersOf(session, attributes, origin);
  // A clock that ran backwards costs no request.
  return {
    traceId,
    spanId,
    parentId: parentId || null,
    startedAt,
    endedAt: later(startedAt, endedAt),
    session: owners.session,
    resourceSession: owners.resourceSession,
    attributes: owners.attributes,
    resource: owners.resource,
    batch: owners.batch,
    facts,
  };
}

/** It stays with its trace, so that it follows the turn to a session that is named later. */
function standInFor(raw: JsonObject, name: string, values: Values, origin: Origin): Entry | undefined {
  const reading = origin.readingOf(values);
  const owners = ownersOf(sessionOf(values, reading.keys), origin.readAttribution(values), origin);
  const asSent = (id: unknown): unknown => (id instanceof Bytes ? Buffer.from(id.hex(), 'hex') : id);
  const digest = (): string =>
    digestOf([asSent(raw.traceId), asSent(raw.spanId), name, String(integerOf(raw.startTimeUnixNano))]);
  const at = instantOf(raw.startTimeUnixNano) ?? instantOf(raw.endTimeUnixNano) ?? UNKNOWN_TIME;
  const traceId = idOf(raw.traceId, 16);
  if (traceId) {
    const spanId = idOf(raw.spanId, 8) || digest().slice(0, 16);
    const [parentId, facts] = [idOf(raw.parentSpanId, 8) || null, roleOf(name, values, reading).gives];
    return unreadableSpan({ traceId, spanId, parentId, startedAt: at, endedAt: at, ...owners, facts });
  }
  const sessionId = owners.session ?? owners.resourceSession;
  if (sessionId === null) return undefined;
  const attributes = overlayAttributes(owners.resource, owners.attributes);
  return {
    kind: 'unreadable',
    record: { sessionId, kind: 'unidentified', recordId: digest(), runId: null, turnId: null, at, attributes },
  };
}

function decodeSpan(raw: unknown, origin: Origin, position: number): Decoded {
  if (!isObject(raw)) return rejected('INVALID', `span ${position}: must be an object`);
  const name = typeof raw.name === 'string' ? raw.name : '';
  const values = Values.of(raw.attributes);
  const span = readSpan(raw, name, values, origin);
  if (!(span instanceof Invalid)) return { kind: 'span', record: span };
  return rejected('INVALID', `span ${position}: ${span.message}`, standInFor(raw, name, values, origin));
}

const readingsOfScope = emitterChooser(EMITTERS);

export const spanDecoder: ItemDecoder = ({ resource, attributes, scope, scopeVersion, readAttribution }) => {
  const teller = tellerOf(scope, resource.text('service.name') ?? '');
  const session = sessionOf(resource, KEYS);
  const readingOf = readingsOfScope(scope, scopeVersion);
  const origin = { scope, teller, readingOf, session, attributes, readAttribution };
  return (raw, position) => [decodeSpan(raw, origin, position)];
};
