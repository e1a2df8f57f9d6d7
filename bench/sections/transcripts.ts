import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { type TranscriptTotals, writeTranscripts } from '../data/transcripts.ts';
import type { Plan } from '../support/plan.ts';
import { measureNode, type ProcessUse } from '../support/process-use.ts';
import { range } from '../support/random.ts';
import { CLI, ENV, Site } from '../support/site.ts';
import { figure, judged, ms, note, printHeader, printRow } from '../support/table.ts';
import { median, medians, type Probe } from '../support/timing.ts';

const [FILES, BYTES] = [300, 400e6];
const ROUNDS = { first: 3, second: 15 };

const PARSE_EVERY_LINE = `
  const fs = require('node:fs');
  const folder = process.env.CLAUDE_CONFIG_DIR;
  let lines = 0;
  for (const name of fs.readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.jsonl')))
    for (const line of fs.readFileSync(folder + '/' + name, 'utf8').split('\\n')) if (line && JSON.parse(line)) lines++;
  console.log(lines);`;

/** A home folder with transcripts in it, and nothing of the real one. */
class Home implements Disposable {
  readonly folder = mkdtempSync(join(tmpdir(), 'turnledger-bench-home-'));
  readonly env = { ...ENV, HOME: this.folder, CLAUDE_CONFIG_DIR: this.folder, CODEX_HOME: this.folder };
  readonly totals: TranscriptTotals;

  constructor(seed: string, files: number, bytes: number) {
    this.totals = writeTranscripts(this.folder, seed, files, bytes);
  }

  async run(file: string, ...args: string[]): Promise<string> {
    return (await promisify(execFile)(file, args, { env: this.env })).stdout;
  }

  async importInto(site: Pick<Site, 'args'>): Promise<ProcessUse> {
    const use = await measureNode([CLI, 'import', '--agents', '--json', ...site.args], this.env);
    assert.equal(JSON.parse(use.stdout).files.read, this.totals.files);
    return use;
  }

  checkReport(json: string): void {
    const { requests, input_tokens, output_tokens } = JSON.parse(json).meters[0].total;
    const { totals } = this;
    assert.deepEqual(
      [requests, input_tokens, output_tokens],
      [totals.requests, totals.inputTokens, totals.outputTokens],
    );
  }

  [Symbol.dispose](): void {
    rmSync(this.folder, { recursive: true, force: true });
  }
}

const REPORT = [CLI, 'report', '--by', 'day', '--json'];

async function firstImport(plan: Plan, home: Home): Promise<void> {
  using tiny = new Home(plan.seed, 1, 1);
  const uses: Record<'parse' | 'store' | 'alone' | 'served', ProcessUse[]> = {
    parse: [],
    store: [],
    alone: [],
    served: [],
  };
  for (const _ of range(ROUNDS.first)) {
    uses.parse.push(await measureNode(['--eval', PARSE_EVERY_LINE], home.env));
    assert.equal(Number(uses.parse.at(-1)?.stdout), home.totals.lines);
    await using small = await Site.create(plan.serverUrl);
    uses.store.push(await tiny.importInto(small));
    await using site = await Site.create(plan.serverUrl);
    uses.alone.push(await home.importInto(site));
    home.checkReport(await home.run(process.execPath, ...REPORT, ...site.args));
    await using served = await Site.create(plan.serverUrl);
    uses.served.push(await served.serving(({ http }) => home.importInto({ args: ['--url', http.url] })));
  }
  const of = (way: keyof typeof uses, what: 'millis' | 'cpuMillis' | 'peakMb'): number =>
    median(uses[way].map((use) => use[what]));
  const used = (way: keyof typeof uses): string[] => [
    ms(of(way, 'millis')),
    ms(of(way, 'cpuMillis')),
    `${figure(of(way, 'peakMb'))} MB`,
  ];
  const inParses = (way: keyof typeof uses): string[] =>
    judged(of(way, 'millis') / of('parse', 'millis'), { atMost: 5 });
  const columns = ['Time', 'Its CPU time', 'Its memory', 'Times the parse', 'Target', 'MB above the store', 'Target'];
  printHeader(`First import of transcripts: ${plan.storeName}`, 'Command', ...columns);
  printRow('Parsing every line in Node', ...used('parse'), '', '', '', '');
  printRow('`import --agents` of one turn, into a new store', ...used('store'), '', '', '', '');
  const above = judged(of('alone', 'peakMb') - of('store', 'peakMb'), { atMost: 300 });
  printRow('`import --agents`, into a new store', ...used('alone'), ...inParses('alone'), ...above);
  const own = judged(of('served', 'peakMb'), { atMost: 300 });
  printRow('`import --agents`, through a server', ...used('served'), ...inParses('served'), ...own);
}

async function secondImport(plan: Plan, home: Home, ccusage: string | undefined): Promise<void> {
  await using site = await Site.create(plan.serverUrl);
  await home.importInto(site);
  await site.settle();
  const probe =
    (check: (json: string) => void, file: string, ...args: string[]): Probe =>
    async () => {
      const json = await home.run(file, ...args);
      return () => check(json);
    };
  const checkImport = (json: string): void => assert.equal(JSON.parse(json).files.unchanged, home.totals.files);
  const checkPeer = (json: string): void => {
    const { inputTokens, cacheCreationTokens, cacheReadTokens, outputTokens } = JSON.parse(json).totals;
    const tokens = [inputTokens + cacheCreationTokens + cacheReadTokens, outputTokens];
    assert.deepEqual(tokens, [home.totals.inputTokens, home.totals.outputTokens]);
  };
  const [importing, reporting, peer] = await site.serving(({ http }) => {
    // On the embedded store the commands find the server through its folder, as a newcomer's do.
    const place = plan.serverUrl ? ['--url', http.url] : site.args;
    return medians(ROUNDS.second, [
      probe(checkImport, process.execPath, CLI, 'import', '--agents', '--json', ...place),
      probe((json) => home.checkReport(json), process.execPath, ...REPORT, ...place),
      ...(ccusage ? [probe(checkPeer, ccusage, 'claude', 'daily', '--offline', '--json')] : []),
    ]);
  });
  const columns = ['`import --agents`', '`report --by day`', 'Both', 'ccusage', 'Times as fast', 'Target'];
  printHeader(`Second import of transcripts, with a server running: ${plan.storeName}`, ...columns);
  const both = importing + reporting;
  printRow(
    ms(importing),
    ms(reporting),
    ms(both),
    ...(peer ? [ms(peer), ...judged(peer / both, { atLeast: 1 })] : ['', '', '']),
  );
}

/** `ccusage` is the path of its command. */
export async function transcripts(plans: readonly Plan[], seed: string, ccusage: string | undefined): Promise<void> {
  note('writing transcripts');
  using home = new Home(seed, FILES, BYTES);
  const { files, bytes, lines, requests } = home.totals;
  console.log(
    `\n## Transcripts: ${figure(bytes / 1e6)} MB in ${files} files, with ${figure(lines)} lines and ${figure(requests)} requests`,
  );
  for (const plan of plans) {
    await firstImport(plan, home);
    await secondImport(plan, home, ccusage);
  }
}
