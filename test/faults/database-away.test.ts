import { setTimeout } from 'node:timers/promises';
import { OTLPTraceExporter as JsonExporter } from '@opentelemetry/exporter-trace-otlp-http';
import { OTLPTraceExporter as ProtobufExporter } from '@opentelemetry/exporter-trace-otlp-proto';
import { BatchSpanProcessor, TracerProvider } from '@opentelemetry/sdk-trace';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { reportOf, sessionOf } from '../support/answers.ts';
import { jsonLines } from '../support/client.ts';
import { POSTGRES_BIN, startCluster } from '../support/cluster.ts';
import { expectFreshSummaries, PATIENTLY, postQuery, range, wholeTurn } from '../support/load.ts';
import { spawnServer } from '../support/processes.ts';
import { GPT_4O, inSession, used } from '../support/records.ts';
import { emptyDatabase } from '../support/stores.ts';
import { subscribe } from '../support/subscribe.ts';

const READ = '{ sessions(first: 5) { totalCount nodes { turns(first: 5) { nodes { steps { totalCount } } } } } }';

describe.skipIf(!POSTGRES_BIN)('when PostgreSQL goes away', () => {
  let cluster: Awaited<ReturnType<typeof startCluster>>;
  beforeAll(async () => {
    cluster = await startCluster();
  });
  afterAll(() => cluster.remove());

  test('the server answers 503 under load, then recovers by itself with nothing lost or doubled', async () => {
    const server = await spawnServer((await emptyDatabase(cluster.url)).args);
    const seen = new Set<string>();
    let [running, sent, acknowledged] = [true, 0, 0];
    const untilDone = async (send) => {
      for (;;) {
        const response = await send();
        await response.arrayBuffer();
        seen.add(`${response.status} ${response.headers.get('retry-after')}`);
        if (response.status !== 503 || !running) return response.ok;
        await setTimeout(20);
      }
    };
    const batches = [];
    const writers = range(3).map(async () => {
      while (running) {
        const batch = wholeTurn(`session${sent % 5}`, `turn${sent++}`);
        if (await untilDone(() => server.post('/v1/ledger', 'application/x-ndjson', jsonLines(batch)))) acknowledged++;
        else batches.push(batch);
      }
    });
    const readers = range(12).map(async () => {
      while (running) await untilDone(() => postQuery(server, READ));
    });
    const progress = () => expect.poll(() => acknowledged, PATIENTLY).toBeGreaterThan(acknowledged + 5);

    try {
      for (const mode of ['fast', 'immediate', 'fast'] as const) {
        await progress();
        await cluster.stop(mode);
        expect((await server.get('/health')).status).toBe(503);
        expect((await (await postQuery(server, READ)).json()).errors[0].extensions.code).toBe('UNAVAILABLE');
        await cluster.start();
      }
      await progress();
    } finally {
      running = false;
      await Promise.all([...writers, ...readers]);
    }

    expect([...seen].sort()).toEqual(['200 null', '503 1']);
    expect((await server.get('/health')).status).toBe(200);
    await server.append(batches.flat());
    for (const meter of ['ATTEMPTS', 'RECEIPTS']) expect((await reportOf(server, meter)).total.requests).toBe(sent);
    await expectFreshSummaries(server);

    // A connection that broke in mid-request must not keep its place in the pool.
    const busy = async () => {
      const metrics = await (await server.get('/metrics')).text();
      const gauge = (pool, state) => Number(new RegExp(`pool="${pool}",state="${state}"} (\\d+)`).exec(metrics)[1]);
      return ['read', 'write'].map((pool) => gauge(pool, 'open') - gauge(pool, 'idle'));
    };
    await expect.poll(busy, { timeout: 5000 }).toEqual([0, 0]);
    expect((await server.kill('SIGTERM')).code).toBe(0);
  });

  test('the server stays live, and a subscriber is told and then gets its session again', async () => {
    const server = await spawnServer((await emptyDatabase(cluster.url)).args);
    await server.append(wholeTurn('watched', 'turn'));
    const watch = await subscribe(server, 'subscription { sessionChanged(id: "watched") { totals { turns } } }');
    const session = { data: { sessionChanged: { totals: { turns: 1 } } } };
    await watch.latest().toEqual(session);
    await cluster.stop('fast');
    try {
      await watch.latest().toMatchObject({ errors: [{ extensions: { code: 'UNAVAILABLE' } }] });
      expect([(await server.get('/health')).status, (await server.get('/live')).status]).toEqual([503, 200]);
    } finally {
      await cluster.start();
    }
    await watch.latest().toEqual(session);
    expect(watch.events).toHaveLength(3);
  });

  test.each([
    ['protobuf', ProtobufExporter],
    ['JSON', JsonExporter],
  ])('the OpenTelemetry SDK loses no span over %s', async (_name, Exporter) => {
    const server = await spawnServer((await emptyDatabase(cluster.url)).args);
    const exporter = new Exporter({ url: `${server.url}/v1/traces`, timeoutMillis: 60_000 });
    const provider = new TracerProvider({
      spanProcessors: [new BatchSpanProcessor({ exporter, exportTimeoutMillis: 60_000 })],
    });
    const callModel = (times) => {
      const attributes = { ...GPT_4O, ...inSession('agent'), ...used(1000, 100) };
      for (const _ of range(times)) provider.getTracer('agent').startSpan('chat', { attributes }).end();
      return provider.forceFlush({ timeoutMillis: 60_000 });
    };

    await callModel(10);
    await cluster.stop('fast');
    const flushed = callModel(20);
    const metrics = async () => (await server.get('/metrics')).text();
    await expect.poll(metrics, PATIENTLY).toContain('route="/v1/traces",status="503"');
    await cluster.start();
    await flushed;
    await provider.shutdown();

    expect((await sessionOf(server, 'agent')).totals).toMatchObject({ attempts: 30, costUsd: '0.105' });
  });
});
