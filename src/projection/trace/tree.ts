import { compareInstants } from '../../model/instant.ts';
import type { Span } from '../../model/span.ts';

export interface SpanNode {
  span: Span;
  /** Null for a root, for a span whose parent has not arrived, and where a cycle was cut. */
  parent: SpanNode | null;
  children: SpanNode[];
  /** Its place among the trace's nodes. */
  index: number;
}

/** A value for each node of a trace. */
export type ByNode<Value> = (node: SpanNode) => Value;

export function compareByStart(left: SpanNode, right: SpanNode): number {
  return (
    compareInstants(left.span.startedAt, right.span.startedAt) ||
    compareInstants(left.span.endedAt, right.span.endedAt) ||
    (left.span.spanId < right.span.spanId ? -1 : 1)
  );
}

/** Cuts each parent cycle above its earliest span, so that the cut does not depend on arrival order. */
function cutCycles(nodes: readonly SpanNode[]): void {
  const reachedFrom = new Map<SpanNode, SpanNode>();
  for (const start of nodes) {
    let node: SpanNode | null = start;
    while (node && !reachedFrom.has(node)) {
      reachedFrom.set(node, start);
      node = node.parent;
    }
    if (!node || reachedFrom.get(node) !== start) continue;
    let earliest = node;
    for (let member = node.parent; member && member !== node; member = member.parent) {
      if (compareByStart(member, earliest) < 0) earliest = member;
    }
    earliest.parent = null;
  }
}

/** The spans outermost first, level by level, so every parent precedes its children. Nothing recurses. */
export function outermostFirst(spans: readonly Span[]): SpanNode[] {
  const nodes = spans.map((span): SpanNode => ({ span, parent: null, children: [], index: 0 })).sort(compareByStart);
  const byId = new Map<string | null, SpanNode>();
  for (const node of nodes) byId.set(node.span.spanId, node);
  for (const node of nodes) node.parent = byId.get(node.span.parentId) ?? null;
  cutCycles(nodes);

  const ordered = nodes.filter((node) => node.span.parentId === null);
  for (const node of nodes) {
    if (node.parent) node.parent.children.push(node);
    else if (node.span.parentId !== null) ordered.push(node);
  }
  for (const node of ordered) {
    for (const child of node.children) ordered.push(child);
  }
  ordered.forEach((node, index) => {
    node.index = index;
  });
  return ordered;
}

/** Hands a value down the tree: each node's is made from its parent's. */
export function handDown<Value>(
  nodes: readonly SpanNode[],
  atTop: Value,
  next: (node: SpanNode, ofParent: Value) => Value,
): ByNode<Value> {
  const values: Value[] = [];
  for (const node of nodes) values.push(next(node, node.parent ? (values[node.parent.index] as Value) : atTop));
  return (node) => values[node.index] as Value;
}

/** Hands a value up the tree: each node's is made from its children's. */
export function handUp<Value>(
  nodes: readonly SpanNode[],
  next: (node: SpanNode, ofChild: ByNode<Value>) => Value,
): ByNode<Value> {
  const values: Value[] = new Array(nodes.length);
  const ofNode: ByNode<Value> = (node) => values[node.index] as Value;
  for (let index = nodes.length - 1; index >= 0; index--) values[index] = next(nodes[index] as SpanNode, ofNode);
  return ofNode;
}

/** The matching nodes that have no matching ancestor, by start. */
export function outermost(nodes: readonly SpanNode[], matches: ByNode<boolean>): SpanNode[] {
  const found: SpanNode[] = [];
  const open = nodes.filter((node) => node.parent === null);
  for (const node of open) {
    if (matches(node)) found.push(node);
    else for (const child of node.children) open.push(child);
  }
  return found.sort(compareByStart);
}

/** Nothing will arrive above it: it has no parent, or one in another process that has not told us of it. */
export const isRoot = ({ span, parent }: SpanNode): boolean =>
  span.parentId === null || (parent === null && span.facts.remoteParent === true);

/** Format 1 kept too little of a span for the rules on runs, splits and repeats, so those leave it alone. */
export const isFromFormat1 = ({ span }: SpanNode): boolean => span.facts.scope === undefined;
