// Small appends that wait for the database share a transaction. Each is still answered only once that has committed.
import type { Entry } from '../model/entry.ts';
import type { Outcome } from '../model/resend.ts';
import { isUnavailable } from '../store/errors.ts';

type Commit = (entries: readonly Entry[]) => Promise<Outcome[]>;

interface Waiting {
  entries: readonly Entry[];
  answer(outcomes: Outcome[] | Promise<Outcome[]>): void;
}

// With two, the next is projected while the database writes, and one that waits for a lock does not stop all.
const LANES = 2;
// Past this many keys a writer locks out all others.
const ENTRIES_PER_COMMIT = 250;

export class SharedCommits {
  readonly #commit: Commit;
  readonly #waiting: Waiting[] = [];
  #busyLanes = 0;

  constructor(commit: Commit) {
    this.#commit = commit;
  }

  append(entries: readonly Entry[]): Promise<Outcome[]> {
    if (entries.length > ENTRIES_PER_COMMIT / 2) return this.#commit(entries);
    return new Promise((answer) => {
      this.#waiting.push({ entries, answer });
      if (this.#busyLanes < LANES) void this.#runLane();
    });
  }

  async #runLane(): Promise<void> {
    this.#busyLanes++;
    while (this.#waiting.length > 0) {
      let room = ENTRIES_PER_COMMIT;
      const firstLeft = this.#waiting.findIndex(({ entries }) => {
        room -= entries.length;
        return room < 0;
      });
      await this.#commitTogether(this.#waiting.splice(0, firstLeft < 0 ? this.#waiting.length : firstLeft));
    }
    this.#busyLanes--;
  }

  async #commitTogether(appends: readonly Waiting[]): Promise<void> {
    try {
      const outcomes = await this.#commit(appends.flatMap(({ entries }) => entries));
      for (const { entries, answer } of appends) answer(outcomes.splice(0, entries.length));
    } catch (error) {
      // One sender's fault must not fail the others.
      const triesAlone = appends.length > 1 && !isUnavailable(error);
      for (const { entries, answer } of appends) answer(triesAlone ? this.#commit(entries) : Promise.reject(error));
    }
  }
}
