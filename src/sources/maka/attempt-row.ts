// An attempt as later versions of Maka keep it for their usage page: in columns, with no run, step or ordinal.
import type { Decoded, Entry } from '../../model/entry.ts';
import { Invalid, type JsonObject } from '../../model/fields.ts';
import { entryOrRejection } from '../salvage.ts';
import { has, type SqliteRow } from '../source.ts';
import { decodeAttempt } from './attempt.ts';
import { NO_SESSION } from './usage-call.ts';

export const ATTEMPT_ROW = 'usage_model_call_attempt';

export const ATTEMPT_COLUMNS = [
  ...['attempt_id', 'session_id', 'turn_id', 'logical_call_id', 'call_kind', 'connection_slug', 'provider_id'],
  ...['model_id', 'completed_at', 'latency_ms', 'status', 'error_class', 'usage_basis', 'input_tokens'],
  ...['output_tokens', 'cache_read_input_tokens', 'cache_write_input_tokens', 'reasoning_tokens'],
  ...['cost_basis', 'cost_usd'],
];

const camelCase = (column: string): string => column.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
const FIELDS = ATTEMPT_COLUMNS.map((column) => [column, camelCase(column)] as const);

export function textOfAttemptRow(row: SqliteRow): string {
  const attempt = Object.fromEntries(FIELDS.map(([column, name]) => [name, row[column]]));
  return JSON.stringify({ ...attempt, type: ATTEMPT_ROW, sessionId: attempt.sessionId ?? NO_SESSION });
}

export function decodeAttemptRow(row: JsonObject, standIn: () => Entry | undefined): Decoded[] {
  // Without a cost basis, the row is Maka's own note of a call that it could not read.
  const lostCall = has(row, 'costBasis') ? undefined : standIn();
  if (lostCall) return [lostCall];
  const attempt = decodeAttempt(row);
  if (!(attempt instanceof Invalid)) attempt.details.abridged = true;
  return entryOrRejection('attempt', attempt, standIn);
}
