import { groupBy } from '../../model/collections.ts';
import { type Instant, later } from '../../model/instant.ts';
import type { EventFacts, RuntimeEvent } from '../../model/records.ts';
import type { Span } from '../../model/span.ts';
import { repeatsTool } from './outcomes.ts';
import type { Trace } from './trace.ts';
import { compareByStart, isFromFormat1, isRoot, outermost, type SpanNode } from './tree.ts';
import type { TraceTurn } from './turns.ts';

const isContainer = ({ facts }: Span): boolean => facts.role === 'agent' || facts.role === 'container';
const isStep = ({ facts }: Span): boolean => facts.role === 'model' || facts.role === 'tool';

type AddEvent = (node: SpanNode, suffix: string, ts: Instant, facts: EventFacts) => void;

/** The error step of a failed turn, where it would say something that no other step does. */
function errorOf(failed: readonly SpanNode[], nodes: readonly SpanNode[]): [SpanNode, EventFacts['error']] | undefined {
  const teller = failed.find(({ span }) => span.facts.errorClass ?? span.facts.errorMessage) ?? failed[0];
  if (!teller) return undefined;
  const code = teller.span.facts.errorClass;
  const message =
    teller.span.facts.errorMessage ?? nodes.find(({ span }) => span.facts.errorMessage)?.span.facts.errorMessage;
  const isNews = message !== undefined || (code !== undefined && !isStep(teller.span));
  return isNews ? [teller, { code, message }] : undefined;
}

/** A turn is settled by its root or its last outermost run. An HTTP root can answer 200 for a failed agent. */
function addEnding(trace: Trace, turn: TraceTurn, nodes: readonly SpanNode[], add: AddEvent): void {
  const deciding = [...turn.runs.slice(-1), ...(trace.isSplit ? [] : nodes.filter(isRoot))];
  const failed = deciding.filter(trace.failureOf);
  const [teller, error] = errorOf(failed, nodes) ?? [];
  if (teller) {
    const ts = isFromFormat1(teller) ? teller.span.endedAt : trace.latestEnd(teller);
    add(teller, isStep(teller.span) ? ':error' : '', ts, { error });
  }
  const end = nodes.reduce((latest, { span }) => later(latest, span.endedAt), 0n);
  if (deciding[0]) add(deciding[0], ':status', end, { status: failed.length > 0 ? 'FAILED' : 'COMPLETED' });
}

export function traceEvents(trace: Trace, lackingCalls: ReadonlySet<SpanNode>): RuntimeEvent[] {
  const { nodes, turnOf, runOf, attributesOf, failureOf } = trace;
  const events: RuntimeEvent[] = [];
  const add: AddEvent = (node, suffix, ts, facts) => {
    const { sessionId, runId, turnId } = turnOf(node) as TraceTurn;
    facts.agentRunId = runOf(node)?.span.spanId;
    events.push({ sessionId, runId, turnId, id: node.span.spanId + suffix, ts, facts, attributes: attributesOf(node) });
  };
  const inTurns = nodes.filter(turnOf);

  for (const node of inTurns.toSorted(compareByStart)) {
    const { spanId, startedAt, endedAt, facts } = node.span;
    if (facts.role === 'tool' && !repeatsTool(node)) {
      const failure = failureOf(node)?.span.facts;
      add(node, '', startedAt, {
        dispatch: { toolName: facts.toolName ?? 'unknown', callId: facts.toolCallId, spanId },
      });
      const { errorClass, errorMessage } = failure ?? {};
      add(node, ':result', endedAt, {
        result: { callId: spanId, isError: failure !== undefined, errorClass, errorMessage },
      });
    } else if (facts.role !== 'model' || node.children.length > 0) {
      // These carry the span's times and attributes into the turn.
      add(node, ':start', startedAt, {});
      add(node, ':end', endedAt, lackingCalls.has(node) ? { usage: { lacksCalls: true } } : {});
    }
  }

  const statesUsage = (node: SpanNode): boolean =>
    isContainer(node.span) && Boolean(node.span.facts.usage && turnOf(node));
  for (const node of outermost(nodes, statesUsage)) {
    const { input, output } = node.span.facts.usage ?? {};
    add(node, ':usage', node.span.endedAt, { usage: { input, output, sumsCalls: true } });
  }
  for (const [turn, ofTurn] of groupBy(inTurns, turnOf)) addEnding(trace, turn as TraceTurn, ofTurn, add);
  return events;
}
