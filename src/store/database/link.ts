import type { Socket } from 'node:net';
import pg from 'pg';
import { digestOfParts } from '../../model/digest.ts';
import { sqlStateOf, Unavailable } from '../errors.ts';
import { type Backend, prepareBackend } from './backend.ts';
import { citusPrelude } from './citus-prelude.ts';
import { causeOf, connect, withinTime } from './connect.ts';
import type { TimeLimits } from './time-limits.ts';

// A plan made while a table was tiny scans it whole, and PostgreSQL keeps that plan until the next analyze.
const PLAN_LIFE_MS = 1000;
// The shapes of reports are countless, and the database holds each prepared one for as long as the connection lives.
const MAX_PREPARED = 300;
const GOODBYE_MS = 1000;
const NOT_SUPPORTED = '0A000';
/** The commands that begin or end a transaction, and the one that cannot run in one. */
const COMMAND = /^\s*(begin\b|vacuum\b|(?:commit|rollback)\s*$)/i;

/** Citus has no code of its own for a worker that went away in the middle of a statement. */
const isLostWorker = (error: Error): boolean =>
  error instanceof pg.DatabaseError && error.code === 'XX000' && error.routine === 'ReportResultError';

/** What neither the server nor a bug of ours raised is the connection's fault. */
export function classified(error: Error): Error {
  if (isLostWorker(error)) return new Unavailable(error.message, { cause: error });
  if (error instanceof pg.DatabaseError || error instanceof TypeError || error instanceof RangeError) return error;
  return error instanceof Unavailable ? error : new Unavailable(causeOf(error), { cause: error });
}

/** Whoever awaits it later hears of its failure. */
export function handled<Value>(promise: Promise<Value>): Promise<Value> {
  promise.catch(() => {});
  return promise;
}

/** Waits for all, so that nothing is sent past the end of a transaction, and throws the first failure. */
async function oneOf(answers: Promise<pg.QueryResult>[], index: number): Promise<pg.QueryResult> {
  await Promise.allSettled(answers);
  return (await Promise.all(answers)).at(index) as pg.QueryResult;
}

/** One open connection. Behind a pooler it keeps nothing at the database from one transaction to the next. */
export class Link {
  readonly backend: Backend;
  isBroken = false;
  isInTransaction = false;
  /** The schema of the project that it is working for, if any. */
  project = '';
  /** Of work that only reads: aborts when nobody waits for it any more. */
  unwanted: AbortSignal | undefined;
  readonly #client: pg.Client;
  readonly #prepared = new Map<string, string>();
  #plannedAt = Number.NEGATIVE_INFINITY;
  #unanswered = 0;
  #bytesAnswered = 0;
  #lastAnswer: Promise<unknown> = Promise.resolve();
  #isLongWork = false;
  #heartbeat: NodeJS.Timeout | undefined;
  readonly #limits: TimeLimits | undefined;

  private constructor(client: pg.Client, backend: Backend, limits: TimeLimits | undefined) {
    this.#client = client;
    this.backend = backend;
    this.#limits = limits;
    client.on('error', (error) => this.cut(causeOf(error)));
  }

  static async open(ways: readonly pg.ClientConfig[], limits?: TimeLimits): Promise<Link> {
    const client = await connect(ways, limits?.connectMs);
    try {
      return new Link(client, await withinTime(client, limits?.connectMs, prepareBackend(client, limits)), limits);
    } catch (error) {
      client.connection.stream.destroy();
      throw error;
    }
  }

