// What to do with each path on the command line.
import { type Stats, statSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { POLL_MS } from '../../sources/files/file-chunk.ts';
import { FolderImport } from './folder-import.ts';
import { listFiles, type Root, rootsOfTranscript } from './roots.ts';
import type { ImportRun } from './run.ts';

/** Undefined where there is nothing to tell. Reading the path then says why. */
function statsOf(path: string): Stats | undefined {
  try {
    return path === '-' ? undefined : statSync(path);
  } catch {
    return undefined;
  }
}

/** For a folder or a transcript, which are read together with all others. Empty for what is read by itself. */
export async function rootsOfPath(path: string, signal: AbortSignal): Promise<Root[]> {
  const stats = statsOf(path);
  if (stats?.isDirectory()) return [{ path }];
  if (!stats?.isFile()) return [];
  const { kindOfFile } = await import('../../sources/files/kind-of-file.ts');
  const { mayBeRecord } = await import('../../sources/decode.ts');
  const kind = await kindOfFile(path, mayBeRecord, signal).catch(() => undefined);
  return typeof kind === 'object' ? rootsOfTranscript(path, kind.source) : [];
}

const isEmptyFile = (stats: Stats | undefined): boolean => stats?.isFile() === true && stats.size === 0;

/** Reads a pipe, a ledger, or a file whose kind shows only once it has grown. */
export async function importByItself(run: ImportRun, path: string): Promise<void> {
  const { options, signal, progress } = run;
  const { importFile, nameOfInput } = await import('./import-file.ts');
  let isFollowing = false;
  const onCaughtUp = (): void => {
    progress.finish();
    if (!isFollowing) run.warn(`Following ${nameOfInput(path)}. Ctrl-C stops.`);
    isFollowing = true;
  };
  if (options.follow && isEmptyFile(statsOf(path))) {
    // Asking opens the store, which is then shared, and shows a wrong address at once.
    await run.policy();
    onCaughtUp();
    while (isEmptyFile(statsOf(path))) await setTimeout(POLL_MS, undefined, { signal });
    const roots = await rootsOfPath(path, signal);
    if (roots.length > 0) return new FolderImport(run, roots).read(await listFiles(run, roots), onCaughtUp);
  }
  await importFile(run, path, { follow: options.follow, onCaughtUp }).finally(() => progress.finish());
  if (options.follow && !isFollowing && !signal.aborted)
    run.warn(`Read ${nameOfInput(path)} once: it is not a file that grows.`);
}
