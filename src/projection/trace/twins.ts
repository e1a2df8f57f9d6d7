// Two instrumentations of one client each make a span of every request, and neither span is beneath the other.
import type { Instant } from '../../model/instant.ts';
import { absorb, baseModel, inputsAgree, type SpanRequest } from './request.ts';
import { type ByNode, isFromFormat1, type SpanNode } from './tree.ts';

const LEEWAY = 50_000n;
// Bounds the work where thousands of requests overlap.
const NEIGHBOURS = 500;
// Nearest output count first. A stream's may be off by one.
const OUTPUT_TOLERANCES = [0, 1, Number.POSITIVE_INFINITY];

const distance = (left: Instant, right: Instant): Instant => (left > right ? left - right : right - left);
const lengthOf = ({ node: { span } }: SpanRequest): Instant => span.endedAt - span.startedAt;

const liesWithin = ({ node: { span: inner } }: SpanRequest, { node: { span: outer } }: SpanRequest): boolean =>
  inner.startedAt >= outer.startedAt - LEEWAY && inner.endedAt <= outer.endedAt + LEEWAY;

const scopesOf = ({ node, others }: SpanRequest): (string | undefined)[] =>
  [node, ...others].map(({ span }) => span.facts.scope);

const isRefusal = ({ facts }: SpanRequest): boolean => facts.failed === true && !facts.usage;

const namesOf = ({ facts }: SpanRequest): string[] =>
  [facts.model, facts.requestedModel].flatMap((name) => (name ? baseModel(name) : []));

/** One that names no model may be of any, where both have an input count to compare, or both were refused. */
function modelsAgree(left: SpanRequest, right: SpanRequest): boolean {
  const [ofLeft, ofRight] = [namesOf(left), namesOf(right)];
  if (ofLeft.length > 0 && ofRight.length > 0) return ofLeft.some((name) => ofRight.includes(name));
  return [left, right].every(isRefusal) || [left, right].every(({ facts }) => facts.usage?.input !== undefined);
}

function outputDistance({ facts: left }: SpanRequest, { facts: right }: SpanRequest): number {
  if (left.usage?.output === undefined || right.usage?.output === undefined) return Number.MAX_SAFE_INTEGER;
  return Math.abs(left.usage.output - right.usage.output);
}

function mayBeTwins(left: SpanRequest, right: SpanRequest): boolean {
  const failsAlike = (!isRefusal(left) || right.facts.failed) && (!isRefusal(right) || left.facts.failed);
  return (
    Boolean(failsAlike) &&
    (liesWithin(left, right) || liesWithin(right, left)) &&
    inputsAgree(left.facts.usage, right.facts.usage) &&
    !scopesOf(left).some((scope) => scopesOf(right).includes(scope)) &&
    modelsAgree(left, right)
  );
}

/** `around` is another scope's telling of `call`. A parallel call that was already under way is no later try. */
function mayBeEarlierTry(refusal: SpanRequest, around: SpanRequest, call: SpanRequest): boolean {
  const isOwnScope = ({ node }: SpanRequest): boolean => scopesOf(refusal).includes(node.span.facts.scope);
  return (
    !isOwnScope(around) &&
    liesWithin(refusal, around) &&
    (!isOwnScope(call) || call.node.span.startedAt >= refusal.node.span.endedAt - LEEWAY) &&
    modelsAgree(refusal, call)
  );
}

/** The best of the requests near the one at `index`, by `rank`. Undefined rules one out. */
function bestNeighbour(
  requests: readonly SpanRequest[],
  index: number,
  rank: (other: SpanRequest) => number | undefined,
): SpanRequest | undefined {
  const { endedAt } = (requests[index] as SpanRequest).node.span;
  let best: { request: SpanRequest; rank: number; apart: Instant } | undefined;
  for (let at = Math.max(index - NEIGHBOURS, 0); at < Math.min(index + NEIGHBOURS, requests.length); at++) {
    const request = requests[at] as SpanRequest;
    if (request.node.span.startedAt > endedAt + LEEWAY) break;
    const found = at === index ? undefined : rank(request);
    if (found === undefined || found > (best?.rank ?? found)) continue;
    const apart = distance(request.node.span.endedAt, endedAt);
    if (!best || found < best.rank || apart < best.apart) best = { request, rank: found, apart };
  }
  return best?.request;
}

/** Takes and returns requests by start, with each set of twins as one. */
export function mergeTwins(all: SpanRequest[], runDepthOf: ByNode<number>): SpanRequest[] {
  const requests = all.filter(({ node }) => !isFromFormat1(node) && node.span.facts.role === 'model');
  if (requests.every(({ facts }) => facts.scope === requests[0]?.facts.scope)) return all;

  /** From each outer twin to its inner one. */
  const absorbed = new Map<SpanRequest, SpanRequest>();
  const deeper = (left: SpanNode, right: SpanNode): SpanNode => (runDepthOf(right) > runDepthOf(left) ? right : left);
  for (const tolerance of OUTPUT_TOLERANCES) {
    requests.forEach((request, index) => {
      const rank = (other: SpanRequest): number | undefined => {
        const apart = outputDistance(request, other);
        return apart <= tolerance && !absorbed.has(other) && mayBeTwins(request, other) ? apart : undefined;
      };
      // A refusal waits for the span around it to choose, which takes the last of its tries.
      const chooses = (other: SpanRequest): boolean => !isRefusal(request) || lengthOf(request) >= lengthOf(other);
      while (!absorbed.has(request)) {
        const twin = bestNeighbour(requests, index, (other) => (chooses(other) ? rank(other) : undefined));
        if (!twin) break;
        const [inner, outer] = lengthOf(twin) <= lengthOf(request) ? [twin, request] : [request, twin];
        absorb(inner, outer.node, outer.facts);
        inner.others.push(...outer.others);
        inner.place = deeper(inner.place, outer.place);
        absorbed.set(outer, inner);
      }
    });
  }

  const mergedOf = (request: SpanRequest): SpanRequest => {
    const inner = absorbed.get(request);
    return inner ? mergedOf(inner) : request;
  };
  // A call's last try may start long after a refusal, so the call is found by the span around them both.
  requests.forEach((request, index) => {
    if (absorbed.has(request) || !isRefusal(request)) return;
    const around = bestNeighbour(requests, index, (other) =>
      mayBeEarlierTry(request, other, mergedOf(other)) ? 0 : undefined,
    );
    const call = around && mergedOf(around);
    if (call) Object.assign(request, { attemptOf: call, place: deeper(request.place, call.place) });
  });
  return all.filter((request) => !absorbed.has(request));
}
