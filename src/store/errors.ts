/** A fault that the operator must mend. Its message says how. */
export class StoreError extends Error {}

export class FolderInUse extends StoreError {}

/** The database is away or too busy. The same request will work later. */
export class Unavailable extends Error {}

// Connection faults, transaction rollbacks, exhausted resources, lock timeouts, shutdowns, I/O errors, and writes to
// a server that has become a standby.
const PASSING_SQL_STATE = /^(08|40|53|55P03|57|58|25006)/;
const PASSING_SOCKET_CODE = /^E(CONN|PIPE|TIMEDOUT|HOST|NET|NOTFOUND|AI_AGAIN|NOENT)/;
// `pg` raises these without a code.
const PASSING_MESSAGE =
  /^(Connection terminated|Client .* not queryable|timeout e|Query read timeout|Cannot use a pool)/;

export const sqlStateOf = (error: unknown): string => String((error as { code?: unknown } | null)?.code ?? '');

export function isUnavailable(error: unknown): boolean {
  if (error instanceof Unavailable) return true;
  if (!(error instanceof Error)) return false;
  const code = sqlStateOf(error);
  return PASSING_SQL_STATE.test(code) || PASSING_SOCKET_CODE.test(code) || PASSING_MESSAGE.test(error.message);
}
