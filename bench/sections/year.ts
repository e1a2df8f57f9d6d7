import assert from 'node:assert/strict';
import { sql } from 'kysely';
import { usd } from '../data/ledgers.ts';
import { fillYear } from '../data/year.ts';
import { AttributesInDocument } from '../documents.generated.ts';
import type { Http } from '../support/http.ts';
import type { Plan } from '../support/plan.ts';
import { runCommand, Site } from '../support/site.ts';
import { figure, judged, ms, note, printHeader, printRow } from '../support/table.ts';
import { medians, type Probe } from '../support/timing.ts';
import { RANGE_FOR_NAMES, YEAR_CASES, type YearCase } from './year-cases.ts';
import { viewProbes } from './year-views.ts';

const ROUNDS = { scan: 3, flat: 100, other: 10, command: 5 };

interface Scanned {
  count: number;
  cost?: bigint;
  times?: number[];
}

interface Reported {
  count: number;
  knownCostUsd?: string;
  times?: Record<string, number>;
}

async function scan(site: Site, statement: string): Promise<{ rows: Scanned[]; millis: number }> {
  let rows: Scanned[] = [];
  const [millis] = await site.bare((db) => {
    const probe: Probe = async () => {
      rows = (await sql.raw<Scanned>(statement).execute(db)).rows;
      return () => assert.ok(rows.length > 0);
    };
    return medians(ROUNDS.scan, [probe]);
  });
  return { rows, millis };
}

function check(reported: Reported[], scanned: Scanned[]): void {
  assert.deepEqual(
    reported.map(({ count, knownCostUsd }) => `${count} ${knownCostUsd}`).sort(),
    scanned.map(({ count, cost }) => `${count} ${cost === undefined ? cost : usd(cost)}`).sort(),
  );
  for (const { count, times } of reported.filter((group) => group.times)) {
    const isNear = (exact: Scanned): boolean =>
      Object.values(times ?? {}).every((time, rank) => Math.abs(time / Number(exact.times?.[rank]) - 1) <= 0.02);
    assert.ok(scanned.some((exact) => exact.count === count && isNear(exact)));
  }
}

const asking =
  (http: Http, { document, variables }: YearCase, scanned: Scanned[]): Probe =>
  async () => {
    const { report } = await http.query<{ report: { groups: { nodes: { sums: Reported }[] } } }, object>(
      document as never,
      variables,
    );
    return () =>
      check(
        report.groups.nodes.map(({ sums }) => sums),
        scanned,
      );
  };

const COMMANDS = [
  'report --by model --cache --latency',
  'report --by month --by customer --csv',
  'tools',
  'turns --by release',
  'failures',
];

async function timeOthers(http: Http): Promise<[string, number][]> {
  const attributes: Probe = async () => {
    const { attributeNames } = await http.query(AttributesInDocument, RANGE_FOR_NAMES);
    return () => assert.deepEqual(attributeNames, ['customer', 'release', 'task_id']);
  };
  const running =
    (command: string): Probe =>
    async () => {
      const output = await runCommand(...command.split(' '), '--url', http.url);
      return () => assert.match(output, /^(TOTAL|attempts,)/m);
    };
  const probes: Record<string, Probe> = {
    'Attribute names of 30 days, and values': attributes,
    ...Object.fromEntries(COMMANDS.map((command) => [`\`${command}\``, running(command)])),
    ...viewProbes(http),
  };
  const times = await medians(ROUNDS.command, Object.values(probes));
  return Object.keys(probes).map((title, index) => [title, times[index] as number]);
}

export async function measureYear(plan: Plan, full: Site, tenth: Site): Promise<void> {
  printHeader(
    `A year: ${plan.storeName}`,
    'Path',
    'Over HTTP',
    'Scan',
    'Times faster',
    'Target',
    'Over a tenth',
    'Target',
  );
  for (const each of YEAR_CASES) {
    const [scanned, ofTenth] = [await scan(full, each.scan), await scan(tenth, each.scan)];
    const [ours, onTenth] = await full.serving((large) =>
      tenth.serving((small) =>
        medians(each.isFlat ? ROUNDS.flat : ROUNDS.other, [
          asking(large.http, each, scanned.rows),
          asking(small.http, each, ofTenth.rows),
        ]),
      ),
    );
    const [speed, growth] = [scanned.millis / ours, ours / onTenth];
    printRow(
      ...[each.title, ms(ours), ms(scanned.millis)],
      ...(each.target ? judged(speed, { atLeast: each.target }) : [figure(speed), '']),
      ...(each.isFlat ? judged(growth, { atMost: 1.5 }) : [figure(growth), '']),
    );
  }
  const onTenth = await tenth.serving(({ http }) => timeOthers(http));
  for (const [index, [title, millis]] of (await full.serving(({ http }) => timeOthers(http))).entries())
    printRow(title, ms(millis), '', '', '', figure(millis / Number(onTenth[index]?.[1])), '');
  const [all, rollups] = [await full.storedBytes(), await full.storedBytes('%_rollups')];
  console.log(`\nThe roll-ups take ${figure(rollups / 1e6)} MB of ${figure(all / 1e6)} MB.`);
}

export async function year(plan: Plan): Promise<void> {
  const requests = plan.size.yearRequests * (plan.serverUrl ? 1 : 0.3);
  await using full = await Site.create(plan.serverUrl);
  await using tenth = await Site.create(plan.serverUrl);
  note(`filling a year of ${figure(requests)} requests`);
  await fillYear(full, plan.seed, requests);
  await fillYear(tenth, plan.seed, requests / 10);
  await measureYear(plan, full, tenth);
}
