import { cpus } from 'node:os';
import { Command, Option } from 'commander';
import { Corpus } from './data/corpus.ts';
import { churn } from './sections/churn.ts';
import { customers } from './sections/customers.ts';
import { exporters } from './sections/exporters.ts';
import { extremes } from './sections/extremes.ts';
import { growingTurns } from './sections/growing-turns.ts';
import { ingest } from './sections/ingest.ts';
import { Mlflow } from './sections/mlflow.ts';
import { besideThePeer, makePeerWork, measureMlflow } from './sections/peer.ts';
import { projects } from './sections/projects.ts';
import { reports } from './sections/reports.ts';
import { scaling } from './sections/scaling.ts';
import { startUp } from './sections/start-up.ts';
import { subscribers } from './sections/subscribers.ts';
import { transcripts } from './sections/transcripts.ts';
import { underLoad } from './sections/under-load.ts';
import { upgrade } from './sections/upgrade.ts';
import { year } from './sections/year.ts';
import { Http } from './support/http.ts';
import { type Plan, SIZES } from './support/plan.ts';
import { Site } from './support/site.ts';
import { figure, note } from './support/table.ts';

// In this order: the later ones add to the store, and the earlier ones check their answers against all of it.
const ON_FULL_STORE = { reports, customers, growth: scaling, load: underLoad, extremes, ingest };
const SECTIONS = [
  'peer',
  'exporters',
  'transcripts',
  'year',
  ...Object.keys(ON_FULL_STORE),
  'growing',
  'projects',
  'subscribers',
  'start-up',
  'upgrade',
  'churn',
];

const flags = new Command('npm run bench --')
  .addOption(new Option('--size <size>').choices(Object.keys(SIZES)).default('quick'))
  .option('--database-url <url>', 'a PostgreSQL server on which to create scratch databases')
  .addOption(new Option('--store <store>', 'measure only this one').choices(['postgres', 'embedded']))
  .option('--mlflow <url>', 'an empty MLflow server on the same PostgreSQL')
  .option('--ccusage <path>', "ccusage's command, to measure beside the import of transcripts")
  .option('--seed <text>', 'another seed gives other data', 'turnledger')
  .addOption(new Option('--only <sections...>').choices(SECTIONS).default(SECTIONS))
  .parse()
  .opts<{
    size: keyof typeof SIZES;
    databaseUrl?: string;
    store?: string;
    mlflow?: string;
    ccusage?: string;
    seed: string;
    only: string[];
  }>();

const base = { seed: flags.seed, size: SIZES[flags.size] };
const plans: Plan[] = [
  ...(flags.databaseUrl && flags.store !== 'embedded'
    ? [{ ...base, serverUrl: flags.databaseUrl, storeName: 'PostgreSQL' }]
    : []),
  ...(flags.store === 'postgres' ? [] : [{ ...base, serverUrl: undefined, storeName: 'embedded' }]),
];

async function onFullStore(plan: Plan): Promise<void> {
  const sections = Object.entries(ON_FULL_STORE).filter(([name]) => flags.only.includes(name));
  if (sections.length === 0) return;
  await using site = await Site.create(plan.serverUrl);
  const corpus = new Corpus(plan.seed, plan.size.sessions, plan.size.tasks);
  note(`filling the ${plan.storeName} store`);
  let peakMb = 0;
  await site.serving(({ http, residentMb }) =>
    corpus.sendTo(http, async () => {
      peakMb = Math.max(peakMb, await residentMb());
    }),
  );
  await site.settle();
  const records = `${figure(plan.size.sessions * 200)} session records and ${figure(plan.size.tasks * 10)} receipts`;
  console.log(`\n## ${plan.storeName}: ${records} in ${figure((await site.storedBytes()) / 1e6)} MB`);
  console.log(`\nThe server's memory peaked at ${figure(peakMb)} MB while it took them in.`);
  for (const [, section] of sections) await section(plan, site, corpus);
}

console.log(
  `Node ${process.version} on ${cpus().length} cores of ${cpus()[0]?.model}; size ${flags.size}; seed ${flags.seed}`,
);
if (flags.only.includes('peer')) {
  const work = makePeerWork(flags.seed);
  const peer = flags.mlflow ? await measureMlflow(new Mlflow(new Http(flags.mlflow)), work) : undefined;
  for (const plan of plans) await besideThePeer(plan, work, peer);
}
if (flags.only.includes('transcripts')) await transcripts(plans, flags.seed, flags.ccusage);
for (const plan of plans) {
  if (flags.only.includes('exporters')) await exporters(plan);
  if (flags.only.includes('year')) await year(plan);
  await onFullStore(plan);
  if (flags.only.includes('growing')) await growingTurns(plan);
  if (flags.only.includes('projects')) await projects(plan);
  if (flags.only.includes('subscribers')) await subscribers(plan);
  if (flags.only.includes('start-up')) await startUp(plan);
  if (flags.only.includes('upgrade')) await upgrade(plan);
  if (flags.only.includes('churn') && !plan.serverUrl) await churn(plan);
}
