// Two traces may tell of one request, as an app's and its gateway's do. In a session, the first to arrive holds the cost.
import { groupBy } from '../model/collections.ts';
import { compareInstants } from '../model/instant.ts';
import { compareCodePoints } from '../model/text.ts';
import { repeatedRequests, repeatedTurns } from './agent-copies.ts';
import { isCountedElsewhere, responseOf, subjectOf } from './agent-tellings.ts';
import { repeatedLookalikes } from './lookalikes.ts';
import { isLoose, repeatedLoosely } from './loose-tellings.ts';
import type { Told } from './told.ts';

export type { Told };

/** The telling that leaves the most requests, so that their number is free of arrival order; on a tie, the first. */
function holderAmong(alike: readonly Told[]): Told {
  const counter = (keyOf: (telling: Told) => string): ((telling: Told) => number) => {
    const groups = groupBy(alike, keyOf);
    return (telling) => groups.get(keyOf(telling))?.length ?? 0;
  };
  const [inBundle, ofTeller] = [counter(({ bundleId }) => bundleId), counter(({ teller }) => teller)];
  const inBoth = counter(({ bundleId, teller }) => bundleId + teller);
  const requestsLeft = (telling: Told): number => inBundle(telling) + ofTeller(telling) - inBoth(telling);
  return alike.toSorted(
    (left, right) =>
      requestsLeft(right) - requestsLeft(left) ||
      compareInstants(left.receivedAt, right.receivedAt) ||
      compareCodePoints(left.bundleId + left.teller, right.bundleId + right.teller),
  )[0] as Told;
}

/** One teller that repeats a response id has made two requests, as a cache or a test double does. */
function repeatedResponses<Item extends Told>(alike: readonly Item[]): Item[] {
  const holder = holderAmong(alike);
  return alike.filter(({ bundleId, teller }) => bundleId !== holder.bundleId && teller !== holder.teller);
}

const RULES = {
  response: repeatedResponses,
  request: repeatedRequests,
  turn: repeatedTurns,
  lookalike: repeatedLookalikes,
};

/** Lookalikes are compared across sessions. */
const circleOf = (telling: Told): string =>
  telling.told + (subjectOf(telling) === 'lookalike' ? '' : telling.sessionId);

/** Takes every telling that shares a `told` with any other given. */
export function copiesAmong<Item extends Told>(tellings: readonly Item[]): Set<Item> {
  const copies = new Set<Item>();
  const ofAgents = new Set<string>();
  for (const telling of tellings) {
    if (isCountedElsewhere(telling)) copies.add(telling);
    const response = responseOf(telling);
    if (response) ofAgents.add(response + telling.sessionId);
  }
  const notLoose = tellings.filter((telling) => !isLoose(telling));
  for (const [key, alike] of groupBy(notLoose, circleOf)) {
    // A coding agent's own span speaks for its request, whatever a gateway says.
    const found = ofAgents.has(key) ? alike : alike.length > 1 ? RULES[subjectOf(alike[0])](alike) : [];
    for (const telling of found) copies.add(telling);
  }
  if (notLoose.length === tellings.length) return copies;
  for (const alike of groupBy(tellings, ({ told }) => told).values())
    if (alike.length > 1) for (const telling of repeatedLoosely(alike)) copies.add(telling);
  return copies;
}
