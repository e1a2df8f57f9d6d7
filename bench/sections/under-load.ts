import type { Corpus } from '../data/corpus.ts';
import { makeSession, PERIOD_MS, START_MS } from '../data/ledgers.ts';
import { jsonLines } from '../support/http.ts';
import type { Plan } from '../support/plan.ts';
import { range } from '../support/random.ts';
import type { Site } from '../support/site.ts';
import { figure, judged, ms, printHeader, printRow } from '../support/table.ts';
import { median, percentile, timeProbe } from '../support/timing.ts';
import { sessionReads, taskReads } from './keyed-reads.ts';

const CLIENTS = 32;
const SESSIONS_PER_BODY = 3;

/** Any error or wrong answer ends the benchmark. */
export async function underLoad(plan: Plan, site: Site, corpus: Corpus): Promise<void> {
  const { loadSeconds } = plan.size;
  printHeader(`${CLIENTS} readers during ingest: ${plan.storeName}`, 'Figure', 'Value', 'Target');
  await site.serving(async ({ http, residentMb }) => {
    const idleMb = await residentMb();
    const [ofSession, ofTask] = [sessionReads(http, corpus.sessions), taskReads(http, corpus)];
    const endsAt = performance.now() + loadSeconds * 1000;
    const untilEnd = async (work: () => Promise<unknown>): Promise<void> => {
      while (performance.now() < endsAt) await work();
    };
    const latencies: number[] = [];
    let [reads, sessionsWritten, recordsWritten, peakMb] = [0, 0, 0, 0];

    const read = async (): Promise<unknown> =>
      latencies.push(await timeProbe(++reads % 2 ? ofSession : ofTask, reads >> 1));
    const write = async (): Promise<void> => {
      const records = range(SESSIONS_PER_BODY).flatMap(
        () => makeSession(`${plan.seed} load ${sessionsWritten++}`, START_MS + PERIOD_MS).records,
      );
      await http.append(jsonLines(records));
      recordsWritten += records.length;
      peakMb = Math.max(peakMb, await residentMb());
    };
    await Promise.all([untilEnd(write), ...range(CLIENTS).map(() => untilEnd(read))]);

    printRow(
      'Reads a second, half of whole sessions and half of tasks',
      figure(latencies.length / loadSeconds),
      'no errors',
    );
    printRow('Median', ms(median(latencies)), '');
    printRow('99th percentile', ms(percentile(latencies, 0.99)), '');
    printRow('Records written a second meanwhile', figure(recordsWritten / loadSeconds), '');
    printRow('Memory idle, MB', figure(idleMb), '');
    printRow('Memory loaded, MB', ...(plan.serverUrl ? judged(peakMb, { atMost: 250 }) : [figure(peakMb), '']));
  });
}
