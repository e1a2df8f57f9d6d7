// A framework may tell of a request without its response id, while the client beneath it tells of it as a trace of its own.
// All that the two have in common is their service, model, counts and time.
import { unique } from '../model/collections.ts';
import { digestOfParts } from '../model/digest.ts';
import type { Instant } from '../model/instant.ts';
import type { Telling } from '../model/records.ts';
import { serviceOfTeller } from '../model/span.ts';
import type { Usage } from '../model/usage.ts';
import { namesNoSession, type Told } from './told.ts';

const [FRAMEWORK, CLIENT] = ['framework ', 'client '];

// How much later than the client's span the framework's may end.
const LAG = { least: -50_000n, most: 2_000_000n };
// Part of the key, so that a lookup finds only the requests around its own time.
const STRETCH = 10_000_000n;

export interface Looks {
  teller: string;
  model: string;
  usage: Usage;
  endedAt: Instant;
}

const tellingOf = (side: string, { teller, model, usage, endedAt }: Looks, stretch: bigint): Telling => ({
  request: digestOfParts([serviceOfTeller(teller), model, `${usage.input} ${usage.output} ${stretch}`]),
  teller: side + teller,
  receivedAt: endedAt,
});

export const frameworksTelling = (looks: Looks): Telling => tellingOf(FRAMEWORK, looks, looks.endedAt / STRETCH);

/** One for each stretch that the framework's span may end in. */
export const clientsTellings = (looks: Looks): Telling[] =>
  unique([LAG.least, LAG.most].map((lag) => (looks.endedAt + lag) / STRETCH)).map((stretch) =>
    tellingOf(CLIENT, looks, stretch),
  );

const isClients = ({ teller }: Pick<Told, 'teller'>): boolean => teller.startsWith(CLIENT);

export const isLookalike = (telling: Pick<Told, 'teller'>): boolean =>
  isClients(telling) || telling.teller.startsWith(FRAMEWORK);

function repeats(client: Told, framework: Told): boolean {
  const lag = framework.receivedAt - client.receivedAt;
  return (
    lag >= LAG.least &&
    lag <= LAG.most &&
    framework.bundleId !== client.bundleId &&
    framework.teller.slice(FRAMEWORK.length) !== client.teller.slice(CLIENT.length) &&
    (framework.sessionId === client.sessionId || namesNoSession(client))
  );
}

/** The framework's telling holds the cost, since it knows the run and the task. */
export function repeatedLookalikes<Item extends Told>(alike: readonly Item[]): Item[] {
  const ofFrameworks = alike.filter((telling) => !isClients(telling));
  return alike.filter((telling) => isClients(telling) && ofFrameworks.some((other) => repeats(telling, other)));
}
