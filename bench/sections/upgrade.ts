import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { JsonTraceSerializer } from '@opentelemetry/otlp-transformer';
import { chunksOf } from '../../src/model/collections.ts';
import { buildRelease, hasRelease, NO_HISTORY } from '../../test/upgrade/released.ts';
import { Corpus } from '../data/corpus.ts';
import { PERIOD_MS, START_MS } from '../data/ledgers.ts';
import { SpanWriter } from '../data/spans.ts';
import type { Plan } from '../support/plan.ts';
import { range } from '../support/random.ts';
import { CLI, ENV, Site } from '../support/site.ts';
import { figure, note, printHeader, printRow } from '../support/table.ts';

const TRACES_PER_SESSION = 10;
const SESSIONS_PER_LINE = 10;
const PAIRS_OF_SPANS = [4, 5];

const REPORT_PEAK = `data:text/javascript,${encodeURIComponent(`
  import { isMainThread } from 'node:worker_threads';
  if (isMainThread) process.on('exit', () => console.error('peak KiB', process.resourceUsage().maxRSS));`)}`;

/** Half session records, a quarter receipts and a quarter spans: a million in all at the large size. */
function writeRecords(file: string, { seed, size }: Plan): void {
  const sessions = size.sessions / 4;
  for (const body of new Corpus(`${seed} upgrade`, sessions, size.tasks / 4).bodies()) appendFileSync(file, body);
  for (const chunk of chunksOf(range(sessions), SESSIONS_PER_LINE)) {
    const writer = new SpanWriter(`${seed} upgrade ${chunk[0]}`);
    for (const session of chunk) {
      const startMs = START_MS + Math.floor((session / sessions) * PERIOD_MS);
      for (const trace of range(TRACES_PER_SESSION))
        writer.writeTurn(`traced ${session}`, startMs + trace * 60_000, PAIRS_OF_SPANS[trace % 2]);
    }
    appendFileSync(file, JsonTraceSerializer.serializeRequest(writer.spans) as Uint8Array);
    appendFileSync(file, '\n');
  }
}

interface Run {
  stdout: string;
  seconds: number;
  /** Until an upgrade said that it had begun to sum. */
  migrationSeconds: number;
  peakMb: number;
}

async function measure(cli: string, site: Site, ...args: string[]): Promise<Run> {
  const start = performance.now();
  const elapsed = (): number => (performance.now() - start) / 1000;
  const child = spawn(process.execPath, ['--import', REPORT_PEAK, cli, ...args, ...site.args], { env: ENV });
  let [stderr, migrationSeconds] = ['', 0];
  child.stderr.on('data', (chunk) => {
    stderr += chunk;
    if (stderr.includes('Summing')) migrationSeconds ||= elapsed();
  });
  const [stdout, [code]] = await Promise.all([text(child.stdout), once(child, 'close')]);
  assert.equal(code, 0, stderr);
  const peakMb = (Number(/peak KiB (\d+)/.exec(stderr)?.[1]) * 1024) / 1e6;
  return { stdout, seconds: elapsed(), migrationSeconds, peakMb };
}

async function costsIn(cli: string, site: Site): Promise<string[]> {
  const costs = (await measure(cli, site, 'report', '--by', 'model', '--json')).stdout.match(
    /"known_cost_usd": ?"[\d.]+"/g,
  );
  assert(costs, 'the report has no costs');
  return costs;
}

export async function upgrade(plan: Plan): Promise<void> {
  if (!hasRelease()) return note(`no upgrade is measured: ${NO_HISTORY}`);
  await using upgraded = await Site.create(plan.serverUrl);
  await using fresh = await Site.create(plan.serverUrl);
  const released = await buildRelease(join(upgraded.folder, 'released'));
  const file = join(upgraded.folder, 'records.jsonl');
  writeRecords(file, plan);

  note(`filling the ${plan.storeName} store with the released version`);
  const oldImport = await measure(released, upgraded, 'import', file, '--json');
  const records: number = JSON.parse(oldImport.stdout).accepted;
  const costs = await costsIn(released, upgraded);
  const row = (name: string, seconds: number, peakMb?: number): void =>
    printRow(name, figure(seconds), figure(records / seconds), peakMb ? `${figure(peakMb)} MB` : '');

  const title = `Upgrading ${figure(records)} records from format 1: ${plan.storeName}`;
  printHeader(title, 'Work', 'Seconds', 'Records a second', "The command's peak memory");
  row('`import` by the released version', oldImport.seconds, oldImport.peakMb);
  const { seconds, migrationSeconds, peakMb } = await measure(CLI, upgraded, 'sessions', '--limit', '1');
  row('The upgrade', seconds, peakMb);
  row('… its migration', migrationSeconds);
  row('… its summing', seconds - migrationSeconds);
  assert.deepEqual(await costsIn(CLI, upgraded), costs);

  const newImport = await measure(CLI, fresh, 'import', file, '--json');
  assert.equal(JSON.parse(newImport.stdout).accepted, records);
  row('`import` into an empty store', newImport.seconds, newImport.peakMb);
}
