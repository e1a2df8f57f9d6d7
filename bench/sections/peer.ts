import assert from 'node:assert/strict';
import { START_MS, sumOf, usd } from '../data/ledgers.ts';
import { Sums } from '../data/models.ts';
import { type SpanRequest, SpanWriter } from '../data/spans.ts';
import { CostByModelDocument, SessionsDocument, WholeSessionDocument } from '../documents.generated.ts';
import type { Http } from '../support/http.ts';
import type { Plan } from '../support/plan.ts';
import { Random, range } from '../support/random.ts';
import { Site } from '../support/site.ts';
import { figure, judged, ms, printHeader, printRow } from '../support/table.ts';
import { medians, millisOf, type Probe } from '../support/timing.ts';
import type { Mlflow } from './mlflow.ts';

const [SESSIONS, WARM_UP_SESSIONS, TURNS, SPANS_PER_TURN, SPANS_PER_REQUEST, PAGE] = [200, 5, 10, 9, 450, 50];
const SESSION_MS = 3_600_000;
const ROUNDS = { session: SESSIONS, list: 50, report: 100 };

interface Work {
  bodies: Uint8Array[];
  /** Oldest first. */
  sessions: { id: string; cost: string | null }[];
  shuffled: Work['sessions'];
  costByModel: [string, string | null][];
}

export function makePeerWork(seed: string): Work {
  const writer = new SpanWriter(`${seed} peer`);
  const byModel = new Sums();
  const sessions = range(WARM_UP_SESSIONS + SESSIONS).map((index) => {
    const id = `session-${index}`;
    const requests: SpanRequest[] = range(TURNS).flatMap((turn) =>
      writer.writeTurn(id, START_MS + index * SESSION_MS + turn * 60_000),
    );
    for (const { model, cost } of requests) byModel.add(model.id, cost);
    return { id, cost: usd(sumOf(requests)) };
  });
  return {
    bodies: writer.bodies(SPANS_PER_REQUEST),
    sessions,
    shuffled: new Random(seed).sample(sessions, SESSIONS),
    costByModel: Array.from(byModel, ([model, sum]): [string, string | null] => [model, usd(sum.cost)]).sort(),
  };
}

/** Each round lists another 50 sessions. */
function pageOf({ sessions }: Work, round: number): { beforeMs: number; expected: Work['sessions'] } {
  const end = sessions.length - round * 3;
  return { beforeMs: START_MS + end * SESSION_MS, expected: sessions.slice(end - PAGE, end).reverse() };
}

export type PeerFigures = Record<'spansPerSecond' | keyof typeof ROUNDS, number>;

async function measure(
  http: Http,
  work: Work,
  probes: Record<keyof typeof ROUNDS, Probe>,
  lastIsQueryable: Probe,
): Promise<PeerFigures> {
  // The first request loads each server's price list.
  const [warmUp, ...bodies] = work.bodies;
  await http.traces(warmUp as Uint8Array);
  const ingestMs = await millisOf(async () => {
    for (const body of bodies) await http.traces(body);
    (await lastIsQueryable(0))();
  });
  const [session] = await medians(ROUNDS.session, [probes.session]);
  const [list] = await medians(ROUNDS.list, [probes.list]);
  const [report] = await medians(ROUNDS.report, [probes.report]);
  return { spansPerSecond: (SESSIONS * TURNS * SPANS_PER_TURN * 1000) / ingestMs, session, list, report };
}

