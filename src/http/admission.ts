import { LIMITS } from '../model/limits.ts';
import { MAX_VALUES } from '../sources/json/size.ts';
import { unavailable } from './refusal.ts';
import { Tally } from './tally.ts';

const MAX_WRITES = 64;
// All projects together get a quarter more than one, so that one whose writers are stuck leaves some to the others.
const ALL_TO_ONE = 1.25;

export interface Share {
  /** Holds `total` in all, unless that much is held already. */
  growTo(total: number): void;
  release(): void;
}

/** An amount that all requests draw on. Small ones stay outside it, so that large uploads cannot shut out queries. */
class Allowance {
  readonly #size: number;
  readonly #freeUpTo: number;
  readonly #held = new Tally();
  readonly #holders = new Set<() => void>();

  constructor(size: number, freeUpTo: number) {
    this.#size = size;
    this.#freeUpTo = freeUpTo;
  }

  /** `onShortage` may give the share back, before another request is refused. */
  share(project: string, onShortage = (): void => {}): Share {
    let held = 0;
    const fits = (more: number): boolean =>
      this.#held.of(project) + more <= this.#size && this.#held.total + more <= this.#size * ALL_TO_ONE;
    return {
      growTo: (total) => {
        if (total <= Math.max(held, this.#freeUpTo)) return;
        if (!fits(total - held)) for (const holder of this.#holders) if (holder !== onShortage) holder();
        if (!fits(total - held)) throw unavailable('Too many large requests are in progress.');
        this.#held.add(project, total - held);
        this.#holders.add(onShortage);
        held = total;
      },
      release: () => {
        this.#held.add(project, -held);
        this.#holders.delete(onShortage);
        held = 0;
      },
    };
  }
}

/** Bounds what all requests together may hold, so that a slow database gets 503s and not a growing queue. */
export class Admission {
  readonly bodyBytes = new Allowance(2 * LIMITS.bodyBytes, 16 * 1024);
  readonly parsedValues = new Allowance(MAX_VALUES, 10_000);
  readonly #writes = new Tally();

  get hasWrites(): boolean {
    return this.#writes.total > 0;
  }

  /** Call it once the body is in, or a sender that stalls would keep its place. */
  async write<Result>(project: string, work: () => Promise<Result>): Promise<Result> {
    if (this.#writes.of(project) >= MAX_WRITES)
      throw unavailable(`${MAX_WRITES} writes are already waiting for the database.`);
    this.#writes.add(project, 1);
    try {
      return await work();
    } finally {
      this.#writes.add(project, -1);
    }
  }
}
