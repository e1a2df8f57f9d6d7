// Maka's runtime.sqlite. A row is given what other tables know of it, so that each record stands by itself.
import { isObject, type JsonObject } from '../../model/fields.ts';
import { parseNested } from '../json/parse.ts';
import { asId } from '../salvage.ts';
import type { FindRows, RowReader, SqliteRow, SqliteTable } from '../source.ts';
import { ATTEMPT_COLUMNS, textOfAttemptRow } from './attempt-row.ts';
import { USAGE_CALL } from './usage-call.ts';

const textIn = (row: SqliteRow, column: string): string => String(row[column] ?? '').trim();
const readRecords = (): RowReader => (row) => textIn(row, 'record_json');

/** Older sessions first: of a source and its branch, the first to arrive holds what they share. */
const bySessionAge = (sequence: string): string => `min(rowid) over (partition by session_id), run_id, ${sequence}`;

function remembered<Value>(compute: (key: string) => Value): (key: string) => Value {
  const known = new Map<string, Value>();
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as Value;
  };
}

function readEvents(find: FindRows): RowReader {
  const parentOf = remembered((sessionId) => {
    // Its `parent_session_id` is a branch's source, whose spend does not include the branch's.
    const [session] = [...find('session_metadata', ['subagent_parent_session_id'], ['session_id', sessionId])];
    return asId(session?.subagent_parent_session_id);
  });
  return (row) => {
    const [text, parent] = [textIn(row, 'payload_json'), parentOf(String(row.session_id))];
    // Spliced in, since a payload is parsed only once it has been measured.
    return parent && /^\{\s*"/.test(text) ? `{"parentSessionId":${JSON.stringify(parent)},${text.slice(1)}` : text;
  };
}

/** By turn id. Of a turn's several runs, the one that reports its usage. */
function runsOf(find: FindRows, sessionId: string): Map<unknown, unknown> {
  const runs = new Map<unknown, unknown>();
  for (const row of find('runtime_events', ['payload_json'], ['session_id', sessionId])) {
    const { turnId, runId, actions }: JsonObject = parseNested(textIn(row, 'payload_json')) ?? {};
    if (!runs.has(turnId) || (isObject(actions) && actions.tokenUsage)) runs.set(turnId, runId);
  }
  return runs;
}

function readUsageCalls(find: FindRows): RowReader {
  const runsOfSession = remembered((sessionId) => runsOf(find, sessionId));
  return (row) => {
    const text = textIn(row, 'record_json');
    const call = parseNested(text);
    if (!call) return text;
    const sessionId = call.sessionId ?? row.session_id;
    const runId = asId(call.turnId) ? runsOfSession(String(sessionId)).get(call.turnId) : undefined;
    return JSON.stringify({ runId, ...call, sessionId, type: USAGE_CALL });
  };
}

export const TABLES: readonly SqliteTable[] = [
  {
    name: 'runtime_events',
    required: ['session_id', 'run_id', 'event_seq', 'payload_json'],
    columns: ['session_id', 'payload_json'],
    order: bySessionAge('event_seq'),
    open: readEvents,
  },
  {
    name: 'core_agent_run_events',
    required: ['session_id', 'run_id', 'sequence', 'record_json'],
    columns: ['record_json'],
    order: bySessionAge('sequence'),
    open: readRecords,
  },
  // In either layout, it repeats the run events' attempts and keeps those of deleted sessions.
  {
    name: 'usage_model_call_attempts',
    required: ['attempt_id', 'record_json'],
    columns: ['record_json'],
    order: 'rowid',
    open: readRecords,
  },
  {
    name: 'usage_model_call_attempts',
    required: ['attempt_id', 'completed_at', 'model_id', 'cost_basis'],
    columns: ATTEMPT_COLUMNS,
    order: 'rowid',
    open: () => textOfAttemptRow,
  },
  {
    name: 'usage_llm_calls',
    required: ['id', 'record_json'],
    columns: ['record_json', 'session_id'],
    order: 'rowid',
    open: readUsageCalls,
  },
];
