import { type Http, jsonLines } from '../support/http.ts';
import { type KnownSession, type KnownTask, makeSession, makeTask, PERIOD_MS, START_MS } from './ledgers.ts';

const RECORDS_PER_BODY = 10_000;

/** Sessions and tasks spread evenly over 90 days, with what is known of those made so far. */
export class Corpus {
  readonly sessions: KnownSession[] = [];
  readonly tasks: KnownTask[] = [];
  readonly #name: string;
  readonly #sessionCount: number;
  readonly #taskCount: number;

  constructor(name: string, sessionCount: number, taskCount: number) {
    this.#name = name;
    this.#sessionCount = sessionCount;
    this.#taskCount = taskCount;
  }

  /** Makes the records in time order, as request bodies. */
  *bodies(): Generator<string> {
    let records: object[] = [];
    while (this.sessions.length < this.#sessionCount || this.tasks.length < this.#taskCount) {
      records.push(...this.#next());
      if (records.length < RECORDS_PER_BODY) continue;
      yield jsonLines(records);
      records = [];
    }
    if (records.length > 0) yield jsonLines(records);
  }

  async sendTo(http: Http, afterEach?: () => Promise<void>): Promise<void> {
    let sending = Promise.resolve();
    for (const body of this.bodies()) {
      await sending;
      sending = http.append(body).then(afterEach);
      // Lets the request leave before the next body is made.
      await new Promise((resolve) => setTimeout(resolve, 20));
    }
    await sending;
  }

  #next(): object[] {
    const sessionShare = this.#sessionCount === 0 ? 1 : this.sessions.length / this.#sessionCount;
    const taskShare = this.#taskCount === 0 ? 1 : this.tasks.length / this.#taskCount;
    const startMs = START_MS + Math.floor(Math.min(sessionShare, taskShare) * PERIOD_MS);
    if (sessionShare <= taskShare) {
      const { known, records } = makeSession(`${this.#name} session ${this.sessions.length}`, startMs);
      this.sessions.push(known);
      return records;
    }
    const { known, records } = makeTask(`${this.#name} task ${this.tasks.length}`, startMs);
    this.tasks.push(known);
    return records;
  }
}
