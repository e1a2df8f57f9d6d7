import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import type { Store } from '../store/store.ts';
import type { AppendResult } from '../write/intake.ts';

export interface Metrics {
  registry: Registry;
  countRecords(result: AppendResult): void;
  observeRequest(route: string, status: number, seconds: number): void;
}

const OUTCOMES = { accepted: 'accepted', duplicates: 'duplicate', skipped: 'skipped', rejected: 'rejected' } as const;

export function createMetrics(store: Store): Metrics {
  const registry = new Registry();
  const registers = [registry];
  collectDefaultMetrics({ register: registry, eventLoopMonitoringPrecision: 100 });

  const records = new Counter({
    name: 'turnledger_records_total',
    help: 'Records and spans received.',
    labelNames: ['outcome'],
    registers,
  });
  for (const outcome of Object.values(OUTCOMES)) records.inc({ outcome }, 0);
  const latency = new Histogram({
    name: 'turnledger_request_duration_seconds',
    help: 'Time to answer an HTTP request.',
    labelNames: ['route', 'status'],
    buckets: [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 30],
    registers,
  });
  new Gauge({
    name: 'turnledger_pool_connections',
    help: 'Database connections that are open or idle, and requests waiting for one.',
    labelNames: ['pool', 'state'],
    registers,
    collect() {
      for (const { pool, ...states } of store.poolUse()) {
        for (const [state, count] of Object.entries(states)) this.set({ pool, state }, count);
      }
    },
  });
  new Counter({
    name: 'turnledger_sql_statements_total',
    help: 'Statements sent to the database.',
    registers,
    collect() {
      this.reset();
      this.inc(store.statementCount());
    },
  });

  return {
    registry,
    countRecords(result) {
      for (const [count, outcome] of Object.entries(OUTCOMES))
        records.inc({ outcome }, result[count as keyof typeof OUTCOMES]);
    },
    observeRequest: (route, status, seconds) => latency.observe({ route, status }, seconds),
  };
}
