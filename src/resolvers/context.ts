import type { PriceBook } from '../pricing/price-book.ts';
import { confine } from '../store/confinement.ts';
import { overlayOfPending } from '../store/derived/pending.ts';
import { Unavailable } from '../store/errors.ts';
import type { Overlay, ProjectDb } from '../store/project-db.ts';
import { openSnapshot, type Snapshot } from '../store/snapshot.ts';
import type { Project } from '../write/project.ts';
import type { Projects } from '../write/projects.ts';
import { type Budget, Budgets } from './budget.ts';
import { forbidden } from './errors.ts';
import type { Grant } from './grant.ts';
import { Loaders } from './loaders.ts';
import { type SessionChanges, watchSession } from './session-watch.ts';

/** Who asks, and of which project. */
export interface Caller {
  projects: Projects;
  project: Project;
  grant: Grant;
  maxRows: number;
  /** Aborts when nobody waits for the answer any more. */
  signal?: AbortSignal | undefined;
  /** Whether an append is waiting for the connection that this request holds. */
  holdsUpAppends?(): boolean;
  /** Takes what an operator should be able to look up later. */
  audit?(event: string, facts: object): void;
}

export interface Reading {
  mayGuess?: boolean;
  /** The operation's, as they were sent. */
  variables?: Record<string, unknown> | null | undefined;
  /** Shared, where several contexts make one reply. */
  budgets?: Budgets;
  /** Told before each statement how long the snapshot has been open. It throws to call the statement off. */
  onTurn?(openMs: number): void;
}

/** One way to see the request's snapshot. A row keeps the view that it came from, so all below it agrees with it. */
export class View extends Loaders {
  readonly context: Context;
  /** Holds only what the caller's token may see. */
  readonly db: ProjectDb;

  constructor(context: Context, { db, pendingIds }: Pick<Snapshot, 'db' | 'pendingIds'>, changes?: Overlay) {
    super();
    this.context = context;
    const changed = changes ? db.withOverlay(changes) : db;
    const whole = pendingIds.length > 0 ? changed.withOverlay(overlayOfPending(db, pendingIds)) : changed;
    this.db = confine(whole, context.grant.only);
  }

  readonly hold = <Row extends object>(row: Row): InView<Row> => Object.assign(row, { view: this });
}

export type InView<Row> = Row & { view: View };

/** What the resolvers of one request share. Every statement sees the same moment, which starts at the first. */
export class Context extends Loaders {
  readonly grant: Grant;
  readonly projectName: string;
  readonly prices: PriceBook;
  readonly budgets: Budgets;
  readonly rows: Budget;
  readonly nodes: Budget;
  readonly variables: Record<string, unknown>;
  readonly #caller: Caller;
  readonly #reading: Reading;
  #snapshot: Promise<Snapshot> | undefined;
  #stored: Promise<View> | undefined;
  #openedAt: number | undefined;
  #isClosed = false;

  constructor(caller: Caller, reading: Reading = {}) {
    super();
    this.#caller = caller;
    this.#reading = reading;
    this.variables = reading.variables ?? {};
    this.grant = caller.grant;
    this.projectName = caller.project.name;
    this.prices = caller.project.prices;
    this.budgets = reading.budgets ?? new Budgets(caller.maxRows);
    this.rows = this.budgets.rows;
    this.nodes = this.budgets.nodes;
  }

  /** The project itself, to write to. It would show a confined token everything. */
  get project(): Project {
    if (this.grant.only.length > 0) throw forbidden('This token only reads a part of the project.');
    return this.#caller.project;
  }

  get projects(): Projects {
    if (this.grant.project !== undefined)
      throw forbidden('A signed token is for one project. Managing projects needs one of TURNLEDGER_ADMIN_TOKENS.');
    return this.#caller.projects;
  }

  audit(event: string, facts: object): void {
    this.#caller.audit?.(event, facts);
  }

  watchSession(id: string): SessionChanges {
    return watchSession(this.#caller.project, id, this.#caller.signal);
  }

  /** The derived rows as they are, with each pending turn as a gap. This is where a new field starts. */
  stored(): Promise<View> {
    this.#stored ??= this.unconfined().then((snapshot) => new View(this, snapshot));
    return this.#stored;
  }

  /** All of the project, whatever the token: for making views, and for the records of a turn that a view has shown. */
  unconfined(): Promise<Snapshot> {
    if (this.#isClosed) return Promise.reject(new Unavailable('the request has ended'));
    const { project, signal } = this.#caller;
    this.#snapshot ??= openSnapshot(project.reader, this.#reading.mayGuess ?? false, this.#onTurn, signal);
    return this.#snapshot;
  }

  readonly #onTurn = (): void => {
    // A resolver can outlive its request, by which time the connection is another's.
    if (this.#isClosed || this.#caller.signal?.aborted) throw new Unavailable('the request has ended');
    this.#openedAt ??= performance.now();
    this.#reading.onTurn?.(performance.now() - this.#openedAt);
  };

  /** A row limit for tags. Each may be a kilobyte, so it is lower than that for other rows. */
  get tagCeiling(): number {
    return Math.min(this.rows.ceiling, this.budgets.tags.ceiling);
  }

  spendOnTags<Row>(rows: Row[]): Row[] {
    return this.budgets.tags.spendOn(this.rows.spendOn(rows));
  }

  /** Whether the request was answered as if no turn were pending, though one was. */
  async guessedWrong(): Promise<boolean> {
    return (await this.#snapshot?.then((snapshot) => snapshot.guessedWrong).catch(() => false)) ?? false;
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#snapshot?.then(
      (snapshot) => snapshot.close(),
      () => {},
    );
  }
}
