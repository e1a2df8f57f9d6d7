import { overlayOfPending } from '../store/derived/pending.js';
import { Unavailable } from '../store/errors.js';
import type { Overlay, ProjectDb } from '../store/project-db.js';
import { openSnapshot, type Snapshot } from '../store/snapshot.js';
import type { Project } from '../write/project.js';
import { Budget } from './budget.js';
import { Loaders } from './loaders.js';

export type Scope = 'read' | 'write' | 'admin';

const MAX_NODES = 250_000;

/** One way to see the request's snapshot. A row keeps the view that it came from, so all below it agrees with it. */
export class View extends Loaders {
  readonly context: Context;
  readonly db: ProjectDb;

  constructor(context: Context, { db, pendingIds }: Pick<Snapshot, 'db' | 'pendingIds'>, changes?: Overlay) {
    super();
    this.context = context;
    const changed = changes ? db.withOverlay(changes) : db;
    this.db = pendingIds.length > 0 ? changed.withOverlay(overlayOfPending(db, pendingIds)) : changed;
  }

  readonly hold = <Row extends object>(row: Row): InView<Row> => Object.assign(row, { view: this });
}

export type InView<Row> = Row & { view: View };

/** What the resolvers of one request share. Every statement sees the same moment, which starts at the first. */
export class Context extends Loaders {
  readonly project: Project;
  readonly scopes: ReadonlySet<Scope>;
  readonly rows: Budget;
  /** Cached rows cost nothing to load, so a query that goes in circles is stopped by the size of its reply. */
  readonly nodes = new Budget('list items', 'return', MAX_NODES);
  readonly #tags = new Budget('list items', 'return', MAX_NODES);
  readonly #mayGuess: boolean;
  #snapshot: Promise<Snapshot> | undefined;
  #stored: Promise<View> | undefined;
  #isClosed = false;

  constructor(project: Project, scopes: ReadonlySet<Scope>, maxRows: number, mayGuess: boolean) {
    super();
    this.project = project;
    this.scopes = scopes;
    this.#mayGuess = mayGuess;
    this.rows = new Budget('rows', 'load', maxRows);
  }

  snapshot(): Promise<Snapshot> {
    if (this.#isClosed) return Promise.reject(new Unavailable('the request has ended'));
    this.#snapshot ??= openSnapshot(this.project.reader, this.#mayGuess);
    return this.#snapshot;
  }

  /** The derived rows as they are, with each pending turn as a gap. */
  stored(): Promise<View> {
    this.#stored ??= this.snapshot().then((snapshot) => new View(this, snapshot));
    return this.#stored;
  }

  /** A row limit for tags. Each may be a kilobyte, so it is lower than that for other rows. */
  get tagCeiling(): number {
    return Math.min(this.rows.ceiling, this.#tags.ceiling);
  }

  spendOnTags<Row>(rows: Row[]): Row[] {
    return this.#tags.spendOn(this.rows.spendOn(rows));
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
