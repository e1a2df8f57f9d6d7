import assert from 'node:assert/strict';
import type { Corpus } from '../data/corpus.ts';
import { type KnownSession, requestsOf, sumOf, usd } from '../data/ledgers.ts';
import { TaskDocument, WholeSessionDocument } from '../documents.generated.ts';
import type { Http } from '../support/http.ts';
import { Random } from '../support/random.ts';
import type { Probe } from '../support/timing.ts';

const DISTINCT_KEYS = 5000;
const DEFAULT_PAGE_TURNS = 50;

/** Each round reads another of the sessions, with the steps of its first page of turns. */
export function sessionReads(http: Http, sessions: readonly KnownSession[]): Probe {
  const order = new Random('sessions').sample(sessions, DISTINCT_KEYS);
  return async (round) => {
    const known = order[round % order.length] as KnownSession;
    const { session } = await http.query(WholeSessionDocument, { id: known.id });
    return () => {
      assert.equal(session?.totals.costUsd, usd(sumOf(requestsOf(known))));
      assert.deepEqual(
        session.turns.nodes.map((turn) => [turn.turnId, turn.steps.nodes.length]),
        known.turns.slice(0, DEFAULT_PAGE_TURNS).map((turn) => [turn.key.turnId, 8]),
      );
    };
  };
}

export function taskReads(http: Http, { tasks }: Corpus): Probe {
  const order = new Random('tasks').sample(tasks, DISTINCT_KEYS);
  return async (round) => {
    const { id, requests } = order[round % order.length] as Corpus['tasks'][number];
    const { taskTransaction: task } = await http.query(TaskDocument, { id });
    return () =>
      assert.deepEqual(
        [task?.knownTotalCostUsd, task?.events.nodes.length],
        [usd(sumOf(requests) ?? 0n), requests.length],
      );
  };
}
