// How tools and runs ended, where their spans do not simply say.
import { type Instant, later } from '../../model/instant.ts';
import { type ByNode, handUp, isFromFormat1, type SpanNode } from './tree.ts';

/** A tool's span directly beneath one of the same name, such as an MCP client's, is the same call. */
export function repeatsTool(node: SpanNode): boolean {
  const [own, above] = [node.span.facts, node.parent?.span.facts];
  return own.role === 'tool' && above?.role === 'tool' && own.toolName === above.toolName && !isFromFormat1(node);
}

export interface Outcomes {
  /** A span's end, or that of one beneath it: clocks let a child end after its parent. */
  latestEnd: ByNode<Instant>;
  /** The span that tells of a tool's or a run's failure. Null where it did not fail. */
  failureOf: ByNode<SpanNode | null>;
}

const GAVE_UP = /abort|cancel/i;

export function findOutcomes(nodes: readonly SpanNode[], runOf: ByNode<SpanNode | null>): Outcomes {
  const latestEnd = handUp<Instant>(nodes, (node, ofChild) =>
    node.children.reduce((end, child) => later(end, ofChild(child)), node.span.endedAt),
  );
  const lastStep = handUp<SpanNode | null>(nodes, (node, ofChild) => {
    const { role } = node.span.facts;
    if (role === 'tool' || role === 'model') return node;
    return node.children.reduce<SpanNode | null>((last, child) => {
      const step = ofChild(child);
      return step && (!last || latestEnd(step) >= latestEnd(last)) ? step : last;
    }, null);
  });

  const failureOf = handUp<SpanNode | null>(nodes, (node, ofChild) => {
    const { failed, ok, role } = node.span.facts;
    if (failed) return node;
    if (ok || isFromFormat1(node)) return null;
    if (role === 'tool') {
      const part = node.children.findLast((child) => child.span.facts.partOfTool || repeatsTool(child));
      return part ? ofChild(part) : null;
    }
    // Many agents never set a status, and one that dies does so of its last model call.
    const last = runOf(node) === node ? lastStep(node)?.span.facts : undefined;
    return last?.role === 'model' && last.failed && !GAVE_UP.test(last.errorClass ?? '') ? node : null;
  });
  return { latestEnd, failureOf };
}
