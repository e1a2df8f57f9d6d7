// When the page asks, asks again, and admits that what it shows is old. No view has rules of its own.
import { type Query, QueryClient } from '@tanstack/preact-query';
import { type Caller, Outage } from './request.ts';

declare module '@tanstack/preact-query' {
  interface Register {
    queryMeta: Caller;
  }
}

const LEAST_PAUSE_MS = 2000;
const MOST_PAUSE_MS = 30_000;
/** An open tab keeps the server busy with one query for at most a fifth of the time. */
const PAUSE_PER_WORK = 4;
const GRACE_MS = 5000;
const GRACE_WHEN_OLD_MS = 500;

const timings = new WeakMap<object, { askedAt: number; tookMs: number }>();

const tookMs = (query: object): number => timings.get(query)?.tookMs ?? 0;

const pauseMs = (query: object): number =>
  Math.min(Math.max(PAUSE_PER_WORK * tookMs(query), LEAST_PAUSE_MS), MOST_PAUSE_MS);

/** Each caller has a client of its own, so that none is ever shown another's answers. */
export function createClient(caller: Caller): QueryClient {
  const client = new QueryClient({
    defaultOptions: {
      queries: {
        meta: caller,
        refetchInterval: pauseMs,
        retry: true,
        retryDelay: (_failures, error) => (error instanceof Outage ? LEAST_PAUSE_MS : MOST_PAUSE_MS),
        // The server may be on this machine, which needs no network.
        networkMode: 'always',
      },
    },
  });
  client.getQueryCache().subscribe((event) => {
    if (event.type !== 'updated') return;
    const { query, action } = event;
    const { askedAt = 0, tookMs = 0 } = timings.get(query) ?? {};
    if (action.type === 'fetch') timings.set(query, { askedAt: Date.now(), tookMs });
    // The length of an outage says nothing of the query's.
    if (action.type === 'failed') timings.set(query, { askedAt: Number.NaN, tookMs: 0 });
    if (action.type === 'success') timings.set(query, { askedAt, tookMs: Date.now() - askedAt || 0 });
  });
  return client;
}

export interface Delay {
  /** Left out while an answer may still come. */
  cause?: string;
  /** When the oldest figures on the page were read, if it has any. */
  readAt?: number;
}

function isBehind(query: Query): boolean {
  const { data, dataUpdatedAt, fetchStatus, fetchFailureReason: failure } = query.state;
  const hasData = data !== undefined;
  // What is asked only once has no figures in sight.
  if (hasData && query.observers.every(({ options }) => options.refetchInterval === false)) return false;
  // A refused request with nothing to show is reported in its own place.
  if (failure) return failure instanceof Outage || hasData;
  if (fetchStatus === 'idle') return false;
  const waitedMs = Date.now() - (timings.get(query)?.askedAt ?? Date.now());
  // Kept from an earlier visit, or from before the tab was hidden.
  const wasOld = hasData && Date.now() - dataUpdatedAt > waitedMs + pauseMs(query) + GRACE_MS;
  return waitedMs > (wasOld ? GRACE_WHEN_OLD_MS : tookMs(query) + GRACE_MS);
}

/** Nothing while the page is up to date. */
export function delayOf(clients: QueryClient[]): Delay | undefined {
  const behind = clients.flatMap((client) => client.getQueryCache().findAll({ type: 'active', predicate: isBehind }));
  if (behind.length === 0) return undefined;
  const times = behind.map(({ state }) => state.dataUpdatedAt).filter(Boolean);
  return {
    cause: behind.map(({ state }) => state.fetchFailureReason?.message).find(Boolean),
    readAt: times.length > 0 ? Math.min(...times) : undefined,
  };
}
