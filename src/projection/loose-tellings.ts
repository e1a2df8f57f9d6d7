// A telling is loose if its trace names no session, as a gateway's or an SDK's own often does. It may repeat any session's.
import { groupBy } from '../model/collections.ts';
import { compareInstants } from '../model/instant.ts';
import { compareCodePoints } from '../model/text.ts';
import type { Told } from './told.ts';

const PREFIX = 'loose ';

/** Its rank is how much it says of whose request it is. */
export const looseTeller = (teller: string, attributes: number, hasParent: boolean): string =>
  `${PREFIX}${2 * attributes + Number(hasParent)} ${teller}`;

export const isLoose = ({ teller }: Pick<Told, 'teller'>): boolean => teller.startsWith(PREFIX);

const rankOf = ({ teller }: Told): number => Number(teller.split(' ')[1]);

/** The teller, without the rank of a loose one. */
export const speakerOf = (telling: Told): string =>
  isLoose(telling) ? (telling.teller.split(' ')[2] as string) : telling.teller;

const bestFirst = (left: Told, right: Told): number =>
  rankOf(right) - rankOf(left) ||
  compareInstants(left.receivedAt, right.receivedAt) ||
  compareCodePoints(left.bundleId + left.teller, right.bundleId + right.teller);

/** Takes all the tellings of one response. Those of a session hold its cost, and without any the best loose one does. */
export function repeatedLoosely<Item extends Told>(alike: readonly Item[]): Item[] {
  const loose = alike.filter(isLoose);
  const holders =
    loose.length < alike.length ? alike.filter((each) => !isLoose(each)) : loose.toSorted(bestFirst).slice(0, 1);
  // Any one holder will do, so that a holder's going never turns a request into a copy.
  const bySpeaker = [...groupBy(holders, speakerOf)];
  return loose.filter((telling) =>
    bySpeaker.some(
      ([speaker, own]) => speaker !== speakerOf(telling) && own.some(({ bundleId }) => bundleId !== telling.bundleId),
    ),
  );
}
