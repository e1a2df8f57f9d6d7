// A subscription holds no snapshot and no connection. Each event is a query of its own.
import { setTimeout as sleep } from 'node:timers/promises';
import type { ExecutionResult } from 'graphql';
import pLimit, { type LimitFunction } from 'p-limit';
import { digestOfParts } from '../model/digest.ts';
import type { Caller } from '../resolvers/context.ts';
import type { Change, SessionChanges } from '../resolvers/session-watch.ts';
import { type Operation, openSubscription, runOperation } from '../schema/execute.ts';
import type { Project } from '../write/project.ts';
import { executeCompiled } from './compiled-queries.ts';
import type { Exchange } from './exchange.ts';
import { refusedResult, withoutFaults } from './graphql-result.ts';
import { expiredToken, type Refusal, unavailable } from './refusal.ts';
import { refusalFor, type Services } from './services.ts';
import { Tally } from './tally.ts';

const MAX_FOR_A_CUSTOMER = 100;
// So that a burst of events leaves connections to the project's queries.
const EVENTS_AT_A_TIME = 4;
const RETRY_MS = 2000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

interface Event {
  result: ExecutionResult;
  digest: string;
  refusal?: Refusal;
}

interface Subscriber {
  exchange: Exchange;
  caller: Caller;
  operation: Operation;
  /** The same for subscribers who must get the same events. */
  question: string;
}

export class Subscriptions {
  readonly #services: Services;
  readonly #open = new Tally();
  readonly #turns = new WeakMap<Project, LimitFunction>();
  readonly #beingRead = new WeakMap<Change, Map<string, Promise<Event>>>();

  constructor(services: Services) {
    this.#services = services;
  }

  /** `caller.signal` aborts when the client has gone. */
  async open(
    exchange: Exchange,
    caller: Caller,
    operation: Operation,
  ): Promise<AsyncIterable<ExecutionResult> | ExecutionResult> {
    const { only, expiresAtMs = Number.POSITIVE_INFINITY } = caller.grant;
    const ended = new AbortController();
    const changes = await openSubscription({ ...caller, signal: ended.signal }, operation);
    if (!(Symbol.asyncIterator in changes)) return withoutFaults(changes);
    if (caller.signal?.aborted) return {};

    const viewer = JSON.stringify([caller.project.name, only]);
    this.#admit(viewer, only.length > 0);
    const expiry = setTimeout(() => ended.abort('expired'), Math.min(expiresAtMs - Date.now(), LONGEST_TIMER_MS));
    // Clients take a stream that ends properly as finished, and one that breaks off as theirs to open again.
    const breakOff = (): void => void exchange.response.destroy();
    this.#services.closing.addEventListener('abort', breakOff);
    caller.signal?.addEventListener('abort', () => {
      ended.abort();
      clearTimeout(expiry);
      this.#services.closing.removeEventListener('abort', breakOff);
      this.#open.add(viewer, -1);
    });
    // Or nginx would keep the events until its buffer is full.
    exchange.response.setHeader('x-accel-buffering', 'no');
    const question = digestOfParts([
      viewer,
      JSON.stringify([operation.document.loc?.source.body, operation.operationName, operation.variables]),
    ]);
    // An event may be shared, so no one subscriber's leaving calls it off.
    return this.#events(
      { exchange, caller: { ...caller, signal: undefined }, operation, question },
      changes,
      ended.signal,
    );
  }

  #admit(viewer: string, isCustomer: boolean): void {
    const { maxSubscribers } = this.#services.settings;
    if (this.#services.closing.aborted) throw unavailable('The server is stopping.');
    if (this.#open.total >= maxSubscribers)
      throw unavailable(`The server is at its limit of ${maxSubscribers} subscribers.`);
    if (isCustomer && this.#open.of(viewer) >= MAX_FOR_A_CUSTOMER)
      throw unavailable(`Tokens with this "only" are at their limit of ${MAX_FOR_A_CUSTOMER} subscribers.`);
    this.#open.add(viewer, 1);
  }

  /** An event that would repeat the last is left out, so a hidden session's changes show no more than a missing one's. */
  async *#events(subscriber: Subscriber, changes: SessionChanges, ended: AbortSignal): AsyncGenerator<ExecutionResult> {
    const { id } = subscriber.exchange;
    let last: string | undefined;
    for await (let change of changes) {
      for (; !ended.aborted; change = {}) {
        const { result, digest, refusal } = await this.#read(subscriber, change);
        if (digest !== last && !ended.aborted) yield result;
        last = digest;
        if (!refusal) break;
        if (refusal.status !== 503) return;
        await sleep(RETRY_MS, undefined, { signal: ended }).catch(() => {});
      }
    }
    if (ended.reason === 'expired') yield refusedResult(expiredToken(), id);
  }

  #read(subscriber: Subscriber, change: Change): Promise<Event> {
    const { question, caller } = subscriber;
    const reads = this.#beingRead.getOrInsertComputed(change, () => new Map());
    const inTurn = this.#turns.getOrInsertComputed(caller.project, () => pLimit(EVENTS_AT_A_TIME));
    return reads.getOrInsertComputed(question, () =>
      inTurn(() => this.#run(subscriber)).finally(() => reads.delete(question)),
    );
  }

  async #run({ exchange, caller, operation }: Subscriber): Promise<Event> {
    try {
      const result = withoutFaults(await runOperation(caller, operation, executeCompiled));
      return { result, digest: digestOfParts([JSON.stringify(result)]) };
    } catch (error) {
      const refusal = await refusalFor(error, exchange, this.#services);
      return { result: refusedResult(refusal, exchange.id), digest: refusal.code, refusal };
    }
  }
}
