// What another trace's telling of a request would have in common with this one's.
import { type Attributes, countAttributes } from '../../model/attributes.ts';
import { digestOfParts } from '../../model/digest.ts';
import type { Telling } from '../../model/records.ts';
import { clientsTellings, frameworksTelling } from '../lookalikes.ts';
import { looseTeller } from '../loose-tellings.ts';
import { baseModel, type SpanRequest } from './request.ts';

// Providers' ids are longer. A shorter one, such as a local server's or a test double's, may well recur in a project.
const SHORTEST_UNIQUE_ID = 20;

export function tellingOf({ facts, node }: SpanRequest, isLoose: boolean, attributes: Attributes): Telling | undefined {
  const { responseId, teller, receivedAtMs = 0, usage } = facts;
  if (teller === undefined) return undefined;
  const { parentId, endedAt } = node.span;
  const model = baseModel(facts.model ?? '');
  const looks = usage && { teller, model, usage, endedAt };
  if (responseId === undefined) return looks && frameworksTelling(looks);

  const isUnique = responseId.length >= SHORTEST_UNIQUE_ID;
  if (isLoose && !isUnique) return undefined;
  return {
    // Emitters disagree on the input, which some tell without the cached tokens.
    request: digestOfParts([responseId, model, `${isUnique ? '' : usage?.input} ${usage?.output}`]),
    teller: isLoose ? looseTeller(teller, countAttributes(attributes), parentId !== null) : teller,
    receivedAt: BigInt(receivedAtMs) * 1000n,
    further: looks && isUnique && parentId === null ? clientsTellings(looks) : undefined,
  };
}
