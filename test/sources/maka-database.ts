import { runtimeDatabase } from '../cli/support.ts';

type Fields = Record<string, unknown>;

const COLUMNS = `attempt_id completed_at session_id logical_call_id turn_id call_kind provider_id model_id latency_ms
  status usage_basis input_tokens output_tokens cost_basis cost_usd`.split(/\s+/);

const snakeCase = (name: string): string => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

export const LAYOUTS = ['JSON', 'columns'] as const;

/** A runtime.sqlite with the usage tables, written as Maka does: each attempt as a run event and as a row. */
export function makaDatabase(layout: (typeof LAYOUTS)[number]) {
  const made = runtimeDatabase();
  const columns = layout === 'JSON' ? 'attempt_id, completed_at, record_json, session_id' : COLUMNS;
  made.db.exec(`create table usage_model_call_attempts (${columns});
    create table usage_llm_calls (storage_key, id, ts, record_json);
    create table session_metadata (session_id primary key, parent_session_id, subagent_parent_session_id)`);
  let sequence = 0;

  function addRow(attempt: Fields): void {
    const all = Object.entries({ ...attempt, recordJson: JSON.stringify(attempt) });
    const cells = all.map(([name, value]) => [snakeCase(name), value ?? null] as const);
    const names = layout === 'JSON' ? ['attempt_id', 'completed_at', 'record_json', 'session_id'] : COLUMNS;
    made.insert('usage_model_call_attempts', Object.fromEntries(cells.filter(([name]) => names.includes(name))));
  }

  function addRunEvent(data: Fields, { sessionId, runId, turnId }: Fields = data): void {
    const stamp = { id: `event-${++sequence}`, ts: data.completedAt };
    made.addRunEvent(sequence, { type: 'model_call_attempt_recorded', ...stamp, sessionId, runId, turnId, data });
  }

  return {
    path: made.path,
    addRow,
    addRunEvent,
    addAttempt(attempt: Fields): void {
      addRunEvent(attempt);
      addRow(attempt);
    },
    addEvents(...events: Fields[]): void {
      for (const event of events) made.addEvent(++sequence, event);
    },
    addCall: (call: Fields) => made.insert('usage_llm_calls', { id: call.id, record_json: JSON.stringify(call) }),
    addSession: (row: Fields) => made.insert('session_metadata', row),
    /** Leaves the usage tables as they are. */
    deleteSession(id: string): void {
      for (const table of ['runtime_events', 'core_agent_run_events'])
        made.db.prepare(`delete from ${table} where session_id = ?`).run(id);
    },
  };
}
