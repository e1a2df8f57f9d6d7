import { groupBy, type NonEmpty } from '../../model/collections.ts';
import { absorb, inputsAgree, type SpanRequest } from './request.ts';
import { type ByNode, compareByStart, handDown, handUp, isFromFormat1, type SpanNode } from './tree.ts';
import { mergeTwins } from './twins.ts';

/** The requests beneath a span, down to any tool or agent. */
interface Beneath {
  withUsage: SpanRequest | 'several' | null;
  last: SpanRequest;
}

const startsAfresh = ({ span }: SpanNode): boolean => span.facts.role === 'tool' || span.facts.role === 'agent';
const requestOf = (node: SpanNode): SpanRequest => ({ node, others: [], place: node, facts: node.span.facts });

/** OpenInference calls any span with a GenAI attribute a model's, such as an app's own that only names its conversation. */
const isMislabelled = ({ span: { facts }, children }: SpanNode): boolean =>
  (facts.model ?? facts.usage ?? facts.reportedCost) === undefined &&
  children.some((child) => child.span.facts.role === 'agent' && !isFromFormat1(child));

function together(left: Beneath | null, right: Beneath | null): Beneath | null {
  if (!left || !right) return left ?? right;
  return {
    withUsage: left.withUsage && right.withUsage ? 'several' : (left.withUsage ?? right.withUsage),
    last: compareByStart(left.last.node, right.last.node) > 0 ? left.last : right.last,
  };
}

/** The innermost model spans. One with model spans beneath it only repeats them, and may know more. */
function findModelRequests(nodes: readonly SpanNode[]): SpanRequest[] {
  const requests: SpanRequest[] = [];
  handUp<Beneath | null>(nodes, (node, ofChild) => {
    if (startsAfresh(node)) return null;
    const beneath = node.children.reduce<Beneath | null>((sum, child) => together(sum, ofChild(child)), null);
    const { role, usage } = node.span.facts;
    if (role !== 'model' || isMislabelled(node)) return beneath;
    if (!beneath) {
      const request = requestOf(node);
      requests.push(request);
      return { withUsage: usage ? request : null, last: request };
    }
    const { withUsage, last } = beneath;
    if (!withUsage && usage) {
      absorb(last, node);
      return { withUsage: last, last };
    }
    const only = withUsage ?? last;
    if (only !== 'several' && !isFromFormat1(node) && !isFromFormat1(only.node) && inputsAgree(only.facts.usage, usage))
      absorb(only, node);
    return beneath;
  });
  return requests;
}

/** A run that states a cost, with no request beneath it, is one request. */
function findRunRequests(nodes: readonly SpanNode[]): SpanRequest[] {
  const requests: SpanRequest[] = [];
  handUp<boolean>(nodes, (node, ofChild) => {
    const { role, reportedCost } = node.span.facts;
    if (role === 'model' || node.children.some(ofChild)) return true;
    return reportedCost !== undefined && requests.push(requestOf(node)) > 0;
  });
  return requests;
}

/** The span under which a failed request is retried: an outermost wrapper, or a run that calls the model itself. */
const findRetriers = (nodes: readonly SpanNode[]): ByNode<SpanNode | null> =>
  handDown<SpanNode | null>(nodes, null, (node, above) => {
    if (startsAfresh(node)) return node.span.facts.callsModel ? node : null;
    return above ?? (node.span.facts.role === 'model' ? node : null);
  });

/** The trace's requests, grouped into logical calls on evidence alone. Calls and their requests are by start. */
export function findCalls(nodes: readonly SpanNode[], runOf: ByNode<SpanNode | null>): NonEmpty<SpanRequest>[] {
  const runDepthOf = handDown(nodes, 0, (node, above) => above + Number(runOf(node) === node));
  const byStart = findModelRequests(nodes)
    .concat(findRunRequests(nodes))
    .sort((left, right) => compareByStart(left.node, right.node));
  const requests = mergeTwins(byStart, runDepthOf);

  const joined = new Map<SpanRequest, SpanRequest>();
  const leaderOf = (request: SpanRequest): SpanRequest => {
    let leader = request;
    for (let next = joined.get(leader); next; next = joined.get(leader)) leader = next;
    if (leader !== request) joined.set(request, leader);
    return leader;
  };
  const join = (request: SpanRequest, other: SpanRequest): void => {
    const [follower, leader] = [leaderOf(request), leaderOf(other)];
    if (follower !== leader) joined.set(follower, leader);
  };

  const retrierOf = findRetriers(nodes);
  const lastUnderRetrier = new Map<SpanNode, SpanRequest>();
  const lastWithId = new Map<string, SpanRequest>();
  for (const request of requests) {
    const { logicalCallId } = request.facts;
    if (logicalCallId !== undefined) {
      join(request, lastWithId.get(logicalCallId) ?? request);
      lastWithId.set(logicalCallId, request);
    }
    if (request.attemptOf) join(request, request.attemptOf);
    const retrier = retrierOf(request.place);
    if (!retrier || retrier === request.place) continue;
    const previous = lastUnderRetrier.get(retrier);
    if (previous?.facts.failed) join(request, previous);
    lastUnderRetrier.set(retrier, request);
  }
  return [...groupBy(requests, leaderOf).values()];
}
