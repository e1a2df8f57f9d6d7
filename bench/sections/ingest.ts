import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CompiledQuery, sql } from 'kysely';
import { chunksOf } from '../../src/model/collections.ts';
import { Corpus } from '../data/corpus.ts';
import { RECORDS_PER_TURN } from '../data/ledgers.ts';
import type { Plan } from '../support/plan.ts';
import { range } from '../support/random.ts';
import { type Db, runCommand, Site } from '../support/site.ts';
import { figure, judged, printHeader, printRow } from '../support/table.ts';
import { median, millisOf } from '../support/timing.ts';

const TABLES = [
  ...['attribute_sets', 'events', 'attempts', 'receipts'],
  ...[
    'bundles',
    'attempt_requests',
    'receipt_requests',
    'tool_calls',
    'gaps',
    'copies',
    'turns',
    'sessions',
    'session_tags',
  ],
];
const ROWS_PER_INSERT = 2000;
// A host's speed may move by more than the margin between one timing and the next.
const ROUNDS = 3;

/** Every row that the store holds, as ready-made statements that insert it elsewhere. */
async function insertsOfAllRows(db: Db): Promise<CompiledQuery[]> {
  const inserts: CompiledQuery[] = [];
  for (const table of TABLES) {
    const { rows: columns } = await sql<{ name: string; type: string }>`
      select quote_ident(attname) as name, format_type(atttypid, null) as type from pg_attribute
      where attrelid = ${table}::regclass and attnum > 0 and attidentity = '' order by attnum`.execute(db);
    const asText = columns.map(({ name }, index) => `${name}::text as "${index}"`);
    const { rows } = await sql.raw<Record<number, string>>(`select ${asText} from ${table}`).execute(db);
    const arrays = columns.map(({ type }, index) => `$${index + 1}::${type}[]`);
    const statement = `insert into ${table} (${columns.map(({ name }) => name)}) select * from unnest(${arrays})
      ${table === 'attribute_sets' ? 'on conflict do nothing' : ''}`;
    for (const chunk of chunksOf(rows, ROWS_PER_INSERT)) {
      inserts.push(
        CompiledQuery.raw(
          statement,
          columns.map((_, index) => chunk.map((row) => row[index])),
        ),
      );
    }
  }
  return inserts;
}

/** The rows come from a scratch store that was sent the same kind of records, so they are what ingest writes. */
async function plainInserts(plan: Plan, site: Site, corpus: Corpus): Promise<number> {
  await using source = await Site.create(plan.serverUrl);
  await source.serving(({ http }) => corpus.sendTo(http));
  const inserts = await source.bare(insertsOfAllRows);
  return site.bare((db) =>
    millisOf(async () => {
      for (const insert of inserts) await db.executeQuery(insert);
    }),
  );
}

function byHttp(site: Site, corpus: Corpus): Promise<number> {
  const bodies = [...corpus.bodies()];
  return site.serving(async ({ http }) => {
    const millis = await millisOf(async () => {
      for (const body of bodies) await http.append(body);
    });
    // Else the next import would pay for the last deltas.
    await http.catchUp();
    return millis;
  });
}

/** From the start of the command to its exit. */
function byImport(site: Site, corpus: Corpus, records: number): Promise<number> {
  const file = join(site.folder, 'import.jsonl');
  writeFileSync(file, [...corpus.bodies()].join(''));
  return millisOf(async () =>
    assert.equal(JSON.parse(await runCommand('import', file, '--json', ...site.args)).accepted, records),
  );
}

export async function ingest(plan: Plan, site: Site): Promise<void> {
  const columns = ['Records a second', 'Plain inserts', 'Share in each round', 'Their median', 'Target'];
  printHeader(`Ingest: ${plan.storeName}`, 'Path', ...columns);
  const records = plan.size.tasks * 2;
  const kinds = { 'Session records': [records / RECORDS_PER_TURN / 10, 0], Receipts: [0, records / 10] } as const;
  for (const [kind, [sessions, tasks]] of Object.entries(kinds)) {
    const rounds: Record<'http' | 'import' | 'plain', number>[] = [];
    for (const round of range(ROUNDS)) {
      const corpus = (way: string): Corpus => new Corpus(`${plan.seed} ${way} ${round}`, sessions, tasks);
      const http = await byHttp(site, corpus('http'));
      const plain = await plainInserts(plan, site, corpus('plain'));
      rounds.push({ http, plain, import: await byImport(site, corpus('import'), records) });
    }
    const rate = (way: keyof (typeof rounds)[number]): string =>
      figure((records * 1000) / median(rounds.map((round) => round[way])));
    for (const [way, name] of [
      ['http', 'HTTP'],
      ['import', '`import`'],
    ] as const) {
      const shares = rounds.map((round) => round.plain / round[way]);
      const each = shares.map((share) => figure(share)).join(', ');
      printRow(`${kind} by ${name}`, rate(way), rate('plain'), each, ...judged(median(shares), { atLeast: 0.4 }));
    }
  }
}
