import type { SpanFacts } from '../../model/span.ts';
import type { Usage } from '../../model/usage.ts';
import { uncachedInput } from '../../pricing/charge.ts';
import type { SpanNode } from './tree.ts';

/** One physical request to a provider. */
export interface SpanRequest {
  /** The span whose id, times, status and counts it has. */
  node: SpanNode;
  /** The other spans that tell of it: its wrappers, and those of other instrumentations. */
  others: SpanNode[];
  /** The span that gives it its run and its turn. */
  place: SpanNode;
  /** The span's own facts, with what only the others know. */
  facts: SpanFacts;
  /** The call that it is an earlier attempt of, where only its time tells that. */
  attemptOf?: SpanRequest;
}

const lacksCacheCounts = (usage: Usage): boolean => usage.cacheRead === undefined && usage.cacheWrite === undefined;

/** One that has no cache counts may have left the cached tokens out. */
export function inputsAgree(left: Usage | undefined, right: Usage | undefined): boolean {
  if (left?.input === undefined || right?.input === undefined || left.input === right.input) return true;
  return (
    (lacksCacheCounts(left) && left.input === uncachedInput(right)) ||
    (lacksCacheCounts(right) && right.input === uncachedInput(left))
  );
}

const defined = <Item extends object>(item: Item): Item =>
  Object.fromEntries(Object.entries(item).filter(([, value]) => value !== undefined)) as Item;

function joinUsage(own: Usage, other: Usage): Usage {
  const joined = { ...other, ...defined(own) };
  if (other.input !== undefined) joined.input = Math.max(own.input ?? 0, other.input);
  const hasMoreThinking = own.reasoning === undefined && other.output === (own.output ?? 0) + (other.reasoning ?? 0);
  if (hasMoreThinking) joined.output = other.output;
  if (other.cacheCounts === 'all') joined.cacheCounts = 'all';
  // It is whole where one of the two is, and has all the tokens that are left now.
  const isWhole = (usage: Usage): boolean =>
    !usage.incomplete && usage.input === joined.input && (usage === own || usage.output === joined.output);
  joined.incomplete = own.incomplete || other.incomplete ? !(isWhole(own) || isWhole(other)) || undefined : undefined;
  return Object.entries(joined).every(([name, value]) => value === own[name as keyof Usage]) ? own : joined;
}

const SHARED_FACTS = [
  ...['provider', 'model', 'requestedModel', 'serviceTier', 'reportedCost'],
  ...['responseId', 'teller', 'receivedAtMs', 'firstTokenMs', 'finishReason'],
] as (keyof SpanFacts)[];

/** The request takes from another span what it does not know itself. */
export function absorb(request: SpanRequest, other: SpanNode, told = other.span.facts): void {
  const { usage } = request.facts;
  const facts = { ...request.facts, usage: usage && told.usage ? joinUsage(usage, told.usage) : (usage ?? told.usage) };
  for (const name of SHARED_FACTS) (facts[name] as unknown) ??= told[name];
  request.facts = facts;
  request.others.push(other);
}

/** Without the date that a provider adds in its answer, or the author that a router puts first. */
export const baseModel = (model: string): string =>
  model.toLowerCase().replace(/^.*\/|[-@](\d{4}-?\d\d-?\d\d|latest)$/g, '');
