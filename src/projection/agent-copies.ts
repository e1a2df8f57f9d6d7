// Which of a coding agent's tellings repeat a better one. Nothing here depends on the order of arrival.
import { compareInstants, later } from '../model/instant.ts';
import { compareCodePoints } from '../model/text.ts';
import { OUTPUTS, RANK, type RequestTerms, requestTermsOf, turnTermsOf } from './agent-tellings.ts';
import type { Told } from './told.ts';

const SECOND = 1_000_000n;
const FAILURES_APART = 2n * SECOND;
// A transcript's unfinished count may be from the start of a long stream.
const UNFINISHED_APART = 15n * 60n * SECOND;
// Bounds the work where thousands of requests are alike.
const NEIGHBOURS = 30;

interface Request<Item> extends RequestTerms {
  telling: Item;
  /** The tellings known to be of the same request, itself among them. */
  same: Request<Item>[];
}

const apart = ({ telling: left }: Request<Told>, { telling: right }: Request<Told>): bigint =>
  left.receivedAt > right.receivedAt ? left.receivedAt - right.receivedAt : right.receivedAt - left.receivedAt;

/** How surely two tellings with one key are of one request, from 0 for the surest. Undefined where they are not. */
function doubtOf(left: Request<Told>, right: Request<Told>): number | undefined {
  if (left.output === right.output) return undefined;
  if (left.requestId && right.requestId) return left.requestId === right.requestId ? 0 : undefined;
  if (left.outputTokens === undefined || right.outputTokens === undefined)
    return apart(left, right) <= FAILURES_APART ? 2 : undefined;
  if (left.outputTokens === right.outputTokens) return 1;
  const fewer = left.outputTokens < right.outputTokens ? left : right;
  return fewer.rank & RANK.finished || apart(left, right) > UNFINISHED_APART ? undefined : 2;
}

const byTime = (left: Told, right: Told): number =>
  compareInstants(left.receivedAt, right.receivedAt) || compareCodePoints(left.teller, right.teller);

/** Pairs tellings across outputs, the surest and nearest first. Of each request, all but the best informed are copies. */
export function repeatedRequests<Item extends Told>(alike: readonly Item[]): Item[] {
  const requests = alike.toSorted(byTime).map((telling) => {
    const request: Request<Item> = Object.assign(requestTermsOf(telling), { telling, same: [] });
    request.same.push(request);
    return request;
  });
  const pairs = requests.flatMap((left, index) =>
    requests.slice(index + 1, index + 1 + NEIGHBOURS).flatMap((right) => {
      const doubt = doubtOf(left, right);
      return doubt === undefined ? [] : { left, right, doubt, apart: apart(left, right) };
    }),
  );
  for (const { left, right } of pairs.sort((a, b) => a.doubt - b.doubt || compareInstants(a.apart, b.apart))) {
    if (!left.same.every((one) => right.same.every((other) => doubtOf(one, other) !== undefined))) continue;
    const same = left.same.concat(right.same).sort((a, b) => b.rank - a.rank || a.output - b.output);
    for (const request of same) request.same = same;
  }
  return requests.filter((request) => request.same[0] !== request).map(({ telling }) => telling);
}

/** A turn repeats one that a fuller output tells of at the same time. One of no length is given a second. */
export function repeatedTurns<Item extends Told>(ofSession: readonly Item[]): Item[] {
  const turns = ofSession.toSorted(byTime).map((telling) => {
    const { output, startedAt, endedAt } = turnTermsOf(telling);
    return { telling, output, startedAt, endedAt: later(endedAt, startedAt + SECOND) };
  });
  return OUTPUTS.flatMap((_, output) => {
    const fuller = turns.filter((turn) => turn.output < output).reverse();
    return turns.flatMap((turn) => {
      if (turn.output !== output) return [];
      let next = fuller.at(-1);
      for (; next && next.endedAt <= turn.startedAt; next = fuller.at(-1)) fuller.pop();
      return next && next.startedAt < turn.endedAt ? turn.telling : [];
    });
  });
}
