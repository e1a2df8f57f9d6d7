import type { Attributes } from '../../model/attributes.ts';
import type { NonEmpty } from '../../model/collections.ts';
import type { Span } from '../../model/span.ts';
import { attribution } from './attribution.ts';
import { findOutcomes, type Outcomes } from './outcomes.ts';
import type { SpanRequest } from './request.ts';
import { findCalls } from './requests.ts';
import { findRuns } from './runs.ts';
import { type ByNode, outermostFirst, type SpanNode } from './tree.ts';
import { findTurns, type TraceTurns } from './turns.ts';

/** Which turn each span of a trace is in. */
export interface TraceLayout extends TraceTurns {
  nodes: SpanNode[];
  badSpans: Span[];
  runOf: ByNode<SpanNode | null>;
}

export function layOut(traceId: string, spans: readonly Span[]): TraceLayout {
  const badSpans = spans.filter((span) => span.facts.unreadable);
  const nodes = outermostFirst(badSpans.length > 0 ? spans.filter((span) => !span.facts.unreadable) : spans);
  const runOf = findRuns(nodes);
  return { nodes, badSpans, runOf, ...findTurns(traceId, nodes, badSpans, runOf) };
}

/** All that is worked out from the shape of a trace. */
export interface Trace extends TraceLayout, Outcomes {
  calls: NonEmpty<SpanRequest>[];
  attributesOf: ByNode<Attributes>;
}

export function analyse(layout: TraceLayout): Trace {
  const { nodes, runOf } = layout;
  const found = { calls: findCalls(nodes, runOf), attributesOf: attribution(nodes) };
  return Object.assign(found, layout, findOutcomes(nodes, runOf));
}
