#!/usr/bin/env bash
# Installs the packed tarball outside the checkout, and uses it there as a command and as a typed library.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
server_pid=
trap '[ -z "$server_pid" ] || kill "$server_pid" || true; rm -rf "$scratch"' EXIT

unset "${!TURNLEDGER_@}"
(cd "$checkout" && npm pack --loglevel=error --pack-destination "$scratch" >/dev/null)
cd "$scratch"
echo '{ "private": true, "type": "module" }' >package.json
npm install --loglevel=error --no-audit --no-fund --prefer-offline ./turnledger-*.tgz
turnledger=node_modules/.bin/turnledger

cat >receipts.jsonl <<'END'
{"receipt_id":"r1","request_id":"q1","timestamp":"2026-03-10T12:00:00Z","route":"main","provider":"vendor","model":"model-a","status":"success","estimated_cost_usd":"0.0001","total_latency_ms":5,"attributes":{"task_id":"bug_1"}}
{"receipt_id":"r2","request_id":"q2","timestamp":"2026-03-10T12:00:01Z","route":"main","provider":"vendor","model":"model-a","status":"success","estimated_cost_usd":"0.0002","total_latency_ms":5,"attributes":{"task_id":"bug_1"}}
END
$turnledger import receipts.jsonl --data-dir data
$turnledger transaction bug_1 --json --data-dir data >transaction.json
grep '"known_total_cost_usd": "0.0003"' transaction.json

cat >library.ts <<'END'
import { buildTaskTransaction, decodeRecord, formatMoney, projectSessionTrace, type TaskTransaction } from 'turnledger';

export function taskOf(records: unknown[], taskId: string): { id: string; cost: string } | null {
  const receipts = records.map(decodeRecord).flatMap((entry) => (entry.kind === 'receipt' ? [entry.record] : []));
  const task: TaskTransaction | null = buildTaskTransaction({ taskId, receipts });
  return task && { id: task.transactionId, cost: formatMoney(task.knownTotalCost) };
}

export function turnStatuses(records: unknown[], sessionId: string): string[] {
  const events = records.map(decodeRecord).flatMap((entry) => (entry.kind === 'event' ? [entry.record] : []));
  return projectSessionTrace({ sessionId, events, attempts: [] }).turns.map((turn) => turn.status);
}

// @ts-expect-error Money is a bigint. This line would pass if the types had not been packed.
export const misuse = () => formatMoney('1');
END
"$checkout/node_modules/.bin/tsc" --strict --module nodenext --target es2022 library.ts

cat >use-library.js <<'END'
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { taskOf, turnStatuses } from './library.js';

const receipts = readFileSync('receipts.jsonl', 'utf8').trim().split('\n').map((line) => JSON.parse(line));
const { transaction_id: id } = JSON.parse(readFileSync('transaction.json', 'utf8'));
assert.deepEqual(taskOf(receipts, 'bug_1'), { id, cost: '0.0003' });
assert.deepEqual(turnStatuses([{ id: 'e', sessionId: 's', runId: 'r', turnId: 't', ts: 1, status: 'failed' }], 's'), ['FAILED']);
END
node use-library.js

mkfifo announcement
$turnledger serve --demo --port 0 >announcement &
server_pid=$!
read -r -t 120 line <announcement
url=$(grep -o 'http://[^ ]*' <<<"$line" | head -n 1)
$turnledger sessions --failed --json --url "$url" | grep -c '"failedTurns": [1-9]'
node -e 'fetch(process.argv[1], { headers: { accept: "text/html" } }).then((page) => process.exit(page.ok ? 0 : 1))' "$url/graphql"
kill "$server_pid"
wait "$server_pid"
server_pid=
echo 'The package works.'
