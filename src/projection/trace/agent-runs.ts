import { REASON } from '../../model/cost.ts';
import type { AgentRunRecord } from '../../model/records.ts';
import { repeatsTool } from './outcomes.ts';
import { nameOfRun } from './runs.ts';
import type { Trace } from './trace.ts';
import { handDown, handUp, type SpanNode } from './tree.ts';

/** The runs that call a model themselves, and have no span of doing so. */
export function runsLackingCalls({ nodes, calls, runOf }: Trace): Set<SpanNode> {
  const lacking = new Set(nodes.filter((node) => node.span.facts.callsModel));
  for (const { node, others } of lacking.size > 0 ? calls.flat() : [])
    for (const teller of [node, ...others]) lacking.delete(runOf(teller) as SpanNode);
  return lacking;
}

/** The innermost runs that state more output than their requests have. */
function runsWithUnexplainedUsage({ nodes, calls, runOf }: Trace): Set<SpanNode> {
  const found = new Set<SpanNode>();
  if (!nodes.some((node) => runOf(node) === node && node.span.facts.usage)) return found;
  const outputAt = new Map(calls.flat().map(({ place, facts }) => [place, facts.usage?.output ?? 0]));
  handUp<number>(nodes, (node, ofChild) => {
    const explained = node.children.reduce((sum, child) => sum + ofChild(child), outputAt.get(node) ?? 0);
    const stated = runOf(node) === node ? (node.span.facts.usage?.output ?? 0) : 0;
    if (stated > explained) found.add(node);
    return Math.max(stated, explained);
  });
  return found;
}

/** Each before the runs beneath it. */
export function traceRuns(trace: Trace, lackingCalls: ReadonlySet<SpanNode>): AgentRunRecord[] {
  const { nodes, badSpans, runOf, turnOf, failureOf } = trace;
  const unexplained = runsWithUnexplainedUsage(trace);
  const parentsOfBad = new Set(badSpans.map((span) => span.parentId));
  const damaged = new Set(
    badSpans.length > 0 ? nodes.filter((node) => parentsOfBad.has(node.span.spanId)).map(runOf) : [],
  );
  const toolOf = handDown<SpanNode | null>(nodes, null, (node, above) => {
    if (runOf(node) === node) return null;
    return node.span.facts.role === 'tool' && !repeatsTool(node) ? node : above;
  });

  return nodes.flatMap((node) => {
    const turn = runOf(node) === node && turnOf(node);
    if (!turn) return [];
    const { span, parent } = node;
    return {
      sessionId: turn.sessionId,
      runId: turn.runId,
      turnId: turn.turnId,
      agentRunId: span.spanId,
      name: nameOfRun(node),
      parentAgentRunId: (parent && runOf(parent)?.span.spanId) ?? null,
      startedByStepId: (parent && toolOf(parent)?.span.spanId) ?? null,
      status: failureOf(node) ? 'FAILED' : 'COMPLETED',
      startedAt: span.startedAt,
      endedAt: span.endedAt,
      gapReasons:
        (lackingCalls.has(node) || unexplained.has(node) ? REASON.CALLS_NOT_RECORDED : 0) |
        (damaged.has(node) ? REASON.UNREADABLE_RECORDS : 0),
    };
  });
}
