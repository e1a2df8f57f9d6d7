// What happens when a record arrives under an id that is already stored.
import {
  type Attributes,
  countAttributes,
  mergeAttributes,
  overlayAttributes,
  TOO_MANY_ATTRIBUTES,
} from './attributes.ts';
import { type RecordKind, type RecordsByKind, type Rejected, rejected } from './entry.ts';
import { isObject, type JsonObject } from './fields.ts';
import { LIMITS } from './limits.ts';
import { isReading, revise } from './readings.ts';
import type { Attempt, RuntimeEvent, Unreadable } from './records.ts';
import { settle } from './settlement.ts';
import { SPAN_ATTRIBUTE_LAYERS, type Span } from './span.ts';

export type Outcome = 'accepted' | 'duplicate' | Rejected;

export interface Resent<Item> {
  outcome: Outcome;
  /** The stored record itself where nothing changes. */
  kept: Item;
}

export interface ResendRule<Item> {
  identityOf(record: Item): string;
  resend(stored: Item, sent: Item): Resent<Item>;
}

// Attributes have a rule of their own, and which record is a copy was settled when it first arrived.
const NEVER_ADDED = new Set(['attributes', 'copy']);

/** `stored` with the facts that only `sent` has, or the path of the first fact on which they differ. */
function addFacts<Item extends object>(stored: Item, sent: Item): Item | string {
  let merged = stored as JsonObject;
  for (const [name, fact] of Object.entries(sent)) {
    const known = merged[name];
    if (fact === known || fact === undefined || fact === null || NEVER_ADDED.has(name)) continue;
    let next = fact;
    if (known !== undefined && known !== null) {
      if (!isObject(known) || !isObject(fact)) return name;
      next = addFacts(known, fact);
      if (typeof next === 'string') return name === 'facts' || name === 'details' ? next : `${name}.${next}`;
    }
    if (next !== known) merged = { ...merged, [name]: next };
  }
  return merged as Item;
}

function keep<Item extends { attributes: Attributes }>(
  stored: Item,
  outcome: Outcome,
  winner: Item,
  attributes: Attributes,
): Resent<Item> {
  if (countAttributes(attributes) > LIMITS.attributes) {
    const message = `attributes: with those already stored, ${TOO_MANY_ATTRIBUTES}`;
    return { outcome: rejected('INVALID', message), kept: stored };
  }
  return { outcome, kept: attributes === winner.attributes ? winner : { ...winner, attributes } };
}

/** A resend may add facts, as a newer decoder or a wider policy does, and may change none. */
function resendRecord<Item extends { attributes: Attributes }>(stored: Item, sent: Item): Resent<Item> {
  const merged = addFacts(stored, sent);
  if (typeof merged !== 'string')
    return keep(stored, 'duplicate', merged, mergeAttributes(stored.attributes, sent.attributes));
  const message = `${merged}: differs from the record already stored under this id, which stays`;
  return { outcome: rejected('CONFLICT', message), kept: stored };
}

function resendReading<Item extends RuntimeEvent | Attempt>(stored: Item, sent: Item): Resent<Item> {
  const kept = revise(stored, sent);
  return keep(
    stored,
    kept === stored ? 'duplicate' : 'accepted',
    kept,
    mergeAttributes(stored.attributes, sent.attributes),
  );
}

const resendEvent = (stored: RuntimeEvent, sent: RuntimeEvent): Resent<RuntimeEvent> =>
  isReading(stored) && isReading(sent) ? resendReading(stored, sent) : resendRecord(stored, sent);

/** Its price stays as it was frozen. */
function addAttemptFacts(stored: Attempt, { details, fingerprint }: Attempt): Attempt {
  const { rates, usage, sentRates, priceSought, ...facts } = details;
  const merged = addFacts<Partial<Attempt>>(stored, { details: facts, fingerprint });
  return typeof merged === 'string' ? stored : (merged as Attempt);
}

function resendAttempt(stored: Attempt, sent: Attempt): Resent<Attempt> {
  if (isReading(stored) && isReading(sent)) return resendReading(stored, sent);
  const { verdict, supersededDigests } = settle(stored, sent);
  // A loser adds names but changes none, so the result is the same in either order.
  const given = verdict === 'loses' ? mergeAttributes(sent.attributes, stored.attributes) : sent.attributes;
  let winner = verdict === 'wins' ? sent : stored;
  if (verdict === 'same') winner = addAttemptFacts(stored, sent);
  if (supersededDigests !== winner.supersededDigests) winner = { ...winner, supersededDigests };
  return keep(stored, verdict === 'wins' ? 'accepted' : 'duplicate', winner, mergeAttributes(stored.attributes, given));
}

/** Sets the names that `sent` has, in each layer. Returns `kept` itself where that changes nothing. */
function withMendedAttributes(kept: Span, stored: Span, sent: Span): Span {
  const mended = { ...kept };
  for (const layer of SPAN_ATTRIBUTE_LAYERS) mended[layer] = overlayAttributes(stored[layer], sent[layer]);
  return SPAN_ATTRIBUTE_LAYERS.every((layer) => mended[layer] === kept[layer]) ? kept : mended;
}

/** A span sent again mends its attributes. It replaces its stand-in, and the fewer facts that format 1 kept of it. */
function resendSpan(stored: Span, sent: Span): Resent<Span> {
  if (stored.facts.unreadable !== sent.facts.unreadable)
    return sent.facts.unreadable ? { outcome: 'duplicate', kept: stored } : { outcome: 'accepted', kept: sent };
  if (stored.facts.scope !== undefined || sent.facts.scope === undefined)
    return { outcome: 'duplicate', kept: withMendedAttributes(stored, stored, sent) };
  const facts = { ...sent.facts, errorMessage: sent.facts.errorMessage ?? stored.facts.errorMessage };
  return { outcome: 'duplicate', kept: withMendedAttributes({ ...sent, facts }, stored, sent) };
}

function resendUnreadable(stored: Unreadable, sent: Unreadable): Resent<Unreadable> {
  const placed = stored.turnId === null && sent.turnId !== null ? sent : stored;
  return keep(stored, 'duplicate', placed, overlayAttributes(stored.attributes, sent.attributes));
}

export const RESEND_RULES: { [Kind in RecordKind]: ResendRule<RecordsByKind[Kind]> } = {
  event: { identityOf: (event) => `${event.sessionId}\0${event.id}`, resend: resendEvent },
  attempt: { identityOf: (attempt) => `${attempt.sessionId}\0${attempt.attemptId}`, resend: resendAttempt },
  receipt: { identityOf: (receipt) => receipt.id, resend: resendRecord },
  span: { identityOf: (span) => span.traceId + span.spanId, resend: resendSpan },
  unreadable: { identityOf: (each) => `${each.sessionId}\0${each.kind}\0${each.recordId}`, resend: resendUnreadable },
};

/** What a store would hold after receiving the records in this order. */
export function withoutRepeats<Kind extends RecordKind>(
  kind: Kind,
  records: readonly RecordsByKind[Kind][],
): RecordsByKind[Kind][] {
  const { identityOf, resend } = RESEND_RULES[kind];
  const kept = new Map<string, RecordsByKind[Kind]>();
  for (const record of records) {
    const stored = kept.get(identityOf(record));
    kept.set(identityOf(record), stored ? resend(stored, record).kept : record);
  }
  return [...kept.values()];
}
