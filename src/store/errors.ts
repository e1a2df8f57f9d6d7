/** A fault that the operator must mend. Its message says how. */
export class StoreError extends Error {}

export class FolderInUse extends StoreError {}

/** The database is away or too busy. The same request will work later. */
export class Unavailable extends Error {}

// Connection faults, transaction rollbacks, exhausted resources, lock timeouts, shutdowns, I/O errors, writes to
// a server that has become a standby, and transactions that the database ended for their time.
const TRANSIENT_SQL_STATE = /^(08|40|53|55P03|57|58|25006|25P0[34])/;

export const sqlStateOf = (error: unknown): string => String((error as { code?: unknown } | null)?.code ?? '');

export const isUnavailable = (error: unknown): boolean =>
  error instanceof Unavailable || TRANSIENT_SQL_STATE.test(sqlStateOf(error));
