// Which spans are runs of an agent.
import { type ByNode, handDown, isRoot, type SpanNode } from './tree.ts';

const UNNAMED_GRAPH = 'LangGraph';

/** A graph's own span looks like any chain, but its nodes are one graph deeper. */
function isGraph(node: SpanNode): boolean {
  const { role, graphDepth } = node.span.facts;
  if (role !== 'container') return false;
  if (node.children.some((child) => (child.span.facts.graphDepth ?? 0) > (graphDepth ?? 0))) return true;
  return graphDepth === 0 && (node.parent ? node.parent.span.facts.graphDepth === undefined : isRoot(node));
}

export const isSubgraph = ({ span }: SpanNode): boolean =>
  span.facts.role === 'container' && Boolean(span.facts.graphDepth);

/** The nearest run at or above each node. */
export const findRuns = (nodes: readonly SpanNode[]): ByNode<SpanNode | null> =>
  handDown<SpanNode | null>(nodes, null, (node, above) =>
    node.span.facts.role === 'agent' || isGraph(node) ? node : above,
  );

/** A subgraph has the name of its node. Beneath a tool that is the node of all tools, so there it has its own. */
export function nameOfRun(node: SpanNode): string | null {
  const { name, graphNode } = node.span.facts;
  const isNamed = node.parent?.span.facts.role === 'tool' && name !== UNNAMED_GRAPH;
  return (isNamed ? (name ?? graphNode) : (graphNode ?? name)) ?? null;
}
