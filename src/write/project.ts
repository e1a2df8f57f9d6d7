import type { IngestPolicy } from '../model/policy.ts';
import type { PriceBook } from '../pricing/price-book.ts';
import { AttributeSets } from '../store/attribute-sets.ts';
import type { Writer } from '../store/authority/records.ts';
import type { ProjectHandles, Store } from '../store/store.ts';
import type { AppendResult } from './intake.ts';

/** One project's tables, with the operator's rules for writing to them. */
export interface Project extends ProjectHandles {
  name: string;
  store: Store;
  prices: PriceBook;
  policy: IngestPolicy;
  /** An append never projects a bundle that already weighs more than this. */
  pendingThreshold: number;
  /** A day with so many rows gets roll-ups finer than a day. */
  busyDayRows: number;
  /** Told of each batch that an interface has committed. */
  onAppend?: (result: AppendResult) => void;
  /** Told when an append has left a bundle pending. */
  onPending?: () => void;
  /** Told after each commit, which may have left deltas to merge. */
  onWritten?: () => void;
}

export const DEFAULT_THRESHOLDS = { pendingThreshold: 2000, busyDayRows: 2000 };

/** Runs one transaction that changes about so many rows, and returns once it is committed. It may run twice. */
export async function writeTo<Result>(
  project: Project,
  rows: number,
  work: (writer: Writer) => Promise<Result>,
): Promise<Result> {
  const result = await project.writer.inTransaction(async (db) => {
    const sets = new AttributeSets();
    const made = await work({ db, sets });
    await sets.save(db);
    return made;
  });
  project.store.wrote(project.writer.schema, rows);
  project.onWritten?.();
  return result;
}
