import { Unavailable } from '../errors.ts';
import { afterListeningFor } from './time-limits.ts';

const MAX_WAITING = 1000;

interface Waiter {
  arrival: number;
  since: number;
  admit(): void;
  refuse(error: Error): void;
}

interface Share {
  held: number;
  /** In the order that they came. */
  waiters: Set<Waiter>;
}

export interface Sharing {
  size: number;
  /** So many are kept for projects that hold none. */
  reserved: number;
  waitMs?: number;
}

const firstOf = ({ waiters }: Share): Waiter => waiters.values().next().value as Waiter;

/** Says whose turn it is for a pool's connections: the project that holds the fewest, and then who came first. */
export class Shares {
  readonly #sharing: Sharing;
  readonly #shares = new Map<string, Share>();
  readonly #stuckUntil = new Map<string, number>();
  #free: number;
  #arrivals = 0;

  constructor(sharing: Sharing) {
    this.#sharing = sharing;
    this.#free = sharing.size;
  }

  get taken(): number {
    return this.#sharing.size - this.#free;
  }

  get waiting(): number {
    return [...this.#shares.values()].reduce((sum, { waiters }) => sum + waiters.size, 0);
  }

  #isStuck(project: string): boolean {
    if ((this.#stuckUntil.get(project) ?? Number.POSITIVE_INFINITY) < performance.now())
      this.#stuckUntil.delete(project);
    return this.#stuckUntil.has(project);
  }

  #mayTake(project: string, { held }: Share): boolean {
    return this.#free > (held > 0 || this.#isStuck(project) ? this.#sharing.reserved : 0);
  }

  async take(project: string): Promise<void> {
    const share = this.#shares.getOrInsertComputed(project, () => ({ held: 0, waiters: new Set() }));
    if (share.waiters.size === 0 && this.#mayTake(project, share)) {
      share.held++;
      this.#free--;
      return;
    }
    if (share.waiters.size >= MAX_WAITING) throw new Unavailable('too many requests are waiting');
    const { waitMs } = this.#sharing;
    let stopTimer: (() => void) | undefined;
    await new Promise<void>((admit, refuse) => {
      const waiter = { arrival: this.#arrivals++, since: performance.now(), admit, refuse };
      share.waiters.add(waiter);
      if (waitMs === undefined) return;
      stopTimer = afterListeningFor(waitMs, () => {
        share.waiters.delete(waiter);
        refuse(new Unavailable(`no connection came free within ${waitMs / 1000} s`));
      });
    }).finally(() => stopTimer?.());
  }

  giveBack(project: string): void {
    (this.#shares.get(project) as Share).held--;
    this.#free++;
    for (let share = this.#next(); share; share = this.#next()) {
      const waiter = firstOf(share);
      share.waiters.delete(waiter);
      share.held++;
      this.#free--;
      waiter.admit();
    }
  }

  #next(): Share | undefined {
    let next: Share | undefined;
    for (const [project, share] of this.#shares) {
      if (share.waiters.size === 0) {
        if (share.held === 0) this.#shares.delete(project);
      } else if (this.#mayTake(project, share)) {
        if (!next || (share.held - next.held || firstOf(share).arrival - firstOf(next).arrival) < 0) next = share;
      }
    }
    return next;
  }

  /** The projects that have waited so long through no fault of their own. */
  keptWaiting(millis: number): string[] {
    const isLate = (share: Share): boolean =>
      share.waiters.size > 0 && performance.now() - firstOf(share).since > millis;
    return [...this.#shares]
      .filter(([project, share]) => isLate(share) && !this.#isStuck(project))
      .map(([project]) => project);
  }

  /** Keeps the project from the reserved connections for a while, even when it holds no other. */
  markStuck(project: string, millis: number): void {
    this.#stuckUntil.set(project, performance.now() + millis);
  }

  refuseAll(error: Error): void {
    for (const { waiters } of this.#shares.values()) {
      for (const waiter of waiters) waiter.refuse(error);
      waiters.clear();
    }
  }
}
