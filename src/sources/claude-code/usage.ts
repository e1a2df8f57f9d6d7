import { isObject, isTokenCount, type JsonObject } from '../../model/fields.ts';
import type { Usage } from '../../model/usage.ts';
import { areCounts, codeOf, countOf, objectOf } from '../transcript-values.ts';

/** Undefined where none is given, and null where it is damaged. */
export function usageOf(given: unknown): Usage | undefined | null {
  if (given === undefined || given === null) return undefined;
  if (!isObject(given)) return null;
  const { input_tokens, output_tokens, cache_read_input_tokens, cache_creation_input_tokens } = given;
  if (!areCounts(input_tokens, output_tokens, cache_read_input_tokens, cache_creation_input_tokens)) return null;
  const [uncached, output] = [countOf(input_tokens), countOf(output_tokens)];
  if (uncached === undefined && output === undefined) return undefined;
  const [cacheRead, cacheWrite] = [countOf(cache_read_input_tokens) ?? 0, countOf(cache_creation_input_tokens) ?? 0];
  const input = uncached === undefined ? undefined : uncached + cacheRead + cacheWrite;
  if (!isTokenCount(input ?? 0)) return null;
  const cacheWrite1h = countOf(objectOf(given.cache_creation).ephemeral_1h_input_tokens);
  return {
    input,
    output,
    cacheRead,
    cacheWrite,
    cacheWrite1h: cacheWrite1h || undefined,
    eitherLifetime: (cacheWrite > 0 && cacheWrite1h === undefined) || undefined,
    reasoning: countOf(objectOf(given.output_tokens_details).thinking_tokens),
    webSearches: countOf(objectOf(given.server_tool_use).web_search_requests) || undefined,
  };
}

export const tokensOf = (usage: Usage | undefined): number => (usage?.input ?? 0) + (usage?.output ?? 0);

/** Fast mode has prices of its own, so it counts as a tier. */
export const tierOf = ({ speed, service_tier }: JsonObject): string | undefined =>
  [codeOf(speed), codeOf(service_tier)].find((tier) => tier !== undefined && tier !== 'standard');
