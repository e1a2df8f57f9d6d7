import assert from 'node:assert/strict';
import { START_MS } from '../data/ledgers.ts';
import { SpanWriter } from '../data/spans.ts';
import { ReportDocument } from '../documents.generated.ts';
import type { Plan } from '../support/plan.ts';
import { range } from '../support/random.ts';
import { Site } from '../support/site.ts';
import { figure, judged, printHeader, printRow } from '../support/table.ts';
import { median, millisOf } from '../support/timing.ts';

const [TURNS, PAIRS_PER_TURN, ROUNDS] = [1800, 2, 4];
const SPANS = TURNS * (1 + 2 * PAIRS_PER_TURN);

const ONE = { exporters: 1, spans: 450, promptBytes: 0, hasResponseIds: false, hasSessions: true, target: 0 };
const MANY = { ...ONE, exporters: 50, spans: 5, target: 0.35 };

const WAYS = [
  { ...ONE, title: 'One exporter, 450 spans a request' },
  { ...MANY, title: '50 exporters, 5 spans a request' },
  { ...MANY, title: 'The same, with response ids', hasResponseIds: true },
  { ...MANY, title: 'The same, with response ids and no session', hasResponseIds: true, hasSessions: false },
  { ...ONE, title: 'One exporter, with 8 KB of prompt on each span', promptBytes: 8192, target: 0.75 },
];

/** The ways take turns on one store, so that noise and growth fall on all alike. The first round warms up. */
export async function exporters(plan: Plan): Promise<void> {
  await using site = await Site.create(plan.serverUrl);
  const rates = WAYS.map((): number[] => []);
  await site.serving(async ({ http }) => {
    for (const round of range(ROUNDS)) {
      for (const [index, { exporters, spans, hasSessions, ...writing }] of WAYS.entries()) {
        const writer = new SpanWriter(`${plan.seed} ${round} ${index}`, writing);
        for (const turn of range(TURNS)) {
          const sessionId = hasSessions ? `session-${round}-${index}-${turn % 180}` : undefined;
          writer.writeTurn(sessionId, START_MS + turn * 1000, PAIRS_PER_TURN);
        }
        const bodies = writer.bodies(spans).values();
        const exporter = async (): Promise<void> => {
          for (const body of bodies) await http.traces(body);
        };
        const millis = await millisOf(() => Promise.all(range(exporters).map(exporter)));
        await http.catchUp();
        if (round > 0) rates[index]?.push((SPANS * 1000) / millis);
      }
    }
    const { total } = (await http.query(ReportDocument, { meter: 'ATTEMPTS', groupBy: [] })).usageReport;
    assert.equal(total.requests, ROUNDS * WAYS.length * TURNS * PAIRS_PER_TURN);
  });
  printHeader(`Exporters: ${plan.storeName}`, 'Path', 'Spans a second', 'Share of the first', 'Target');
  for (const [index, { title, target }] of WAYS.entries()) {
    const rate = median(rates[index] ?? []);
    printRow(title, figure(rate), ...(target ? judged(rate / median(rates[0] ?? []), { atLeast: target }) : ['', '']));
  }
}
