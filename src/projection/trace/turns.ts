// A trace is one turn, unless its outermost runs show that it holds several.
import { groupBy, type NonEmpty } from '../../model/collections.ts';
import { later } from '../../model/instant.ts';
import type { TurnKey } from '../../model/records.ts';
import type { Span } from '../../model/span.ts';
import { compareCodePoints } from '../../model/text.ts';
import { isSubgraph } from './runs.ts';
import { type ByNode, compareByStart, handDown, handUp, isFromFormat1, outermost, type SpanNode } from './tree.ts';

export interface TraceTurn extends TurnKey {
  /** Its outermost runs, by start. */
  runs: SpanNode[];
}

export interface TraceTurns {
  turns: NonEmpty<TraceTurn>;
  isSplit: boolean;
  /** Null for a span of a split trace that is no step and lies outside every run, such as a worker's root. */
  turnOf: ByNode<TraceTurn | null>;
  turnOfBadSpan(span: Span): TraceTurn;
}

const LONGEST_PAUSE = 60n * 1_000_000n;

/** The session that the outermost span names. A bad span's word counts only when no other has any. */
function namedSession(nodes: readonly SpanNode[], badSpans: readonly Span[]): string | null {
  const spans = nodes
    .map((node) => node.span)
    .concat(badSpans.toSorted((a, b) => compareCodePoints(a.spanId, b.spanId)));
  return (
    spans.find((span) => span.session)?.session ?? spans.find((span) => span.resourceSession)?.resourceSession ?? null
  );
}

/** Takes one session's runs by start. A running turn's root has not arrived yet, so little else may part them. */
function splitAtPauses(runs: readonly SpanNode[]): SpanNode[][] {
  const groups: SpanNode[][] = [];
  let end = 0n;
  for (const run of runs) {
    const { startedAt, endedAt, parentId, facts } = run.span;
    const isOrphan = run.parent === null && parentId !== null;
    if (groups.length === 0 || (isOrphan && (facts.remoteParent || startedAt > end + LONGEST_PAUSE))) groups.push([]);
    groups.at(-1)?.push(run);
    end = later(end, endedAt);
  }
  return groups;
}

function groupRuns(
  nodes: readonly SpanNode[],
  runs: readonly SpanNode[],
  fallback: string,
  namedAbove: ByNode<string | null>,
) {
  const namedWithin = handUp<string | null>(
    nodes,
    (node, ofChild) => node.span.session ?? node.children.map(ofChild).find(Boolean) ?? null,
  );
  const sessionOf = (run: SpanNode): string | null => namedAbove(run) ?? namedWithin(run) ?? run.span.resourceSession;
  const earliest = runs.map(sessionOf).find(Boolean) ?? fallback;
  return [...groupBy(runs, (run) => sessionOf(run) ?? earliest)]
    .flatMap(([sessionId, ofSession]) => splitAtPauses(ofSession).map((group) => ({ sessionId, runs: group })))
    .sort((left, right) => compareByStart(left.runs[0] as SpanNode, right.runs[0] as SpanNode));
}

export function findTurns(
  traceId: string,
  nodes: readonly SpanNode[],
  badSpans: readonly Span[],
  runOf: ByNode<SpanNode | null>,
): TraceTurns {
  const runs = outermost(nodes, (node) => runOf(node) === node).filter((run) => !isSubgraph(run));
  const whole: TraceTurn = {
    sessionId: namedSession(nodes, badSpans) ?? traceId,
    runId: traceId,
    turnId: traceId,
    runs,
  };
  const unsplit: TraceTurns = { turns: [whole], isSplit: false, turnOf: () => whole, turnOfBadSpan: () => whole };
  if (runs.length < 2 || runs.some(isFromFormat1)) return unsplit;

  const namedAbove = handDown<string | null>(nodes, null, (node, above) => above ?? node.span.session);
  const groups = groupRuns(nodes, runs, whole.sessionId, namedAbove);
  if (groups.length < 2) return unsplit;

  const turns = groups.map((group) => ({
    ...group,
    runId: traceId,
    turnId: group.runs[0]?.span.spanId,
  })) as NonEmpty<TraceTurn>;
  const ofRun = new Map(turns.flatMap((turn) => turn.runs.map((run) => [run, turn] as const)));
  const ofSession = groupBy([...turns], (turn) => turn.sessionId);
  /** Its session's latest turn that had begun. A session whose run has not arrived gets a turn with the trace's id. */
  const turnNamed = (sessionId: string, { startedAt }: Span): TraceTurn => {
    let named = ofSession.get(sessionId);
    if (!named) {
      named = [{ ...whole, sessionId, runs: [] }];
      ofSession.set(sessionId, named);
      turns.push(named[0]);
    }
    return named.findLast((turn) => (turn.runs[0]?.span.startedAt ?? 0n) <= startedAt) ?? named[0];
  };

  const inRun = handDown<TraceTurn | null>(nodes, null, (node, above) => above ?? ofRun.get(node) ?? null);
  const turnOf = handDown<TraceTurn | null>(nodes, null, (node) => {
    const { role } = node.span.facts;
    if (inRun(node) || (role !== 'model' && role !== 'tool' && runOf(node) === null)) return inRun(node);
    const sessionId = namedAbove(node) ?? node.span.resourceSession;
    return sessionId === null ? turns[0] : turnNamed(sessionId, node.span);
  });
  const byId = new Map(nodes.map((node) => [node.span.spanId as string | null, node]));
  const turnOfBadSpan = (span: Span): TraceTurn => {
    const parent = byId.get(span.parentId);
    return (parent && inRun(parent)) ?? (span.session === null ? turns[0] : turnNamed(span.session, span));
  };
  return { turns, isSplit: true, turnOf, turnOfBadSpan };
}
