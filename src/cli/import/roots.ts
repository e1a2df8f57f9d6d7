// Where an import looks for files.
import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, parse, resolve } from 'node:path';
import { target } from '../../app/settings.ts';
import { type FoundFile, Walk } from '../../sources/files/walk.ts';
import type { TranscriptSource } from '../../sources/transcript.ts';
import { TRANSCRIPT_SOURCES } from '../../sources/transcripts.ts';
import type { ImportRun } from './run.ts';

export interface Root {
  /** A folder or a file, which may appear later. */
  path: string;
  /** With this, only transcripts are read, and no other path is opened or counted. */
  wants?(path: string): boolean;
  /** The tool that keeps its sessions there. */
  tool?: string;
}

export type ListedFile = FoundFile & { root: Root };

// The tools also save what commands printed, and that may well be a ledger or a transcript.
const TRANSCRIPT_NAME = /\.jsonl(\.zst|\.gz)?$/;
const hasTranscriptName = (path: string): boolean => TRANSCRIPT_NAME.test(path);

export const agentRoots = (): Root[] =>
  TRANSCRIPT_SOURCES.flatMap((source) =>
    source
      .folders(process.env, homedir())
      .map((folder) => ({ path: resolve(folder), wants: hasTranscriptName, tool: source.title })),
  );

/** The file, and those of its session in the folder of the same name. */
export function rootsOfTranscript(given: string, source: TranscriptSource): Root[] {
  const path = realpathSync.native(given);
  const { dir, name } = parse(path.replace(/\.(zst|gz)$/, ''));
  const isOfSession = (other: string): boolean =>
    hasTranscriptName(other) && source.groupOf(other) === source.groupOf(path);
  return [
    { path, wants: () => true },
    { path: join(dir, name), wants: isOfSession },
  ];
}

/** Opening the data folder's lock file would release the lock. */
function dataFolderOf({ options }: ImportRun): string[] {
  const place = target(options.flags);
  return place.kind === 'folder' && existsSync(place.path) ? [realpathSync.native(place.path)] : [];
}

export async function listFiles(run: ImportRun, roots: readonly Root[]): Promise<ListedFile[]> {
  const walk = new Walk(dataFolderOf(run), (path, cause) => run.fault(`${path}: ${cause}`));
  const files: ListedFile[] = [];
  // A file that is under two roots goes by the one that reads more.
  for (const root of roots.toSorted((left, right) => Number('wants' in left) - Number('wants' in right))) {
    for (const file of await walk.filesUnder(root.path, root.wants ?? (() => true), run.signal))
      files.push(Object.assign(file, { root }));
  }
  return files;
}
