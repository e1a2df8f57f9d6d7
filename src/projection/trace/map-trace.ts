import type { TurnRecords, Unreadable } from '../../model/records.ts';
import type { Span } from '../../model/span.ts';
import type { Repricer } from '../../pricing/price.ts';
import { runsLackingCalls, traceRuns } from './agent-runs.ts';
import { traceAttempts } from './attempts.ts';
import { attributesOfLoneSpan } from './attribution.ts';
import { traceEvents } from './events.ts';
import { type NewSpanPrice, priceOfRequest } from './prices.ts';
import { analyse, layOut, type TraceLayout } from './trace.ts';

export interface MappedTrace extends Required<TurnRecords> {
  unreadable: Unreadable[];
  newPrices: NewSpanPrice[];
}

const isAgentWork = (span: Span): boolean => span.facts.role !== 'other';

function asUnreadable(span: Span, { turnOfBadSpan }: TraceLayout): Unreadable {
  const { sessionId, runId, turnId } = turnOfBadSpan(span);
  const attributes = attributesOfLoneSpan(span);
  return { sessionId, runId, turnId, kind: 'unidentified', recordId: span.spanId, at: span.startedAt, attributes };
}

/** Maps all the spans of one trace to the records of its turns. A trace with no agent work gives no turn. */
export function mapTrace(traceId: string, spans: readonly Span[], reprice?: Repricer): MappedTrace {
  const layout = layOut(traceId, spans);
  const isAgents = layout.turns[0].sessionId !== traceId || spans.some(isAgentWork);
  const unreadable = isAgents ? layout.badSpans.map((span) => asUnreadable(span, layout)) : [];
  const newPrices: NewSpanPrice[] = [];
  if (!layout.nodes.some((node) => isAgentWork(node.span)))
    return { events: [], attempts: [], runs: [], unreadable, newPrices };

  const trace = analyse(layout);
  const lackingCalls = runsLackingCalls(trace);
  return {
    events: traceEvents(trace, lackingCalls),
    attempts: traceAttempts(trace, (request) => priceOfRequest(request, reprice, newPrices)),
    runs: traceRuns(trace, lackingCalls),
    unreadable,
    newPrices,
  };
}
