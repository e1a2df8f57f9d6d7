import * as fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { ledgers, spanSets } from '../properties/arbitraries.ts';
import { everyAnswer } from '../support/answers.ts';
import { traceExport } from '../support/client.ts';
import { RebuildDocument } from '../support/documents.generated.ts';
import { GPT_4O, inSession, inTrace, inTurn, keyValues, receipt, used } from '../support/records.ts';
import { useServer } from '../support/server.ts';

const server = useServer();
const AUTHORITY = ['events', 'attempts', 'receipts', 'spans', 'unreadable', 'attribute_sets'];
const BOOKKEEPING = ['migrations', 'pending', 'released_sets', 'rebuild_due', 'imported_files'];
const [[records], [spans]] = await Promise.all(
  [ledgers, spanSets].map((sets) => fc.sample(sets, { seed: 7, numRuns: 1 })),
);

const ofTool = [inTurn('s1').dispatch('tool', 1), receipt('tagged', 1)].map((record) => ({
  ...record,
  attributes: { job: 'j' },
}));
let derived: string[];
let expected = { answers: undefined, rows: undefined };

async function rowsOfDerived(select = "to_jsonb(row) - 'hiddenSince'") {
  const rows = [];
  for (const table of derived)
    rows.push([table, await server.sql(`select (${select})::text from turnledger.${table} row order by 1`)]);
  return Object.fromEntries(rows);
}

beforeAll(async () => {
  await server.append([...records, receipt('bad', 'x'), ...ofTool]);
  await server.traces([...spans, inTrace(9)(1, 0, [0, 1])]);
  const told = { ...GPT_4O, ...used(10, 1), ...inSession('told twice'), 'gen_ai.response.id': 'response' };
  for (const [index, name] of ['app', 'gateway'].entries()) {
    const resource = { attributes: keyValues({ 'service.name': name }) };
    await server.traces(traceExport([inTrace(20 - index)(1, 0, [0, 1], told)], { resource }));
  }
  const tables = await server.sql("select tablename from pg_tables where schemaname = 'turnledger'");
  derived = tables
    .map((row) => row.tablename)
    .filter((name) => ![...AUTHORITY, ...BOOKKEEPING].includes(name) && !name.endsWith('_deltas'));
  expected = { answers: await everyAnswer(server), rows: await rowsOfDerived() };
  for (const table of derived) expect(expected.rows[table]).not.toEqual([]);
});

async function expectRebuilt() {
  const { summariesRebuild } = await server.query(RebuildDocument);
  expect(summariesRebuild.sessions).toBe(expected.answers.sessions.sessions.totalCount);
  expect({ answers: await everyAnswer(server), rows: await rowsOfDerived() }).toEqual(expected);
}

test('a rebuild remakes every derived table from empty, alone or all at once', async () => {
  for (const tables of [...derived, derived]) {
    for (const table of [tables].flat()) await server.sql(`delete from turnledger.${table}`);
    await expectRebuilt();
  }
});

test('it mends wrong rows, and removes those that nothing supports', async () => {
  await server.sql('update turnledger.sessions set attempts = 99, cost = 1');
  await server.sql('update turnledger.turns set retries = 7, "sessionId" = "sessionId" || \'?\'');
  await server.sql('insert into turnledger.attempt_requests select * from turnledger.attempt_requests');
  await server.sql('update turnledger.receipt_requests set "callId" = "callId" || \'?\'');
  await server.sql('update turnledger.attempt_requests_rollups set count = count + 1');
  await server.sql("insert into turnledger.session_tags values ('nobody', 'm:x', 1)");
  await expectRebuilt();
});

test('apart from the roll-ups, it writes no row that is right', async () => {
  const { bundles, spreads, ...rows } = await rowsOfDerived('xmin::text || ctid');
  const before = Object.fromEntries(Object.entries(rows).filter(([table]) => !table.endsWith('_rollups')));
  await expectRebuilt();
  expect(await rowsOfDerived('xmin::text || ctid')).toMatchObject(before);
});

test('repeats are known without the derived tables', async () => {
  for (const table of derived) await server.sql(`delete from turnledger.${table}`);
  expect(await server.append(records)).toMatchObject({ accepted: 0 });
  await expectRebuilt();
});
