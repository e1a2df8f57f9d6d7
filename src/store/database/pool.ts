import { Kysely, PostgresAdapter, PostgresIntrospector, PostgresQueryCompiler } from 'kysely';
import type pg from 'pg';
import { Unavailable } from '../errors.ts';
import type { PoolUse } from '../store.ts';
import type { Tables } from '../tables.ts';
import { PoolDriver } from './driver.ts';
import { classified, Link } from './link.ts';
import { Shares, type Sharing } from './shares.ts';

export interface PoolOptions extends Sharing {
  open(): Promise<Link>;
  /** Closes a connection that nobody has used for so long. */
  idleMs?: number;
}

const closing = (): Error => new Unavailable('the store is closing');

/** Connections that all projects share. Each is opened when it is first needed. */
export class Pool {
  /** For work that is no project's. */
  readonly db = this.dbFor('');
  readonly shares: Shares;
  /** The connections in use, each with its project. */
  readonly busy = new Map<Link, string>();
  readonly #name: string;
  readonly #options: PoolOptions;
  readonly #idle: { link: Link; timer: NodeJS.Timeout | undefined }[] = [];
  #statements = 0;
  #failedToOpen = false;
  #onAllReturned: (() => void) | undefined;

  constructor(name: string, options: PoolOptions) {
    this.#name = name;
    this.#options = options;
    this.shares = new Shares(options);
  }

  dbFor(project: string): Kysely<Tables> {
    const driver = new PoolDriver({
      acquire: () => this.#acquire(project),
      release: (link) => this.#release(link, project),
      onStatement: () => this.#statements++,
    });
    return new Kysely({
      dialect: {
        createDriver: () => driver,
        createAdapter: () => new PostgresAdapter(),
        createIntrospector: (db) => new PostgresIntrospector(db),
        createQueryCompiler: () => new PostgresQueryCompiler(),
      },
    });
  }

  async #acquire(project: string): Promise<Link> {
    if (this.#onAllReturned) throw closing();
    await this.shares.take(project);
    try {
      const link = this.#takeIdle() ?? (await this.#options.open());
      this.#failedToOpen = false;
      link.project = project;
      link.unwanted = undefined;
      this.busy.set(link, project);
      return link;
    } catch (error) {
      this.#failedToOpen = true;
      this.#giveBack(project);
      throw classified(error as Error);
    }
  }

  #takeIdle(): Link | undefined {
    for (let idle = this.#idle.pop(); idle; idle = this.#idle.pop()) {
      clearTimeout(idle.timer);
      if (!idle.link.isBroken) return idle.link;
    }
    return undefined;
  }

  #release(link: Link, project: string): void {
    if (!link.isBroken && (link.isInTransaction || link.isAwaitingAnswer)) {
      link.finish().then(() => this.#release(link, project));
      return;
    }
    this.busy.delete(link);
    const { idleMs } = this.#options;
    if (link.isBroken) link.cut('the connection is broken');
    else this.#idle.push({ link, timer: idleMs ? setTimeout(() => this.#closeOldest(), idleMs) : undefined });
    this.#giveBack(project);
  }

  #closeOldest(): void {
    this.#idle.shift()?.link.close();
  }

  #giveBack(project: string): void {
    this.shares.giveBack(project);
    if (this.shares.taken === 0) this.#onAllReturned?.();
  }

  async closeIdle(): Promise<void> {
    const links = this.#idle.splice(0).map(({ link, timer }) => {
      clearTimeout(timer);
      return link;
    });
    await Promise.all(links.map((link) => link.close()));
  }

  /** False while it has no connection and the database refuses it one. */
  async canConnect(): Promise<boolean> {
    if (!this.#failedToOpen || this.busy.size > 0) return true;
    if (this.shares.taken === 0)
      await this.#acquire('').then(
        (link) => this.#release(link, ''),
        () => {},
      );
    return !this.#failedToOpen;
  }

  readonly use = (): PoolUse => {
    const idle = this.#idle.filter(({ link }) => !link.isBroken).length;
    return { pool: this.#name, open: this.shares.taken + idle, idle, waiting: this.shares.waiting };
  };

  readonly statementCount = (): number => this.#statements;

  /** Waits for the connections that are in use. */
  async close(): Promise<void> {
    const allReturned = new Promise<void>((resolve) => {
      this.#onAllReturned = resolve;
    });
    this.shares.refuseAll(closing());
    if (this.shares.taken > 0) await allReturned;
    await this.closeIdle();
  }
}

/** One connection with no time limits, to a database in this process. */
export const poolOfOne = (name: string, config: pg.ClientConfig): Pool =>
  new Pool(name, { size: 1, reserved: 0, open: () => Link.open([config]) });
