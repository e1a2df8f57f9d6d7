import { setTimeout } from 'node:timers/promises';
import { indexBy } from '../../model/collections.ts';
import { POLL_MS } from '../../sources/files/file-chunk.ts';
import { type FoundFile, isSameState } from '../../sources/files/walk.ts';
import { IDLE_MS } from './activity.ts';
import { FolderLedgers } from './folder-ledgers.ts';
import { OpenSessions } from './open-sessions.ts';
import { planTasks, type Task } from './plan.ts';
import { type ListedFile, listFiles, type Root } from './roots.ts';
import type { ImportRun } from './run.ts';

// Looking, unlike a watch, works on network drives and for folders that do not exist yet, and holds no descriptors.
const LEAST_REST_MS = 1000;
// So that looking through very many files takes a small share of one core.
const REST_PER_WORK = 30;

/** Reads the files under some roots, and under --follow whatever is added to them. */
export class FolderImport {
  readonly #run: ImportRun;
  readonly #roots: readonly Root[];
  readonly #sessions = new OpenSessions();
  readonly #ledgers: FolderLedgers;
  /** Each as it was when it was last dealt with. */
  #files = new Map<string, ListedFile>();

  constructor(run: ImportRun, roots: readonly Root[]) {
    this.#run = run;
    this.#roots = roots;
    this.#ledgers = new FolderLedgers(run);
  }

  /** `listed` is all that is under the roots. `onCaughtUp` is called when that is read and following starts. */
  async read(listed: ListedFile[], onCaughtUp: () => void): Promise<void> {
    const { options, signal } = this.#run;
    try {
      await this.#readChanges(listed, true);
      if (!options.follow || signal.aborted) return;
      onCaughtUp();
      await this.#follow();
    } finally {
      await this.#ledgers.closeOlderThan(Number.POSITIVE_INFINITY);
    }
  }

  /** Looks often at the sessions that are running, and less often at everything. */
  async #follow(): Promise<never> {
    for (let lookAt = 0; ;) {
      await setTimeout(POLL_MS, undefined, { signal: this.#run.signal });
      const start = performance.now();
      const isWholeLook = start >= lookAt;
      const listed = await (isWholeLook ? listFiles(this.#run, this.#roots) : this.#listRunning());
      if (isWholeLook) lookAt = start + Math.max(LEAST_REST_MS, (performance.now() - start) * REST_PER_WORK);
      await this.#readChanges(listed, false);
      this.#sessions.closeIdle();
      await this.#ledgers.closeOlderThan(Date.now() - IDLE_MS);
      if (isWholeLook) this.#forgetAllBut(listed);
    }
  }

  async #listRunning(): Promise<ListedFile[]> {
    const running = this.#sessions.paths.flatMap((path) => this.#files.get(path) ?? []);
    return listFiles(
      this.#run,
      running.map(({ path }) => ({ path, wants: () => true })),
    ).then((files) => files.map((file) => ({ ...file, root: this.#files.get(file.path)?.root ?? file.root })));
  }

  #forgetAllBut(listed: readonly ListedFile[]): void {
    if (listed.length < this.#files.size) this.#files = indexBy(listed, ({ path }) => path);
  }

  async #readChanges(listed: readonly ListedFile[], showsProgress: boolean): Promise<void> {
    const changed = listed.filter((file) => !isSameState(this.#files.get(file.path), file));
    for (const file of changed) this.#files.set(file.path, file);
    const fresh = changed.filter(({ path, modifiedMs }) => !this.#ledgers.noteChange(path, modifiedMs));
    if (fresh.length === 0) return;
    const tasks = await planTasks(this.#run, fresh, [...this.#files.values()], (file) => this.#sessions.kindOf(file));
    if (tasks.length > 0) await this.#readTasks(tasks, showsProgress);
  }

  async #readTasks(tasks: readonly Task[], showsProgress: boolean): Promise<void> {
    const { progress, signal } = this.#run;
    const { SessionImporter } = await import('./session-importer.ts');
    const importer = new SessionImporter(this.#run, this.#sessions);
    const total = tasks.flatMap<FoundFile>(({ files }) => files).reduce((sum, { size }) => sum + size, 0);
    let done = 0;
    const startFile = ({ path, size }: FoundFile): ((fraction: number) => void) => {
      progress.startPart(done, size, total);
      done += size;
      return (fraction) => showsProgress && progress.show(path, fraction);
    };
    try {
      for (const task of tasks) {
        signal.throwIfAborted();
        if (task.kind === 'session') await importer.read(task, startFile);
        else {
          await importer.commit();
          startFile(task.files[0]);
          await this.#ledgers.read(task);
        }
      }
    } finally {
      await importer.commit().finally(() => progress.finish());
    }
  }
}
