import { setImmediate } from 'node:timers/promises';
import { type Attributes, textLengthOf } from '../model/attributes.ts';
import { attributesOfRecord, type Decoded, type Entry, type Rejected, type RejectionCode } from '../model/entry.ts';
import { applyPolicy, type IngestPolicy, withBatch } from '../model/policy.ts';

export interface Place {
  line: number;
  item?: number | undefined;
}

export interface Rejection {
  line: number;
  code: RejectionCode;
  message: string;
}

export interface AppendResult {
  accepted: number;
  duplicates: number;
  skipped: number;
  rejected: number;
  /** The first MAX_REJECTIONS, by line. */
  rejections: Rejection[];
}

/** Commits entries. The `line` of each rejection is the entry's position among them, from 1. */
export type Sink = (entries: readonly Entry[]) => Promise<AppendResult>;

export const MAX_REJECTIONS = 100;
const ENTRIES_PER_COMMIT = 2000;
// Turns and sessions hold the attributes of their records, so a few shared ones can make a small batch heavy.
const ATTRIBUTE_CHARACTERS_PER_COMMIT = 16 * 2 ** 20;
const RECORDS_BETWEEN_PAUSES = 100;

const charactersOf = ({ record }: Entry): number =>
  attributesOfRecord(record).reduce((sum, attributes) => sum + textLengthOf(attributes), 0);

const sessionOrTraceOf = ({ record }: Entry): string | undefined =>
  'sessionId' in record ? record.sessionId : 'traceId' in record ? record.traceId : undefined;

/** How many to commit now. A turn that two commits share is projected twice, so a session just begun waits for the next. */
function sliceLength(entries: readonly Entry[]): number {
  const groups = entries.map(sessionOrTraceOf);
  const lastStart = groups.findLastIndex((group) => group !== groups.at(-1)) + 1;
  return lastStart > entries.length / 2 ? lastStart : ENTRIES_PER_COMMIT;
}

export const emptyResult = (): AppendResult => ({
  accepted: 0,
  duplicates: 0,
  skipped: 0,
  rejected: 0,
  rejections: [],
});

/** Takes decoded records of any number, commits them in slices and in order, and counts what became of each. */
export class Intake {
  /** Up to date after `flush`; before that it lacks the slices not yet committed. */
  readonly result = emptyResult();
  readonly #sink: Sink;
  readonly #policy: IngestPolicy;
  readonly #attributes: Attributes;
  readonly #entries: Entry[] = [];
  readonly #places: Place[] = [];
  readonly #standIns: Entry[] = [];
  #characters = 0;
  #seen = 0;
  #committing: Promise<void> = Promise.resolve();

  constructor(sink: Sink, policy: IngestPolicy, batchAttributes: Attributes) {
    this.#sink = sink;
    this.#policy = policy;
    this.#attributes = batchAttributes;
  }

  /** Adds the records found at each place. The next slice is decoded while the database writes the last. */
  async add<Source extends Place>(
    sources: Iterable<Source>,
    decode: (source: Source) => Iterable<Decoded>,
  ): Promise<void> {
    for (const source of sources) {
      for (const decoded of decode(source)) {
        this.#take(decoded, source);
        const held = this.#entries.length + this.#standIns.length;
        if (held > ENTRIES_PER_COMMIT || this.#characters >= ATTRIBUTE_CHARACTERS_PER_COMMIT)
          await this.#startCommit(sliceLength(this.#entries));
        else if (++this.#seen % RECORDS_BETWEEN_PAUSES === 0) await setImmediate();
      }
    }
  }

  /** Resolves once all that was added is committed. */
  async flush(): Promise<AppendResult> {
    await this.#startCommit(this.#entries.length);
    await this.#committing;
    return this.result;
  }

  #take(decoded: Decoded, { line, item }: Place): void {
    if (decoded.kind === 'skipped') {
      this.result.skipped++;
      return;
    }
    const entry = decoded.kind === 'rejected' ? decoded : applyPolicy(decoded, this.#policy, this.#attributes);
    if (entry.kind === 'rejected') {
      this.result.rejected++;
      this.#report(entry, { line, item });
      if (entry.standIn) this.#hold(this.#standIns, withBatch(entry.standIn, this.#attributes));
    } else {
      this.#hold(this.#entries, entry);
      this.#places.push({ line, item });
    }
  }

  #hold(entries: Entry[], entry: Entry): void {
    entries.push(entry);
    this.#characters += charactersOf(entry);
  }

  #report({ code, message }: Pick<Rejected, 'code' | 'message'>, { line, item }: Place): void {
    const { rejections } = this.result;
    const position = rejections.findLastIndex((other) => other.line <= line) + 1;
    if (position === MAX_REJECTIONS) return;
    rejections.splice(position, 0, { line, code, message: item === undefined ? message : `item ${item}: ${message}` });
    rejections.length = Math.min(rejections.length, MAX_REJECTIONS);
  }

  async #startCommit(length: number): Promise<void> {
    await this.#committing;
    const [entries, places] = [this.#entries.splice(0, length), this.#places.splice(0, length)];
    this.#committing = this.#commit(entries, places, this.#standIns.splice(0));
    // A failure is thrown by whichever call awaits it next.
    this.#committing.catch(() => {});
    this.#characters = this.#entries.reduce((sum, entry) => sum + charactersOf(entry), 0);
  }

  async #commit(entries: readonly Entry[], places: readonly Place[], standIns: readonly Entry[]): Promise<void> {
    if (entries.length > 0) {
      const committed = await this.#sink(entries);
      for (const count of ['accepted', 'duplicates', 'rejected'] as const) this.result[count] += committed[count];
      for (const rejection of committed.rejections) this.#report(rejection, places[rejection.line - 1] as Place);
    }
    // Apart from the entries, since their records are already counted as rejected.
    if (standIns.length > 0) await this.#sink(standIns);
  }
}
