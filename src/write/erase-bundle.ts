// What an erasure leaves of one bundle.
import { type Attribute, type Attributes, attributeOf } from '../model/attributes.ts';
import type { Bundle } from '../model/bundle.ts';
import type { TurnKey } from '../model/records.ts';
import { SPAN_ATTRIBUTE_LAYERS, type Span } from '../model/span.ts';
import { mapTrace } from '../projection/trace/map-trace.ts';
import { layOut } from '../projection/trace/trace.ts';
import { handDown, outermostFirst } from '../projection/trace/tree.ts';
import type { EraseTarget } from '../store/erasure.ts';

function without(attributes: Attributes, { name, value }: Attribute): Attributes {
  if (attributeOf(attributes, name) !== value) return attributes;
  return Object.fromEntries(Object.entries(attributes).filter(([other]) => other !== name));
}

/** A nearer value hid the pair, so the spans are another's and only the pair goes. */
function withoutPair(spans: readonly Span[], pair: Attribute): Span[] {
  const stripped = new Map<Attributes, Attributes>();
  const strip = (attributes: Attributes): Attributes =>
    stripped.getOrInsertComputed(attributes, () => without(attributes, pair));
  return spans.map((span) => {
    const kept = {
      ...span,
      attributes: strip(span.attributes),
      resource: strip(span.resource),
      batch: strip(span.batch),
    };
    return SPAN_ATTRIBUTE_LAYERS.every((layer) => kept[layer] === span[layer]) ? span : kept;
  });
}

/** The spans that name the session go, with those beneath them that name no other. A resource only loses the name. */
function withoutSession(spans: readonly Span[], sessionId: string): Span[] {
  const nodes = outermostFirst(spans);
  const named = handDown<string | null>(nodes, null, (node, above) => node.span.session ?? above);
  return nodes
    .filter((node) => named(node) !== sessionId)
    .map(({ span }) => (span.resourceSession === sessionId ? { ...span, resourceSession: null } : span));
}

/** The spans of other sessions' turns stay, and with them those of no turn, such as a worker's root. */
function withoutTurns({ id, span: spans }: Bundle, sessionIds: ReadonlySet<string>): Span[] {
  const { nodes, badSpans, turns, turnOf, turnOfBadSpan } = layOut(id, spans);
  const isErased = (turn: TurnKey | null): boolean => turn !== null && sessionIds.has(turn.sessionId);
  if (turns.every(isErased)) return [];
  return [
    ...nodes.filter((node) => !isErased(turnOf(node))).map((node) => node.span),
    ...badSpans.filter((span) => !isErased(turnOfBadSpan(span))),
  ];
}

function spansLeft(bundle: Bundle, sessionIds: ReadonlySet<string>, target: EraseTarget): Span[] {
  const { events, attempts, unreadable } = mapTrace(bundle.id, bundle.span);
  // A trace that shows nowhere goes whole.
  if (events.length + attempts.length + unreadable.length === 0) return [];
  const spans = withoutTurns(bundle, sessionIds);
  if ('sessionId' in target) return withoutSession(spans, target.sessionId);
  // Not before the pair's sessions are gone, since it is what finds them.
  return 'attribute' in target && sessionIds.size === 0 ? withoutPair(spans, target.attribute) : spans;
}

/** A record that stays as it is remains the same object. */
export function eraseFromBundle(bundle: Bundle, sessionIds: ReadonlySet<string>, target: EraseTarget): Bundle {
  const stays = ({ sessionId }: { sessionId: string }): boolean => !sessionIds.has(sessionId);
  return {
    id: bundle.id,
    event: bundle.event.filter(stays),
    attempt: bundle.attempt.filter(stays),
    unreadable: bundle.unreadable.filter(stays),
    span: spansLeft(bundle, sessionIds, target),
  };
}
