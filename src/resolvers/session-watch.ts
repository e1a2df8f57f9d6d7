// Finds out that a session has changed by asking, which works from any server and through any pooler. One statement asks
// for all of a project's subscribers, and an append does nothing for them.
import { setTimeout } from 'node:timers/promises';
import { isId } from '../model/text.ts';
import type { ProjectDb } from '../store/project-db.ts';
import { findSessionVersions } from '../store/reads/session-versions.ts';
import type { Project } from '../write/project.ts';

const LOOK_EVERY_MS = 400;

/** The same object for all who were told by one look. */
export type Change = object;
export type SessionChanges = AsyncGenerator<Change, void>;

interface Watched {
  /** Absent before the first look, and null while the database gives no answer. */
  version?: string | null;
  listeners: Set<(change: Change) => void>;
}

class Watcher {
  readonly #db: ProjectDb;
  readonly #watched = new Map<string, Watched>();
  #isLooking = false;

  constructor(db: ProjectDb) {
    this.#db = db;
  }

  /** Returns the function that ends it. */
  listen(id: string, listener: (change: Change) => void): () => void {
    const watched = this.#watched.getOrInsertComputed(id, () => ({ listeners: new Set() }));
    watched.listeners.add(listener);
    if (!this.#isLooking) void this.#keepLooking();
    return () => {
      if (watched.listeners.delete(listener) && watched.listeners.size === 0) this.#watched.delete(id);
    };
  }

  async #keepLooking(): Promise<void> {
    this.#isLooking = true;
    for (;;) {
      await setTimeout(LOOK_EVERY_MS, undefined, { ref: false });
      const asked = [...this.#watched];
      if (asked.length === 0) break;
      // Each subscriber meets a fault in its own read, and is told of it there.
      const versions = await findSessionVersions(this.#db, [...this.#watched.keys()]).catch(() => undefined);
      const change: Change = {};
      for (const [id, watched] of asked) {
        const version = versions?.get(id) ?? null;
        if (version === watched.version) continue;
        watched.version = version;
        for (const listener of watched.listeners) listener(change);
      }
    }
    this.#isLooking = false;
  }
}

const watchers = new WeakMap<Project, Watcher>();

/** Yields at once, and then whenever the session may have changed. All changes before the next is taken are one. */
export async function* watchSession(project: Project, id: string, signal: AbortSignal | undefined): SessionChanges {
  const watcher = watchers.getOrInsertComputed(project, () => new Watcher(project.reader));
  let latest: Change | undefined = {};
  let wake = (): void => {};
  const onChange = (change: Change): void => {
    latest = change;
    wake();
  };
  // No session has such an id, and the database could not be asked for it.
  const unlisten = isId(id) ? watcher.listen(id, onChange) : () => {};
  signal?.addEventListener('abort', () => {
    unlisten();
    wake();
  });
  try {
    while (!signal?.aborted) {
      const change = latest;
      latest = undefined;
      if (change) yield change;
      else
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
    }
  } finally {
    unlisten();
  }
}
