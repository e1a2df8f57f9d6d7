import { type Attributes, NO_ATTRIBUTES, overlayAttributes } from '../../model/attributes.ts';
import type { Span } from '../../model/span.ts';
import { handDown, type SpanNode } from './tree.ts';

/** Spans that share their layers get one shared set, however large it is. */
function sharingOverlay(): typeof overlayAttributes {
  const made = new Map<Attributes, Map<Attributes, Attributes>>();
  return (farther, nearer) => {
    if (farther === NO_ATTRIBUTES) return nearer;
    if (nearer === NO_ATTRIBUTES) return farther;
    const overFarther = made.getOrInsertComputed(farther, () => new Map());
    return overFarther.getOrInsertComputed(nearer, () => overlayAttributes(farther, nearer));
  };
}

/** Each span's attributes: its own, else its nearest ancestor's, else its resource's, else its batch's. */
export function attribution(nodes: readonly SpanNode[]): (node: SpanNode) => Attributes {
  const overlay = sharingOverlay();
  const inherited = handDown(nodes, NO_ATTRIBUTES, (node, above) => overlay(above, node.span.attributes));
  return (node) => overlay(overlay(node.span.batch, node.span.resource), inherited(node));
}

/** A span's attributes without those of its ancestors. */
export const attributesOfLoneSpan = ({ batch, resource, attributes }: Span): Attributes =>
  overlayAttributes(overlayAttributes(batch, resource), attributes);
