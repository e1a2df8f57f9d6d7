import type { Decoded } from '../../model/entry.ts';
import { StreamDecoder } from '../../sources/decode.ts';
import { ForeignFile, type ReadOptions, UnreadableFile, WHAT_WE_READ } from '../../sources/files/file-chunk.ts';
import { VALUES_TO_TELL } from '../../sources/files/identify.ts';
import { readFile } from '../../sources/files/read-file.ts';
import { Intake } from '../../write/intake.ts';
import type { ImportRun } from './run.ts';

// So many texts with no record among them settle that a file is of another kind. One that may still grow into a
// ledger is forgiven a damaged start.
const TEXTS_BEFORE_REFUSAL = { reading: VALUES_TO_TELL, caughtUp: 3, ended: 1 };

export interface FileOptions extends ReadOptions {
  /** Called once, when all that a followed file held at first is committed. */
  onCaughtUp?(): void;
}

export const nameOfInput = (path: string): string => (path === '-' ? 'standard input' : path);

/** Reads one file or pipe by itself. Throws `UnreadableFile`, after committing whatever could be read. */
export async function importFile(run: ImportRun, path: string, options: FileOptions = {}): Promise<void> {
  const file = nameOfInput(path);
  const { follow, signal = run.signal, onCaughtUp } = options;
  let decoder: StreamDecoder | undefined;
  let open: { intake: Intake; table: string | undefined } | undefined;
  let [records, isOurs, hasCaughtUp] = [0, false, false];

  function* recognising(found: Iterable<Decoded>): Generator<Decoded> {
    for (const decoded of found) {
      records++;
      if (!hasCaughtUp) run.progress.records++;
      isOurs ||= decoded.kind !== 'rejected' || !decoded.foreign;
      yield decoded;
    }
  }
  const refuseIfForeign = (enough: number): void => {
    const first = open?.intake.result.rejections[0];
    if (isOurs || !first || records < enough) return;
    throw new ForeignFile(`no record found (line ${first.line}: ${first.message}). ${WHAT_WE_READ}`);
  };
  const commit = async (): Promise<void> => {
    if (!open || !isOurs) return;
    const { intake, table } = open;
    open = undefined;
    await intake.flush().finally(() => run.count(intake.result, (rejection) => ({ file, table, ...rejection })));
  };

  try {
    for await (const chunk of readFile(path, { follow, signal })) {
      const { texts, records: made = [], damagedLines = [], table, fraction, caughtUp } = chunk;
      run.noteDamage(file, damagedLines);
      const policy = await run.policy();
      decoder ??= new StreamDecoder(policy);
      if (table !== open?.table) await commit();
      isOurs ||= table !== undefined;
      open ??= { intake: new Intake(run.backend.append, policy, run.options.attributes), table };
      await open.intake.add(texts, ({ text }) => recognising((decoder as StreamDecoder).decodeText(text)));
      await open.intake.add(made, ({ decoded }) => recognising([decoded]));
      refuseIfForeign(caughtUp ? TEXTS_BEFORE_REFUSAL.caughtUp : TEXTS_BEFORE_REFUSAL.reading);
      if (!hasCaughtUp) run.progress.show(file, fraction);
      if (caughtUp) await commit();
      if (caughtUp && !hasCaughtUp) onCaughtUp?.();
      hasCaughtUp ||= caughtUp === true;
      if (signal.aborted) return;
    }
    if (!signal.aborted) refuseIfForeign(TEXTS_BEFORE_REFUSAL.ended);
  } catch (error) {
    throw error instanceof UnreadableFile ? Object.assign(error, { message: `${file}: ${error.message}` }) : error;
  } finally {
    await commit();
  }
}
