import { formatInstant, instantFromSeconds } from '../../model/instant.ts';
import type { SqliteRow, SqliteTable } from '../source.ts';

/** Text that is not JSON stays text, for the decoder to reject under the field's name. */
function parsed(text: unknown): unknown {
  try {
    return typeof text === 'string' ? JSON.parse(text) : text;
  } catch {
    return text;
  }
}

function receiptText({ ts, pricing_json, attributes_json, ...columns }: SqliteRow): string {
  const instant = typeof ts === 'number' ? instantFromSeconds(ts) : null;
  const timestamp = instant === null ? ts : formatInstant(instant);
  return JSON.stringify({ ...columns, timestamp, pricing: parsed(pricing_json), attributes: parsed(attributes_json) });
}

export const RECEIPTS_TABLE: SqliteTable = {
  name: 'receipts',
  required: ['receipt_id', 'ts', 'provider', 'model'],
  columns: [
    ...['receipt_id', 'request_id', 'ts', 'route', 'provider', 'model', 'status', 'attributes_json'],
    ...['prompt_tokens', 'completion_tokens', 'cache_read_input_tokens', 'cache_creation_input_tokens'],
    ...['estimated_cost_usd', 'pricing_json', 'total_latency_ms', 'retry_count'],
  ],
  order: 'rowid',
  open: () => receiptText,
};