function measureOurs(http: Http, work: Work): Promise<PeerFigures> {
  const wholeSession =
    (sessions: Work['sessions']): Probe =>
    async (round) => {
      const { id, cost } = sessions[round] as Work['sessions'][number];
      const { session } = await http.query(WholeSessionDocument, { id });
      return () =>
        assert.deepEqual(
          [session?.totals.costUsd, session?.turns.nodes.flatMap((turn) => turn.steps.nodes).length],
          [cost, TURNS * 8],
        );
    };
  const list: Probe = async (round) => {
    const { beforeMs, expected } = pageOf(work, round);
    const { list: page } = await http.query(SessionsDocument, {
      first: PAGE,
      filter: { to: new Date(beforeMs).toISOString() },
    });
    return () =>
      assert.deepEqual(
        page.nodes.map(({ id, totals }) => ({ id, cost: totals.costUsd })),
        expected,
      );
  };
  const report: Probe = async () => {
    const { groups } = (await http.query(CostByModelDocument, {})).usageReport;
    return () =>
      assert.deepEqual(groups.nodes.map(({ keys, usage }) => [keys[0], usage.knownCostUsd]).sort(), work.costByModel);
  };
  return measure(
    http,
    work,
    { session: wholeSession(work.shuffled), list, report },
    wholeSession(work.sessions.slice(-1)),
  );
}

function assertNear(actual: number | undefined, expected: string | null): void {
  assert.ok(Math.abs(Number(actual) - Number(expected)) < 1e-6, `MLflow says ${actual}, not ${expected}`);
}

export async function measureMlflow(mlflow: Mlflow, work: Work): Promise<PeerFigures> {
  await mlflow.requireEmpty();
  const wholeSession =
    (sessions: Work['sessions']): Probe =>
    async (round) => {
      const { id, cost } = sessions[round] as Work['sessions'][number];
      const found = await mlflow.wholeSession(id);
      return () => {
        assert.equal(found.spans, TURNS * SPANS_PER_TURN);
        assertNear(found.cost, cost);
      };
    };
  const checkAll = (found: Map<string, number>, expected: [string, string | null][]) => (): void => {
    for (const [key, cost] of expected) assertNear(found.get(key), cost);
  };
  const list: Probe = async (round) => {
    const { beforeMs, expected } = pageOf(work, round);
    return checkAll(
      await mlflow.sessionCosts(beforeMs, PAGE * TURNS),
      expected.map(({ id, cost }) => [id, cost]),
    );
  };
  const report: Probe = async () => checkAll(await mlflow.costByModel(), work.costByModel);
  return measure(
    mlflow.http,
    work,
    { session: wholeSession(work.shuffled), list, report },
    wholeSession(work.sessions.slice(-1)),
  );
}

const READS = [
  ['session', 'One whole session with costs', 15, 5],
  ['list', '50 sessions with totals and coverage', 150, 60],
  ['report', 'Cost by model', 9, 1],
] as const;

export async function besideThePeer(plan: Plan, work: Work, peer: PeerFigures | undefined): Promise<void> {
  await using site = await Site.create(plan.serverUrl);
  const ours = await site.serving(({ http }) => measureOurs(http, work));
  const versus = (theirs: string, ratio: number, onPostgres: number, embedded: number): string[] =>
    peer ? [theirs, ...judged(ratio, { atLeast: plan.serverUrl ? onPostgres : embedded })] : ['', '', ''];

  printHeader(`Beside MLflow: ${plan.storeName}`, 'Path', 'turnledger', 'MLflow', 'Times faster', 'Target');
  const theirRate = peer?.spansPerSecond ?? 0;
  printRow(
    'Spans a second, until queryable',
    figure(ours.spansPerSecond),
    ...versus(figure(theirRate), ours.spansPerSecond / theirRate, 40, 10),
  );
  for (const [path, title, onPostgres, embedded] of READS) {
    printRow(
      title,
      ms(ours[path]),
      ...versus(ms(peer?.[path] ?? 0), (peer?.[path] ?? 0) / ours[path], onPostgres, embedded),
    );
  }
  const [bytes, target] = judged((await site.storedBytes()) / (work.sessions.length * TURNS * SPANS_PER_TURN), {
    atMost: 1000,
  });
  printRow('Bytes stored for a span, with indexes', bytes, '', '', target);
}