  get #socket(): Socket {
    return this.#client.connection.stream as Socket;
  }

  get isAwaitingAnswer(): boolean {
    return this.#unanswered > 0;
  }

  get isLongWork(): boolean {
    return this.#isLongWork;
  }

  get bytesHeard(): number {
    return this.#socket.bytesRead;
  }

  /** At most so many are still on their way to the database. */
  get bytesUnanswered(): number {
    return this.#socket.bytesWritten - this.#bytesAnswered;
  }

  #submit(query: pg.QueryConfig): Promise<pg.QueryResult> {
    if (this.#unanswered++ === 0) this.#bytesAnswered = this.#socket.bytesWritten;
    const answer = this.#client.query(query).then(
      (result) => {
        this.#unanswered--;
        // Several statements sent as one text give a result each. The last is the answer.
        return Array.isArray(result) ? result.at(-1) : result;
      },
      (error) => {
        this.#unanswered--;
        if (error.severity === 'FATAL') this.isBroken = true;
        throw classified(error);
      },
    );
    this.#lastAnswer = answer.catch(() => {});
    return answer;
  }

  get #prelude(): string[] {
    const { workerSettings } = this.backend;
    return workerSettings && this.project ? citusPrelude(this.project, workerSettings) : [];
  }

  #begin(query: pg.QueryConfig): Promise<pg.QueryResult> {
    const prelude = this.#prelude;
    if (prelude.length === 0) return this.#beginAlone(query);
    // The prelude comes before any statement that shares the text.
    const [, begin = '', rest = ''] = /^([^;]*);?(.*)$/s.exec(query.text) ?? [];
    const answers = [this.#beginAlone({ text: begin }), ...[...prelude, rest].map((text) => this.#submit({ text }))];
    return oneOf(answers, -1);
  }

  #beginAlone(query: pg.QueryConfig): Promise<pg.QueryResult> {
    if (!this.backend.isPooled) return this.#submit(query);
    // In one text, `begin` takes what comes before it into its transaction.
    return this.#submit({ text: `${this.backend.settings};${query.text}` }).catch((error) => {
      if (sqlStateOf(error) !== NOT_SUPPORTED) throw error;
      // The pooler now leads to a standby, which the next connection will find out.
      this.cut(causeOf(error));
      throw new Unavailable(causeOf(error), { cause: error });
    });
  }

  #end(query: pg.QueryConfig): Promise<pg.QueryResult> {
    this.isInTransaction = false;
    clearInterval(this.#heartbeat);
    return this.#endingLongWork(this.#submit(query));
  }

  #vacuum(query: pg.QueryConfig): Promise<pg.QueryResult> {
    this.#isLongWork = true;
    // With no transaction to bear our name, the text does.
    if (this.backend.isPooled)
      return this.#endingLongWork(this.#submit({ text: `${query.text} -- ${this.backend.name}` }));
    const limitTo = (millis: number) => this.#submit({ text: `set statement_timeout = ${millis}` });
    return this.#endingLongWork(oneOf([limitTo(0), this.#submit(query), limitTo(this.backend.statementMs)], 1));
  }

  #endingLongWork(answer: Promise<pg.QueryResult>): Promise<pg.QueryResult> {
    if (!this.#isLongWork) return answer;
    return answer.finally(() => {
      this.#isLongWork = false;
    });
  }

  #nameFor(text: string): string | undefined {
    if (performance.now() - this.#plannedAt > PLAN_LIFE_MS) {
      this.#submit({ text: 'discard plans' });
      this.#plannedAt = performance.now();
    }
    if (!this.#prepared.has(text) && this.#prepared.size < MAX_PREPARED)
      this.#prepared.set(text, digestOfParts([text]));
    return this.#prepared.get(text);
  }

  /** Sends it at once, even before the last is answered. */
  send(text: string, values?: unknown[], prepare = false): Promise<pg.QueryResult> {
    const { isPooled } = this.backend;
    const query = { name: prepare && !isPooled ? this.#nameFor(text) : undefined, text, values };
    const command = COMMAND.exec(text)?.[1]?.toLowerCase();
    if (command === 'vacuum') return this.#vacuum(query);
    if (command === 'begin') {
      this.isInTransaction = true;
      return this.#begin(query);
    }
    if (command) return this.#end(query);
    if (this.isInTransaction || (!isPooled && this.#prelude.length === 0)) return this.#submit(query);
    return oneOf([this.#begin({ text: 'begin' }), this.#submit(query), this.#submit({ text: 'commit' })], 1);
  }

  sendWithin(millis: number, text: string, values?: unknown[]): Promise<pg.QueryResult> {
    return withinTime(this.#client, millis, this.send(text, values));
  }

  /** Lifts the time limits from the open transaction, for as long as this process lives and can be heard. */
  async allowLongWork(): Promise<void> {
    if (!this.#limits || this.#isLongWork) return;
    this.#isLongWork = true;
    const beat = (): void => void (this.isAwaitingAnswer || this.#submit({ text: 'select' }));
    this.#heartbeat = setInterval(beat, this.#limits.idleTransactionMs / 10).unref();
    await this.#submit({ text: 'set local statement_timeout = 0' });
  }

  /** Resolves when nothing of its last user is left, or it is broken. */
  async finish(): Promise<void> {
    if (this.isInTransaction) handled(this.send('rollback'));
    await this.#lastAnswer;
  }

  /** Fails all that is unanswered. */
  cut(reason: string): void {
    this.isBroken = true;
    clearInterval(this.#heartbeat);
    this.#socket.destroy(new Error(reason));
  }

  close(): Promise<void> {
    return withinTime(this.#client, GOODBYE_MS, this.#client.end());
  }
}
