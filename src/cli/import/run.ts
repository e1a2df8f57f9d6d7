import { setMaxListeners } from 'node:events';
import type { Flags } from '../../app/setting.ts';
import { errorTextSetting } from '../../app/settings.ts';
import type { Attributes } from '../../model/attributes.ts';
import { ERROR_TEXT_LEVELS, type IngestPolicy } from '../../model/policy.ts';
import { UnreadableFile } from '../../sources/files/file-chunk.ts';
import { type AppendResult, emptyResult, MAX_REJECTIONS, type Rejection } from '../../write/intake.ts';
import type { Backend } from '../backend/backend.ts';
import { addCounts } from '../backend/counts.ts';
import { Progress } from '../output/progress.ts';
import { warn } from '../output/terminal.ts';

export interface FileRejection extends Rejection {
  file: string;
  /** In a database, where `line` is the rowid. */
  table?: string | undefined;
}

export interface ImportOptions {
  flags: Flags;
  attributes: Attributes;
  follow?: boolean;
  /** Read the transcripts that have not changed too. */
  again?: boolean;
}

/** The lines of a transcript that are no JSON object. */
export interface Damage {
  file: string;
  lines: number;
  firstLine: number;
  lastLine: number;
}

export const damageLine = ({ file, lines, firstLine }: Damage): string =>
  `${file}: line ${firstLine} is damaged${lines > 1 ? `, as ${lines > 2 ? 'are' : 'is'} ${lines - 1} more` : ''}`;

export type FileOutcome = 'read' | 'unchanged' | 'passedOver';

export const rejectionLine = ({ file, table, line, code, message }: FileRejection): string =>
  `${file}: ${table ? `${table} row` : 'line'} ${line}: ${message} (${code})`;

/** What all the files of one import share: where records go, what became of them, and when to stop. */
export class ImportRun {
  readonly result = { ...emptyResult(), rejections: [] as FileRejection[] };
  /** By path, for transcripts and the files of folders. */
  readonly outcomes = new Map<string, FileOutcome>();
  /** What was said of each file or folder that could not be read. */
  readonly faults = new Set<string>();
  /** By transcript, in the order found. */
  readonly damage = new Map<string, Damage>();
  readonly progress = new Progress();
  readonly backend: Backend;
  readonly options: ImportOptions;
  readonly signal: AbortSignal;
  /** The first error that is no file's own. It ends all reading. */
  failure: unknown;
  readonly #reading: AbortController;
  #policy: Promise<IngestPolicy> | undefined;

  constructor(backend: Backend, options: ImportOptions, reading = new AbortController()) {
    this.backend = backend;
    this.options = options;
    this.#reading = reading;
    this.signal = reading.signal;
    setMaxListeners(0, this.signal);
  }

  /** The backend's, but error text that this machine is told to drop never leaves it. */
  policy(): Promise<IngestPolicy> {
    const ownLimit = errorTextSetting(this.options.flags) ?? 'all';
    this.#policy ??= this.backend.policy().then((policy) => ({
      ...policy,
      errorText: ERROR_TEXT_LEVELS.find((level) => level === ownLimit || level === policy.errorText) ?? ownLimit,
    }));
    return this.#policy;
  }

  count(result: AppendResult, locate: (rejection: Rejection) => FileRejection): void {
    addCounts(this.result, result);
    for (const rejection of result.rejections.map(locate)) {
      if (this.options.follow) this.warn(rejectionLine(rejection));
      if (this.result.rejections.length < MAX_REJECTIONS) this.result.rejections.push(rejection);
    }
  }

  noteDamage(file: string, lines: readonly number[]): void {
    for (const line of lines) {
      const damage = this.damage.get(file) ?? { file, lines: 0, firstLine: line, lastLine: 0 };
      // A followed file may be read again from its start.
      if (line <= damage.lastLine) continue;
      this.damage.set(file, Object.assign(damage, { lines: damage.lines + 1, lastLine: line }));
      if (this.options.follow && damage.lines === 1) this.warn(damageLine(damage));
    }
  }

  /** Says it once, however often a folder is looked through. */
  fault(message: string): void {
    if (!this.faults.has(message)) this.warn(message);
    this.faults.add(message);
  }

  /** Never rejects. A file that cannot be read costs no other, and any other error stops them all. */
  async attempt(work: Promise<void>): Promise<void> {
    try {
      await work;
    } catch (error) {
      if (error instanceof UnreadableFile) return this.fault(error.message);
      if (this.signal.aborted && (error as Error).name === 'AbortError') return;
      this.failure ??= error;
      this.#reading.abort();
    }
  }

  warn(message: string): void {
    this.progress.clear();
    warn(message);
  }
}
