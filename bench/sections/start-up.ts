import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { makeSession, makeTask, START_MS } from '../data/ledgers.ts';
import { jsonLines } from '../support/http.ts';
import type { Plan } from '../support/plan.ts';
import { range } from '../support/random.ts';
import { runCommand, Site } from '../support/site.ts';
import { ms, printHeader, printRow } from '../support/table.ts';
import { median, millisOf } from '../support/timing.ts';

const ROUNDS = 3;

async function medianOf(time: () => Promise<number>): Promise<string> {
  const samples: number[] = [];
  for (const _ of range(ROUNDS)) samples.push(await time());
  return ms(median(samples));
}

function timeUntilHealthy(site: Site): Promise<number> {
  const start = performance.now();
  return site.serving(async ({ http }) => {
    await http.send('/health');
    return performance.now() - start;
  });
}

/** On a store of one session and one task, so that what is timed is starting. A failed command ends the benchmark. */
export async function startUp(plan: Plan): Promise<void> {
  await using site = await Site.create(plan.serverUrl);
  const [session, task] = [makeSession(plan.seed, START_MS), makeTask(plan.seed, START_MS)];
  const file = join(site.folder, 'small.jsonl');
  writeFileSync(file, jsonLines([...session.records, ...task.records]));
  const commands = [
    ['import', file],
    ['sessions'],
    ['trace', session.known.id],
    ['transaction', task.known.id],
    ['report', '--by', 'model'],
    ['export'],
    ['erase', '--before', '2000-01-01', '--yes'],
    ['prices', 'fill'],
    ['rebuild'],
  ];
  const time = (args: string[]): Promise<string> => medianOf(() => millisOf(() => runCommand(...args)));

  printHeader(`Start-up: ${plan.storeName}`, 'Command', 'Opening the store', 'Through a server');
  printRow('`serve`, creating the store', ms(await timeUntilHealthy(site)), '');
  printRow('`serve`', await medianOf(() => timeUntilHealthy(site)), '');
  for (const args of [['--version'], ['schema']]) printRow(`\`${args[0]}\``, await time(args), '');
  const alone: string[] = [];
  for (const args of commands) alone.push(await time([...args, ...site.args]));
  await site.serving(async ({ http }) => {
    for (const [index, args] of commands.entries()) {
      printRow(`\`${args[0]}\``, alone[index] as string, await time([...args, '--url', http.url]));
    }
  });
}
