import { unique } from '../../model/collections.ts';
import type { Decoded } from '../../model/entry.ts';
import { asUnreadable, hasVanished } from '../../sources/files/file-chunk.ts';
import { TranscriptGroup } from '../../sources/files/transcript-group.ts';
import type { FoundFile } from '../../sources/files/walk.ts';
import type { TranscriptRecord } from '../../sources/transcript.ts';
import { Intake } from '../../write/intake.ts';
import { findStored, remember } from './fingerprints.ts';
import type { OpenSessions } from './open-sessions.ts';
import type { SessionTask } from './plan.ts';
import type { ImportRun } from './run.ts';

// Sessions share commits, since many are small. An intake knows only lines, so each file has a range of them.
const LINES_PER_FILE = 2 ** 32;
// An import that is killed reads about so many records again.
const RECORDS_PER_BATCH = 50_000;

interface Batch {
  intake: Intake;
  /** In the order of their ranges of lines. */
  paths: string[];
  /** Those that were read to their end. */
  whole: FoundFile[];
  records: number;
}

function sessionOf(decoded: Decoded): string | undefined {
  const entry = decoded.kind === 'rejected' ? decoded.standIn : decoded;
  return entry && 'record' in entry && 'sessionId' in entry.record ? entry.record.sessionId : undefined;
}

/** Reads sessions' transcripts into the backend, and has it remember each file once its records are committed. */
export class SessionImporter {
  readonly #run: ImportRun;
  readonly #open: OpenSessions;
  #batch: Batch | undefined;

  constructor(run: ImportRun, open: OpenSessions) {
    this.#run = run;
    this.#open = open;
  }

  /** `onFile` is called before each file, and returns what takes its progress. */
  async read(task: SessionTask, onFile: (file: FoundFile) => (fraction: number) => void): Promise<void> {
    const run = this.#run;
    const group = (await this.#open.take(task)) ?? new TranscriptGroup(task.source);
    const whole: FoundFile[] = [];
    for (const file of task.files) {
      try {
        const onProgress = onFile(file);
        await group.read(file, run.signal, (fraction, damagedLines) => {
          onProgress(fraction);
          run.noteDamage(file.path, damagedLines);
        });
        whole.push(file);
        run.outcomes.set(file.path, 'read');
      } catch (error) {
        if (run.signal.aborted) throw error;
        if (!hasVanished(error)) run.fault(`${file.path}: ${asUnreadable(error).message}`);
      }
    }
    const drained = [...group.reader.drain()];
    await this.#add(task.hasChanged ? drained : await this.#withoutErased(drained), whole);
    if (run.options.follow && task.hasChanged && whole.length === task.files.length) this.#open.keep(task, group);
  }

  async commit(): Promise<void> {
    if (!this.#batch) return;
    const { intake, paths, whole } = this.#batch;
    this.#batch = undefined;
    await intake.flush().finally(() =>
      this.#run.count(intake.result, ({ line, code, message }) => ({
        file: paths[Math.floor(line / LINES_PER_FILE)] as string,
        line: line % LINES_PER_FILE,
        code,
        message,
      })),
    );
    await remember(this.#run, whole);
  }

  /** The files were imported before, so a session of theirs that the store lacks was erased. */
  async #withoutErased(records: TranscriptRecord[]): Promise<TranscriptRecord[]> {
    const sessionIds = unique(records.flatMap(({ decoded }) => sessionOf(decoded) ?? []));
    const stored = await findStored(this.#run, 'sessionIds', sessionIds);
    return records.filter(({ decoded }) => stored.has(sessionOf(decoded) ?? ''));
  }

  async #add(records: TranscriptRecord[], whole: FoundFile[]): Promise<void> {
    const { backend, options, progress } = this.#run;
    this.#batch ??= {
      intake: new Intake(backend.append, await this.#run.policy(), options.attributes),
      paths: [],
      whole: [],
      records: 0,
    };
    const batch = this.#batch;
    const ranges = new Map(unique(records.map(({ file }) => file)).map((path) => [path, batch.paths.push(path) - 1]));
    await batch.intake.add(
      records.map(({ file, line, decoded }) => ({
        line: (ranges.get(file) as number) * LINES_PER_FILE + line,
        decoded,
      })),
      ({ decoded }) => [decoded],
    );
    batch.whole.push(...whole);
    batch.records += records.length;
    progress.records += records.length;
    if (batch.records >= RECORDS_PER_BATCH) await this.commit();
  }
}
