import type { Store } from '../store.ts';
import { Link } from './link.ts';
import { Pool } from './pool.ts';
import { Probe } from './probe.ts';
import { TIME_LIMITS, type TimeLimits } from './time-limits.ts';
import { waysToConnect } from './tls.ts';
import { Watch } from './watch.ts';

const SHARED = { application_name: 'turnledger', keepAlive: true, keepAliveInitialDelayMillis: 10_000 };

export function openPostgres(url: string, readUrl: string | undefined, times: Partial<TimeLimits> = {}): Store {
  const limits = { ...TIME_LIMITS, ...times };
  const opener = (at: string, connectMs: number) => async (): Promise<Link> =>
    Link.open(
      waysToConnect(at).map((way) => ({ ...SHARED, ...way })),
      { ...limits, connectMs },
    );
  const poolOf = (name: string, at: string, size: number): Pool =>
    new Pool(name, { open: opener(at, limits.connectMs), size, reserved: 2, waitMs: limits.connectMs, idleMs: 60_000 });
  const watch = (at: string, ...pools: Pool[]): Watch =>
    new Watch(new Probe(opener(at, limits.healthMs), limits.healthMs), pools, limits, { isOneHost: at === url });

  // Apart, so that writers waiting for locks cannot starve readers, nor either of them the health check.
  const writes = poolOf('write', url, 8);
  const reads = poolOf('read', readUrl ?? url, 12);
  const watches =
    readUrl && readUrl !== url ? [watch(url, writes), watch(readUrl, reads)] : [watch(url, writes, reads)];

  return {
    writer: writes.db,
    reader: reads.db,
    sharesOf: (schema) => ({ writer: writes.dbFor(schema), reader: reads.dbFor(schema) }),
    takesTurns: false,
    onOneConnection: (work, writer = writes.db) => writer.connection().execute(work),
    wrote: () => {},
    isHealthy: async () => (await Promise.all(watches.map((each) => each.isHealthy()))).every(Boolean),
    poolUse: () => [writes.use(), reads.use()],
    statementCount: () => writes.statementCount() + reads.statementCount(),
    close: async () => {
      await Promise.all([writes.close(), reads.close()]);
      await Promise.all(watches.map((each) => each.close()));
    },
  };
}
