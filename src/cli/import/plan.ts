// Which of the files that were found are read, with which others, and in what order.
import { setTimeout } from 'node:timers/promises';
import { groupBy } from '../../model/collections.ts';
import { hasVanished, UnreadableFile } from '../../sources/files/file-chunk.ts';
import type { TranscriptKind } from '../../sources/files/identify.ts';
import type { FileKind } from '../../sources/files/kind-of-file.ts';
import type { TranscriptFile } from '../../sources/files/transcript-group.ts';
import { type FoundFile, oldestFirst } from '../../sources/files/walk.ts';
import type { TranscriptSource } from '../../sources/transcript.ts';
import { freshnessOf } from './fingerprints.ts';
import type { ListedFile } from './roots.ts';
import type { ImportRun } from './run.ts';

export interface SessionTask {
  kind: 'session';
  key: string;
  source: TranscriptSource;
  /** The shortest path first. */
  files: TranscriptFile[];
  /** False when it is read only for a new version or new attributes, which must not undo an erasure. */
  hasChanged: boolean;
}

export interface LedgerTask {
  kind: 'records' | 'database';
  files: [FoundFile];
}

export type Task = SessionTask | LedgerTask;

export type KindLookup = (file: FoundFile) => Promise<TranscriptKind | undefined>;

async function kindOfListed({ path, root }: ListedFile, signal: AbortSignal): Promise<FileKind> {
  const { kindOfFile } = await import('../../sources/files/kind-of-file.ts');
  const isRecord = root.wants ? () => false : (await import('../../sources/decode.ts')).isSurelyRecord;
  const kind = await kindOfFile(path, isRecord, signal);
  return root.wants && typeof kind !== 'object' ? undefined : kind;
}

const SLOW_ANSWER_MS = 300;

/** An embedded store takes a second to open. That time goes to looks that its answer may call for. */
async function lookingMeanwhile<Answer>(answer: Promise<Answer>, looks: (() => Promise<unknown>)[]): Promise<Answer> {
  let isAnswered = false;
  const answered = Promise.allSettled([answer]).then(() => {
    isAnswered = true;
  });
  await Promise.race([answered, setTimeout(SLOW_ANSWER_MS, undefined, { ref: false })]);
  for (const look of looks) if (!isAnswered) await look().catch(() => {});
  return answer;
}

const oldestOf = ({ files }: Task): FoundFile => files.toSorted(oldestFirst)[0] as FoundFile;

/** Oldest first. `fresh` are those of `all` not yet dealt with, and `knownKind` spares a look into a file. */
export async function planTasks(
  run: ImportRun,
  fresh: readonly ListedFile[],
  all: readonly ListedFile[],
  knownKind: KindLookup,
): Promise<Task[]> {
  const kinds = new Map<string, Promise<FileKind>>();
  const lookInto = (file: ListedFile): Promise<FileKind> =>
    kinds.getOrInsertComputed(file.path, async () =>
      file.size > 0 ? ((await knownKind(file)) ?? kindOfListed(file, run.signal)) : undefined,
    );
  const kindOf = (file: ListedFile): Promise<FileKind | 'unreadable'> =>
    lookInto(file).catch((error) => {
      if (!(error instanceof UnreadableFile)) throw error;
      if (!hasVanished(error)) run.fault(`${file.path}: ${error.message}`);
      return 'unreadable';
    });
  const filled = fresh.filter(({ size }) => size > 0);
  const freshness = await lookingMeanwhile(
    freshnessOf(run, filled),
    filled.map((file) => () => lookInto(file)),
  );
  const groupings = new Map<TranscriptSource, Map<string, ListedFile[]>>();
  const tasks: Task[] = [];

  async function sessionTask(source: TranscriptSource, key: string): Promise<SessionTask> {
    const grouping = groupings.get(source) ?? groupBy(all, ({ path }) => source.groupOf(path));
    groupings.set(source, grouping);
    const files: TranscriptFile[] = [];
    for (const file of grouping.get(key) ?? []) {
      const kind = await kindOf(file);
      if (typeof kind === 'object' && kind.source === source) files.push({ ...file, kind });
    }
    files.sort((left, right) => left.path.length - right.path.length || (left.path < right.path ? -1 : 1));
    const hasChanged = files.some(({ path }) => freshness.get(path) === 'changed');
    return { kind: 'session', key: `${source.title}\0${key}`, source, files, hasChanged };
  }

  const grouped = new Set<string>();
  for (const file of fresh) {
    const { path } = file;
    if (freshness.get(path) === 'imported') {
      if (run.outcomes.get(path) !== 'read') run.outcomes.set(path, 'unchanged');
      continue;
    }
    const kind = await kindOf(file);
    if (kind === undefined) run.outcomes.set(path, 'passedOver');
    else if (kind === 'records' || kind === 'database') tasks.push({ kind, files: [file] });
    else if (kind !== 'unreadable' && !grouped.has(path)) {
      const task = await sessionTask(kind.source, kind.source.groupOf(path));
      for (const member of task.files) grouped.add(member.path);
      tasks.push(task);
    }
  }
  return tasks
    .map((task) => ({ task, oldest: oldestOf(task) }))
    .sort((left, right) => oldestFirst(left.oldest, right.oldest))
    .map(({ task }) => task);
}
