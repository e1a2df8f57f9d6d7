import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { expect, onTestFinished, vi } from 'vitest';
import { jsonLines } from '../support/client.ts';
import { runCli } from '../support/processes.ts';
import { scratchFolder } from '../support/stores.ts';

export const linesOf = (records) => `${jsonLines(records)}\n`;

/** Takes records, or content as it is. The name says nothing of the kind. */
export function fileOf(content) {
  const path = join(scratchFolder(), 'input');
  writeFileSync(path, Array.isArray(content) ? linesOf(content) : content);
  return path;
}

/** The standard output of a command that must succeed. */
export async function outputOf(args, options?) {
  const { code, stdout, stderr } = await runCli(args, options);
  expect(code, stdout + stderr).toBe(0);
  return stdout;
}

export const jsonOf = async (args, options?) => JSON.parse(await outputOf([...args, '--json'], options));

export const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 50 });

/** A producer's connection, which stays open and leaves its rows in the WAL. */
function producer(path, schema) {
  const db = new DatabaseSync(path);
  db.exec(`pragma journal_mode = wal; pragma wal_autocheckpoint = 0; ${schema}`);
  onTestFinished(() => void db.close());
  const insert = (table, row) =>
    db
      .prepare(`insert into ${table} (${Object.keys(row)}) values (${Object.keys(row).fill('?')})`)
      .run(...Object.values(row));
  return { path, db, insert };
}

export function receiptsDatabase(path = join(scratchFolder(), 'a #1?.db'), moreColumns = '') {
  const made = producer(
    path,
    `create table receipts (receipt_id text primary key, request_id text, ts real, route text, provider text, model text,
       status text, prompt_tokens integer, completion_tokens integer, pricing_json text, estimated_cost_usd text,
       attributes_json text, total_latency_ms real ${moreColumns})`,
  );
  const add = ({ timestamp, attributes, ...rest }, columns = {}) =>
    made.insert('receipts', {
      ...rest,
      ts: Date.parse(timestamp) / 1000,
      attributes_json: JSON.stringify(attributes),
      ...columns,
    });
  return { ...made, add };
}

export function runtimeDatabase() {
  const made = producer(
    join(scratchFolder(), 'runtime.sqlite'),
    `create table runtime_events (session_id text, run_id text, event_seq integer, payload_json text);
     create table core_agent_run_events (session_id text, run_id text, sequence integer, event_type text, record_json text)`,
  );
  const keyOf = (record) => ({ session_id: record.sessionId, run_id: record.runId });
  return {
    ...made,
    addEvent: (event_seq, event) =>
      made.insert('runtime_events', { ...keyOf(event), event_seq, payload_json: JSON.stringify(event) }),
    addRunEvent: (sequence, event) =>
      made.insert('core_agent_run_events', {
        ...keyOf(event),
        sequence,
        event_type: event.type,
        record_json: JSON.stringify(event),
      }),
  };
}

/** A stand-in for a server that misbehaves. Returns the flag that names it. */
export async function fakeServer(handle) {
  const server = createServer(handle);
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  onTestFinished(() => void server.close().closeAllConnections());
  return ['--url', `http://127.0.0.1:${server.address().port}`];
}
