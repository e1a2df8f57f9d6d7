import { realpathSync, statSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { causeOf, hasVanished } from './file-chunk.ts';

export interface FoundFile {
  /** With no link in it. */
  path: string;
  /** 0 for a pipe, a device or a broken link, none of which is ever opened. */
  size: number;
  modifiedMs: number;
}

export const isSameState = (left: FoundFile | undefined, right: FoundFile): boolean =>
  left?.size === right.size && left.modifiedMs === right.modifiedMs;

export const oldestFirst = (left: FoundFile, right: FoundFile): number =>
  left.modifiedMs - right.modifiedMs || (left.path < right.path ? -1 : 1);

/** Lists files at any depth. It follows links, and meets each file and folder once however many lead there. */
export class Walk {
  readonly #visited: Set<string>;
  readonly #onFault: (path: string, cause: string) => void;

  constructor(leftOut: readonly string[], onFault: (path: string, cause: string) => void) {
    this.#visited = new Set(leftOut);
    this.#onFault = onFault;
  }

  /** `root` is a folder or a file, and need not exist. */
  async filesUnder(root: string, wants: (path: string) => boolean, signal?: AbortSignal): Promise<FoundFile[]> {
    const files: FoundFile[] = [];
    const folders: string[] = [];
    const visit = (given: string, mayBeLink: boolean): void => {
      try {
        const path = mayBeLink ? realpathSync.native(given) : given;
        if (this.#visited.has(path)) return;
        const stats = statSync(path);
        if (stats.isDirectory()) folders.push(path);
        else if (wants(path)) files.push({ path, size: stats.isFile() ? stats.size : 0, modifiedMs: stats.mtimeMs });
        else return;
        this.#visited.add(path);
      } catch (error) {
        if (!hasVanished(error)) this.#onFault(given, causeOf(error));
        else if (mayBeLink && given !== root && wants(given)) files.push({ path: given, size: 0, modifiedMs: 0 });
      }
    };
    visit(root, true);
    for (const folder of folders) {
      if (signal?.aborted) break;
      const entries = await readdir(folder, { withFileTypes: true }).catch((error) => {
        if (!hasVanished(error)) this.#onFault(folder, causeOf(error));
        return [];
      });
      for (const entry of entries) visit(join(folder, entry.name), entry.isSymbolicLink());
    }
    return files;
  }
}
