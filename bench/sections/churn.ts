import { chunksOf } from '../../src/model/collections.ts';
import { makeSession, START_MS } from '../data/ledgers.ts';
import { jsonLines } from '../support/http.ts';
import type { Plan } from '../support/plan.ts';
import { range } from '../support/random.ts';
import { Site } from '../support/site.ts';
import { figure, printHeader, printRow } from '../support/table.ts';

const PASSES = 8;

/** Rewrites every row again and again by retagging it. Without vacuum and checkpoints each pass would add a whole copy. */
export async function churn(plan: Plan): Promise<void> {
  await using site = await Site.create(undefined);
  const records = range(plan.size.sessions / 20).flatMap(
    (index) => makeSession(`${plan.seed} churn ${index}`, START_MS).records,
  );
  const bodies = Array.from(chunksOf(records, 2000), jsonLines);
  printHeader(
    `Embedded store: ${figure(records.length)} records, each rewritten on every pass`,
    'Pass',
    'Tables and indexes, MB',
    'Whole folder, MB',
  );
  for (const pass of range(PASSES)) {
    const headers = { 'content-type': 'application/x-ndjson', 'x-turnledger-attribute-pass': String(pass) };
    await site.serving(async ({ http }) => {
      for (const body of bodies) await http.send('/v1/ledger', body, headers);
    });
    printRow(String(pass + 1), figure((await site.storedBytes()) / 1e6), figure((await site.diskBytes()) / 1e6));
  }
}
