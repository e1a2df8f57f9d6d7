import assert from 'node:assert/strict';
import { setTimeout } from 'node:timers/promises';
import { makeSession, START_MS } from '../data/ledgers.ts';
import { CreateProjectDocument, SessionTotalsDocument } from '../documents.generated.ts';
import { type Http, jsonLines } from '../support/http.ts';
import type { Plan } from '../support/plan.ts';
import { range } from '../support/random.ts';
import { type Server, Site } from '../support/site.ts';
import { figure, judged, ms, printHeader, printRow } from '../support/table.ts';
import { median, millisOf } from '../support/timing.ts';

const PROJECTS = 200;
const CLIENTS = 16;
const IDLE_MS = 10_000;

async function gauge({ http }: Server, pattern: string): Promise<number> {
  const lines = (await http.send('/metrics')).matchAll(new RegExp(`^${pattern} (.*)`, 'gm'));
  return [...lines].reduce((sum, [, value]) => sum + Number(value), 0);
}

/** The same sessions in one project, and in a project each. */
async function measure(plan: Plan, count: number) {
  await using site = await Site.create(plan.serverUrl);
  const sessions = range(PROJECTS).map((index) => ({
    project: `p${index % count}`,
    ...makeSession(`${plan.seed} ${index}`, START_MS),
  }));
  const inEach = async (
    { http }: Server,
    work: (client: Http, session: (typeof sessions)[number]) => Promise<void>,
  ): Promise<void> => {
    const rest = sessions.values();
    const client = async (): Promise<void> => {
      for (const session of rest) await work(http.with({ 'x-turnledger-project': session.project }), session);
    };
    await Promise.all(range(CLIENTS).map(client));
  };
  const creating: number[] = [];
  const filled = await site.serving(async (server) => {
    for (const index of range(count))
      creating.push(await millisOf(() => server.http.query(CreateProjectDocument, { name: `p${index}` })));
    const append = await millisOf(() => inEach(server, (http, { records }) => http.append(jsonLines(records))));
    await inEach(server, (http) => http.catchUp());
    return { append, connections: await gauge(server, 'turnledger_pool_connections.*"open"}') };
  });

  const startedAt = performance.now();
  return await site.serving(async (server) => {
    await server.http.send('/health');
    const start = performance.now() - startedAt;
    await inEach(server, async (http, { known }) => {
      assert.equal((await http.query(SessionTotalsDocument, { id: known.id })).session?.totals.turns, 10);
    });
    const answered = performance.now() - startedAt;
    await setTimeout(IDLE_MS);
    const before = await gauge(server, 'process_cpu_seconds_total');
    await setTimeout(IDLE_MS);
    const idleShare = ((await gauge(server, 'process_cpu_seconds_total')) - before) / (IDLE_MS / 1000);
    return { ...filled, create: median(creating), start, answered, idleShare, memory: await server.residentMb() };
  });
}

export async function projects(plan: Plan): Promise<void> {
  const [one, many] = [await measure(plan, 1), await measure(plan, PROJECTS)];
  printHeader(`Projects: ${plan.storeName}`, 'Figure', 'One', String(PROJECTS), 'Target');
  printRow('Seconds until the server listens', figure(one.start / 1000), ...judged(many.start / 1000, { atMost: 5 }));
  printRow(
    'Seconds until each session has been read',
    figure(one.answered / 1000),
    ...judged(many.answered / 1000, { atMost: 5 }),
  );
  printRow(`Connections after ${CLIENTS} clients' appends`, figure(one.connections), figure(many.connections), '');
  printRow('Those appends', ms(one.append), ms(many.append), '');
  printRow('Creating a project', ms(one.create), ms(many.create), '');
  printRow('Percent of a core when idle', figure(one.idleShare * 100), figure(many.idleShare * 100), '');
  printRow("The server's memory in MB", figure(one.memory), figure(many.memory), '');
}
