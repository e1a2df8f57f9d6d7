import { once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import { setTimeout } from 'node:timers/promises';
import { START_MS } from '../data/ledgers.ts';
import { SpanWriter } from '../data/spans.ts';
import { TurnCountDocument } from '../documents.generated.ts';
import type { Http } from '../support/http.ts';
import type { Plan } from '../support/plan.ts';
import { range } from '../support/random.ts';
import { Site } from '../support/site.ts';
import { figure, judged, ms, printHeader, printRow } from '../support/table.ts';
import { median, millisOf } from '../support/timing.ts';

const [SUBSCRIBERS, TURNS, ROUNDS, CHANGES] = [500, 1500, 13, 20];

async function subscribe({ url }: Http, id: string): Promise<IncomingMessage> {
  const headers = { 'content-type': 'application/json', accept: 'text/event-stream' };
  const sent = request(`${url}/graphql`, { method: 'POST', headers, agent: false });
  const [response] = await once(
    sent.end(JSON.stringify({ query: String(TurnCountDocument), variables: { id } })),
    'response',
  );
  await hearing(response, '"sessionChanged"');
  return response;
}

function hearing(response: IncomingMessage, text: string): Promise<void> {
  return new Promise((heard) => {
    const listen = (chunk: Buffer): void => {
      if (!chunk.includes(text)) return;
      response.off('data', listen);
      heard();
    };
    response.on('data', listen);
  });
}

function bodiesOf(name: string, sessionIds: readonly string[]): Uint8Array[] {
  const writer = new SpanWriter(name);
  for (const [index, id] of sessionIds.entries()) writer.writeTurn(id, START_MS + index * 1000);
  return writer.bodies(450);
}

async function send(http: Http, bodies: readonly Uint8Array[]): Promise<void> {
  for (const body of bodies) await http.traces(body);
}

/** With and without take turns on one store, in both orders. The first round warms up. */
async function idleShare(http: Http, seed: string): Promise<number> {
  const watched = range(SUBSCRIBERS).map((index) => `idle-${index}`);
  await send(http, bodiesOf(`${seed} idle`, watched));
  const shares: number[] = [];
  for (const round of range(ROUNDS)) {
    const millis = new Map<boolean, number>();
    for (const isWatched of round % 2 ? [true, false] : [false, true]) {
      const name = `${seed} ${round} ${isWatched}`;
      const bodies = bodiesOf(
        name,
        range(TURNS).map((turn) => `${name} ${turn % 150}`),
      );
      const streams = await Promise.all((isWatched ? watched : []).map((id) => subscribe(http, id)));
      await http.catchUp();
      await setTimeout(1500);
      millis.set(isWatched, await millisOf(() => send(http, bodies)));
      for (const stream of streams) stream.destroy();
    }
    if (round > 0) shares.push(Number(millis.get(false)) / Number(millis.get(true)));
  }
  return median(shares);
}

/** From the answer to an append until the last subscriber has heard of it. */
async function delays(listener: Http, writer: Http, sessionIds: readonly string[]): Promise<number[]> {
  const streams = await Promise.all(sessionIds.map((id) => subscribe(listener, id)));
  const samples: number[] = [];
  for (const change of range(CHANGES)) {
    await setTimeout(37 * change);
    const heard = Promise.all(streams.map((stream) => hearing(stream, `"turns":${change + 1}}`)));
    await send(writer, bodiesOf(`${sessionIds[0]} ${change}`, [...new Set(sessionIds)]));
    samples.push(await millisOf(() => heard));
  }
  for (const stream of streams) stream.destroy();
  return samples;
}

export async function subscribers(plan: Plan): Promise<void> {
  await using site = await Site.create(plan.serverUrl);
  const cases: [string, string[]][] = [
    ['One subscriber', ['alone']],
    [`${SUBSCRIBERS} of one session`, range(SUBSCRIBERS).map(() => 'crowded')],
    [`${SUBSCRIBERS} sessions that change at once`, range(SUBSCRIBERS).map((index) => `each-${index}`)],
  ];
  printHeader(`Subscribers: ${plan.storeName}`, 'Figure', 'Median', 'Worst', 'Target');
  await site.serving(async ({ http }) => {
    const timeAll = async (writer: Http): Promise<void> => {
      for (const [title, ids] of cases) {
        const samples = await delays(http, writer, ids);
        printRow(`${title}: ms until heard`, ms(median(samples)), ...judged(Math.max(...samples), { atMost: 1000 }));
      }
    };
    await (plan.serverUrl ? site.serving((other) => timeAll(other.http)) : timeAll(http));
    const [share, target] = judged(await idleShare(http, plan.seed), { atLeast: 0.9 });
    printRow(`Ingest beside ${figure(SUBSCRIBERS)} idle ones, as a share of that with none`, share, '', target);
  });
}
