import type { JsonObject } from '../../model/fields.ts';
import type { Usage } from '../../model/usage.ts';
import type { Drafts, RequestDraft } from '../transcript-drafts.ts';
import { codeOf, countOf, idOf, nameOf, objectOf, objectsOf } from '../transcript-values.ts';
import type { LineContext } from './thread.ts';
import { tierOf, tokensOf, usageOf } from './usage.ts';

const UNKNOWN = 'unknown';

// Claude Code can be pointed at other makers' models.
const providerOf = (modelId: string): string => (modelId.includes('claude') ? 'anthropic' : UNKNOWN);

export const messageIdOf = (line: JsonObject, uuid: string): string => idOf(objectOf(line.message).id) ?? uuid;

/** A session's requests: one for each message, however many lines and files repeat it. */
export class Requests {
  readonly #drafts: Drafts;
  readonly #byId = new Map<string, RequestDraft>();

  constructor(drafts: Drafts) {
    this.#drafts = drafts;
  }

  find(id: string): RequestDraft | undefined {
    return this.#byId.get(id);
  }

  /** Takes an `assistant` line, and its counts. */
  answered(line: JsonObject, usage: Usage | undefined, context: LineContext): RequestDraft {
    const { thread, origin, uuid } = context;
    const message = objectOf(line.message);
    const id = messageIdOf(line, uuid);
    const modelId = nameOf(message.model) ?? UNKNOWN;
    const request = this.#byId.get(id) ?? this.#add(id, modelId, context);
    const { details } = request;
    thread.modelId = modelId;
    this.#adoptFailures(request, context);
    if (origin.at > request.origin.at) request.origin = origin;
    details.finishReason = codeOf(message.stop_reason) ?? details.finishReason;
    details.providerRequestId ??= idOf(line.requestId);
    details.serviceTier = tierOf(objectOf(message.usage)) ?? details.serviceTier;
    const largest = usage && tokensOf(usage) >= tokensOf(request.usage) ? usage : request.usage;
    // Until a line has a stop reason, its output count is the one that the stream began with.
    request.usage = largest && Object.assign({}, largest, { incomplete: !details.finishReason || undefined });
    this.#drafts.touch(request);
    this.#addAdvice(line, request, context);
    return request;
  }

  /** Takes an `api_error` line. Its request is not known yet, so the first failure names the call. */
  failed(line: JsonObject, context: LineContext): void {
    const { thread, uuid, origin } = context;
    if (this.#byId.has(uuid)) return;
    const attempt = this.#add(uuid, UNKNOWN, context);
    const error = objectOf(line.error);
    const status = countOf(error.status);
    attempt.failed = true;
    attempt.details.httpStatus = status !== undefined && status < 1000 ? status : undefined;
    attempt.logicalCallId = thread.failures[0]?.id ?? uuid;
    attempt.ordinal = thread.failures.push(attempt) - 1;
    thread.lastAt = origin.at + (countOf(Math.round(Number(line.retryInMs))) ?? 0);
  }

  /** No answer will follow the failures so far. They are taken to have asked the model that answered last. */
  giveUp({ thread }: Pick<LineContext, 'thread'>): void {
    for (const failure of thread.failures.splice(0)) this.#setModel(failure, thread.modelId ?? UNKNOWN);
  }

  #add(id: string, modelId: string, { thread, origin, scope }: LineContext): RequestDraft {
    const request: RequestDraft = {
      kind: 'attempt',
      id,
      origin,
      scope,
      repeatedAs: id,
      logicalCallId: id,
      ordinal: 0,
      callKind: thread.callKind,
      providerId: providerOf(modelId),
      modelId,
      startedAt: thread.lastAt ?? origin.at,
      usage: undefined,
      details: { step: thread.requests++ },
    };
    this.#byId.set(id, request);
    return this.#drafts.touch(request);
  }

  #setModel(attempt: RequestDraft, modelId: string): void {
    attempt.modelId = modelId;
    attempt.providerId = providerOf(modelId);
    this.#drafts.touch(attempt);
  }

  #adoptFailures(request: RequestDraft, context: LineContext): void {
    const { failures } = context.thread;
    if (!failures[0]) return;
    request.logicalCallId = failures[0].id;
    request.ordinal = failures.length;
    request.startedAt = context.thread.lastAt ?? request.startedAt;
    this.giveUp(context);
  }

  /** The other iterations are in the message's own counts. */
  #addAdvice(line: JsonObject, request: RequestDraft, context: LineContext): void {
    const { iterations } = objectOf(objectOf(line.message).usage);
    const advice = objectsOf(iterations).filter(({ type }) => type === 'advisor_message');
    advice.forEach((iteration, index) => {
      const id = `${request.id}:advisor:${index}`;
      const modelId = nameOf(iteration.model) ?? nameOf(line.advisorModel) ?? UNKNOWN;
      const asked = this.#byId.get(id) ?? this.#add(id, modelId, context);
      const usage = usageOf(iteration) ?? undefined;
      Object.assign(asked, { callKind: 'advisor', scope: request.scope, startedAt: request.startedAt });
      if (tokensOf(usage) >= tokensOf(asked.usage)) asked.usage = usage;
      this.#drafts.touch(asked);
    });
  }
}
