import { ForeignFile, hasVanished } from '../../sources/files/file-chunk.ts';
import { IDLE_MS, MAX_ACTIVE } from './activity.ts';
import type { FileOptions } from './import-file.ts';
import type { LedgerTask } from './plan.ts';
import type { ImportRun } from './run.ts';

interface Follower {
  stop: AbortController;
  ended: Promise<void>;
  modifiedMs: number;
}

/** Reads the files of folders that are not transcripts. Under --follow, it follows those that changed lately. */
export class FolderLedgers {
  readonly #run: ImportRun;
  readonly #followers = new Map<string, Follower>();

  constructor(run: ImportRun) {
    this.#run = run;
  }

  /** Whether a follower will see the change. Such a file is left alone: closing a database drops the locks on it. */
  noteChange(path: string, modifiedMs: number): boolean {
    const follower = this.#followers.get(path);
    if (follower) follower.modifiedMs = Math.max(follower.modifiedMs, modifiedMs);
    return follower !== undefined;
  }

  /** Resolves when all that the file holds now is committed. */
  async read({ kind, files: [{ path, modifiedMs }] }: LedgerTask): Promise<void> {
    // A database takes new rows in its log, so its own time says nothing.
    const isDatabase = kind === 'database';
    const isActive = Date.now() - modifiedMs <= IDLE_MS && this.#followers.size < MAX_ACTIVE;
    if (!this.#run.options.follow || !(isDatabase || isActive)) return this.#import(path, {});
    await new Promise<void>((onCaughtUp) => {
      const stop = new AbortController();
      const ended = this.#import(path, { follow: true, signal: stop.signal, onCaughtUp }).then(() => {
        this.#followers.delete(path);
        stop.abort();
        onCaughtUp();
      });
      this.#followers.set(path, { stop, ended, modifiedMs: isDatabase ? Number.POSITIVE_INFINITY : modifiedMs });
      this.#run.signal.addEventListener('abort', () => stop.abort(), { signal: stop.signal });
    });
  }

  /** Ends the followers of the files that have not changed since then. */
  async closeOlderThan(limitMs: number): Promise<void> {
    const idle = [...this.#followers.values()].filter(({ modifiedMs }) => modifiedMs <= limitMs);
    for (const { stop } of idle) stop.abort();
    await Promise.all(idle.map(({ ended }) => ended));
  }

  async #import(path: string, options: FileOptions): Promise<void> {
    const run = this.#run;
    const { importFile } = await import('./import-file.ts');
    run.outcomes.set(path, 'read');
    await run.attempt(
      importFile(run, path, options).catch((error) => {
        if (error instanceof ForeignFile) run.outcomes.set(path, 'passedOver');
        else if (hasVanished(error)) run.outcomes.delete(path);
        else throw error;
      }),
    );
  }
}
