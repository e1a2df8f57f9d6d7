import type { TranscriptKind } from '../../sources/files/identify.ts';
import type { TranscriptGroup } from '../../sources/files/transcript-group.ts';
import type { FoundFile } from '../../sources/files/walk.ts';
import { IDLE_MS, MAX_ACTIVE } from './activity.ts';
import type { SessionTask } from './plan.ts';

/** The readers of the sessions that changed lately, so that only their files' new bytes are read. */
export class OpenSessions {
  readonly #open = new Map<string, { group: TranscriptGroup; modifiedMs: number }>();

  get paths(): string[] {
    return [...this.#open.values()].flatMap(({ group }) => group.paths);
  }

  /** Of a file that is being read and has only grown. */
  async kindOf(file: FoundFile): Promise<TranscriptKind | undefined> {
    for (const { group } of this.#open.values()) {
      const kind = group.kindOf(file.path);
      if (kind) return (await group.canGoOnWith(file)) ? kind : undefined;
    }
    return undefined;
  }

  /** Takes the session's reader out, if it can go on. */
  async take({ key, files }: SessionTask): Promise<TranscriptGroup | undefined> {
    const group = this.#open.get(key)?.group;
    this.#open.delete(key);
    for (const file of files) if (!(await group?.canGoOnWith(file))) return undefined;
    return group;
  }

  keep({ key, files }: SessionTask, group: TranscriptGroup): void {
    this.#open.set(key, { group, modifiedMs: files.reduce((last, file) => Math.max(last, file.modifiedMs), 0) });
    this.closeIdle();
  }

  closeIdle(now = Date.now()): void {
    const newestFirst = [...this.#open].sort(([, left], [, right]) => right.modifiedMs - left.modifiedMs);
    for (const [rank, [key, { modifiedMs }]] of newestFirst.entries())
      if (rank >= MAX_ACTIVE || now - modifiedMs > IDLE_MS) this.#open.delete(key);
  }
}
