import { digestOfParts } from '../../model/digest.ts';
import { isObject, type JsonObject } from '../../model/fields.ts';
import type { Usage } from '../../model/usage.ts';
import type { Drafts, Origin, RequestDraft, Scope } from '../transcript-drafts.ts';
import { areCounts, countOf, idOf, objectOf } from '../transcript-values.ts';

/** Undefined where no request is told of, and null where the counts are damaged. */
function usageOf(given: unknown): Usage | undefined | null {
  if (!isObject(given)) return undefined;
  const { input_tokens, output_tokens, cached_input_tokens, cache_write_input_tokens } = given;
  if (!areCounts(input_tokens, output_tokens, cached_input_tokens, cache_write_input_tokens)) return null;
  if (!input_tokens && !output_tokens) return undefined;
  if (typeof input_tokens !== 'number' || typeof output_tokens !== 'number') return null;
  return {
    input: countOf(input_tokens),
    output: countOf(output_tokens),
    cacheRead: countOf(cached_input_tokens),
    cacheWrite: countOf(cache_write_input_tokens),
    reasoning: countOf(given.reasoning_output_tokens),
    cacheCounts: 'reads',
  };
}

const countsOf = (usage: Usage | undefined | null): string =>
  `${usage?.input} ${usage?.cacheRead ?? 0} ${usage?.output}`;

/** A rollout's requests. Newer versions tell of each in two lines. */
export class Requests {
  providerId = 'openai';
  modelId = 'unknown';
  serviceTier: string | undefined;
  contextWindow: number | undefined;
  readonly #drafts: Drafts;
  #step = 0;
  readonly #byResponse = new Map<unknown, RequestDraft>();
  /** The latest request, while only one kind of line has told of it. */
  #toldOnce: { request: RequestDraft; byRecord: boolean } | undefined;
  #total: string | undefined;
  #inputAt: number | undefined;
  /** The response so far. Its counts may be written only after its tools have run. */
  #response: { startedAt: number; endedAt: number; webSearches: number } | undefined;

  constructor(drafts: Drafts) {
    this.#drafts = drafts;
  }

  noteTurn(at: number): void {
    this.#response = undefined;
    this.#inputAt = at;
  }

  noteInput(at: number): void {
    this.#inputAt = at;
  }

  noteOutput(at: number, isSearch: boolean): void {
    this.#response ??= { startedAt: this.#inputAt ?? at, endedAt: at, webSearches: 0 };
    this.#response.endedAt = at;
    this.#response.webSearches += Number(isSearch);
  }

  /** Whether a `token_count` has another total than the last. It is also sent when only the rate limits change. */
  isNews({ info }: JsonObject): boolean {
    if (!isObject(info)) return false;
    if (!isObject(info.total_token_usage)) return true;
    const before = this.#total;
    this.#total = countsOf(usageOf(info.total_token_usage));
    return this.#total !== before;
  }

  /** Takes a `token_count`. False where it is damaged. */
  counted(payload: JsonObject, origin: Origin, scope: Scope): boolean {
    const { last_token_usage: last, total_token_usage: total } = objectOf(payload.info);
    const usage = usageOf(last);
    if (usage === null || usageOf(total) === null) return false;
    if (this.isNews(payload) && usage) this.#tell(usage, false, origin, scope);
    return true;
  }

  /** Takes a `token_usage_record`. False where it is damaged. */
  recorded(payload: JsonObject, origin: Origin, scope: Scope): boolean {
    const usage = usageOf(payload.usage);
    const responseId = idOf(payload.response_id);
    if (!usage || this.#byResponse.has(responseId)) return usage !== null;
    const request = this.#tell(usage, true, origin, scope);
    if (responseId) this.#byResponse.set(responseId, request);
    return true;
  }

  /** False where that response is not recorded. */
  markCompaction(responseId: unknown): boolean {
    const request = this.#byResponse.get(responseId);
    if (request) this.#drafts.touch(request).callKind = 'history_compact';
    return request !== undefined;
  }

  #tell(usage: Usage, byRecord: boolean, origin: Origin, scope: Scope): RequestDraft {
    const other = this.#toldOnce;
    this.#toldOnce = undefined;
    if (other && other.byRecord !== byRecord && countsOf(other.request.usage) === countsOf(usage)) return other.request;

    const { startedAt = this.#inputAt ?? origin.at, endedAt = origin.at, webSearches } = this.#response ?? {};
    const { providerId, modelId, serviceTier, contextWindow } = this;
    // Not by its position, which a damaged line would shift.
    const id = digestOfParts([this.#drafts.nextId(`${scope.turnId} ${countsOf(usage)}`)]);
    usage.webSearches = webSearches || undefined;
    const request = this.#drafts.touch<RequestDraft>({
      kind: 'attempt',
      id,
      origin: { ...origin, at: endedAt },
      scope,
      logicalCallId: id,
      ordinal: 0,
      callKind: 'main',
      providerId,
      modelId,
      startedAt,
      usage,
      details: { step: this.#step++, serviceTier, contextWindow },
    });
    this.#response = undefined;
    this.#inputAt = Math.max(this.#inputAt ?? 0, endedAt);
    this.#toldOnce = { request, byRecord };
    return request;
  }
}
