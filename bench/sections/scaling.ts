import { Corpus } from '../data/corpus.ts';
import { makeSession, PERIOD_MS, START_MS } from '../data/ledgers.ts';
import { type Http, jsonLines } from '../support/http.ts';
import type { Plan } from '../support/plan.ts';
import { range } from '../support/random.ts';
import { Site } from '../support/site.ts';
import { judged, ms, printHeader, printRow } from '../support/table.ts';
import { medians, type Probe } from '../support/timing.ts';
import { sessionReads, taskReads } from './keyed-reads.ts';
import { listReads } from './list-reads.ts';

function smallAppends(http: Http, plan: Plan): Probe {
  const bodies = range(plan.size.rounds).map((round) =>
    jsonLines(makeSession(`${plan.seed} append ${round}`, START_MS + PERIOD_MS, 1).records),
  );
  return async (round) => {
    await http.append(bodies[round] as string);
    // `append` has checked the counts.
    return () => {};
  };
}

async function probesOf(http: Http, corpus: Corpus, plan: Plan): Promise<Map<string, Probe>> {
  return new Map([
    ['A session', sessionReads(http, corpus.sessions)],
    ['A task', taskReads(http, corpus)],
    ...(await listReads(http, corpus)),
    // Last, since it changes the lists.
    ['An append of 20 records', smallAppends(http, plan)],
  ]);
}

export async function scaling(plan: Plan, site: Site, corpus: Corpus): Promise<void> {
  await using smallSite = await Site.create(plan.serverUrl);
  const smallCorpus = new Corpus(`${plan.seed} tenth`, plan.size.sessions / 10, plan.size.tasks / 10);
  await smallSite.serving(({ http }) => smallCorpus.sendTo(http));
  await smallSite.settle();

  printHeader(`Growth: ${plan.storeName}`, 'Path', 'Full store', 'A tenth', 'Ratio', 'Target');
  await site.serving((large) =>
    smallSite.serving(async (small) => {
      const onLarge = await probesOf(large.http, corpus, plan);
      const onSmall = await probesOf(small.http, smallCorpus, plan);
      for (const [title, probe] of onLarge) {
        const [full, tenth] = await medians(plan.size.rounds, [probe, onSmall.get(title) as Probe]);
        printRow(title, ms(full), ms(tenth), ...judged(full / tenth, { atMost: 1.5 }));
      }
    }),
  );
}
