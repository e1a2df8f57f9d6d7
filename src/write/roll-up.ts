import type { Instant } from '../model/instant.ts';
import type { ProjectTrx } from '../store/project-db.ts';
import { findSubjectsWithDeltas, mergeSlice, vacuumDeltas } from '../store/rollups/merge.ts';
import { DELTAS_PER_SLICE } from '../store/rollups/slice.ts';
import type { Project } from './project.ts';

const SLICES_BETWEEN_VACUUMS = 20;

/** Merges the deltas that there are now, a slice to a transaction. Reports are right without it, only slower. */
export async function rollUp({ writer, store, busyDayRows }: Project, stopped?: AbortSignal): Promise<void> {
  for (const subject of await findSubjectsWithDeltas(writer)) {
    for (let from: Instant | null = 0n, slices = 1; from !== null && !stopped?.aborted; slices++) {
      const start: Instant = from;
      from = await writer.inTransaction((trx) => mergeSlice(trx, subject, start, busyDayRows));
      if (slices % SLICES_BETWEEN_VACUUMS === 0) await vacuumDeltas(writer, { shrink: false });
      store.wrote(writer.schema, from === null ? 100 : DELTAS_PER_SLICE);
    }
  }
}

/** It may wait for appends to pause, so no sender's request includes it. */
export const shrinkDeltas = ({ writer }: Project): Promise<void> => vacuumDeltas(writer, { shrink: true });

/** For a transaction that holds off all writers, after which there is no delta. */
export async function rollUpRest(trx: ProjectTrx, { busyDayRows }: Project): Promise<void> {
  for (const subject of await findSubjectsWithDeltas(trx))
    for (let from: Instant | null = 0n; from !== null;) from = await mergeSlice(trx, subject, from, busyDayRows);
}
