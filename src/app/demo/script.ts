import type { JsonObject } from '../../model/fields.ts';
import { type Cache, type Model, priceOf } from './models.ts';

interface CallOptions {
  callKind?: string;
  /** HTTP statuses of the attempts that fail before one succeeds. */
  refusals?: number[];
  succeeds?: boolean;
  cache?: Cache;
  firstTokenMs?: number;
}

/** Writes one turn's records as a runtime would, on a clock that each step advances. */
export class TurnScript {
  readonly records: JsonObject[] = [];
  readonly #key: JsonObject;
  readonly #name: string;
  #now: number;
  #serial = 0;
  #step = 0;

  constructor(sessionId: string, turn: number, startMs: number, attributes: Record<string, string> = {}) {
    this.#name = `turn-${turn}`;
    this.#key = { sessionId, runId: `run-${turn}`, turnId: this.#name, attributes };
    this.#now = startMs;
    this.event({});
  }

  get now(): number {
    return this.#now;
  }

  event(fields: JsonObject, afterMs = 5): this {
    this.#now += afterMs;
    this.records.push({ ...this.#key, id: this.#nextId('event'), ts: this.#now, ...fields });
    return this;
  }

  call(
    model: Model,
    input: number,
    output: number,
    { callKind = 'main', refusals = [], succeeds = true, cache, firstTokenMs = 420 }: CallOptions = {},
  ): this {
    const { providerId, modelId } = model;
    const call = {
      ...this.#key,
      logicalCallId: this.#nextId('call'),
      step: this.#step++,
      callKind,
      providerId,
      modelId,
    };
    const attempt = (ordinal: number, latencyMs: number, fields: JsonObject): void => {
      const startedAt = this.#now + 10 + ordinal * 600;
      this.#now = startedAt + latencyMs;
      this.records.push({
        ...call,
        attemptId: this.#nextId('attempt'),
        attempt: ordinal,
        startedAt,
        completedAt: this.#now,
        latencyMs,
        ...fields,
      });
    };
    refusals.forEach((httpStatus, ordinal) => {
      const errorClass = httpStatus === 429 ? 'RateLimit' : 'Overloaded';
      attempt(ordinal, 350, {
        status: 'failed',
        usageBasis: 'missing',
        costBasis: 'unpriced',
        httpStatus,
        errorClass,
        retryable: true,
      });
    });
    if (!succeeds) return this;
    attempt(refusals.length, firstTokenMs + 280 + output * model.msPerToken, {
      status: 'completed',
      finishReason: 'stop',
      timeToFirstTokenMs: firstTokenMs,
      usageBasis: 'reported',
      inputTokens: input,
      outputTokens: output,
      cacheReadInputTokens: cache?.read,
      cacheWriteInputTokens: cache?.written,
      ...priceOf(model, input, output, cache),
    });
    return this;
  }

  dispatch(toolName: string): this {
    const id = `${this.#name}-${toolName}`;
    const toolDispatch = { operationId: `op-${id}`, providerToolCallId: id, toolName, recoveryMode: 'reconcile' };
    return this.event({ actions: { toolDispatch } }, 20);
  }

  result(toolName: string, afterMs: number, isError = false): this {
    return this.event({ content: { kind: 'function_response', id: `${this.#name}-${toolName}`, isError } }, afterMs);
  }

  tool(toolName: string, tookMs: number, isError = false): this {
    return this.dispatch(toolName).result(toolName, tookMs, isError);
  }

  recover(toolName: string, disposition: string, reasonCode: string): this {
    const payload = { operationId: `op-${this.#name}-${toolName}`, disposition, reasonCode };
    return this.event({ actions: { toolRecovery: { kind: 'maka.tool.recovery_decision', payload } } }, 4000);
  }

  error(code: string, message: string): this {
    return this.event({ content: { kind: 'error', code, message } });
  }

  end(status: string): JsonObject[] {
    return this.event({ status }).records;
  }

  #nextId(kind: string): string {
    return `${this.#name}-${kind}-${++this.#serial}`;
  }
}
