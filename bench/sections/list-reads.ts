import assert from 'node:assert/strict';
import type { DocumentTypeDecoration } from '@graphql-typed-document-node/core';
import type { Corpus } from '../data/corpus.ts';
import { type KnownTurn, PERIOD_MS, START_MS, sumOf } from '../data/ledgers.ts';
import { SessionsDocument, TurnsDocument } from '../documents.generated.ts';
import type { Http } from '../support/http.ts';
import { range } from '../support/random.ts';
import type { Probe } from '../support/timing.ts';

// A page that even the small store can fill under most filters.
const PAGE = 20;

/** A session or a turn, as far as orders and filters go. */
interface Listed {
  id: string;
  sessionId: string;
  turns: KnownTurn[];
  sortKeys: Record<string, number>;
}

function listed(id: string, turns: KnownTurn[]): Listed {
  const [first, last] = [turns[0], turns.at(-1)] as [KnownTurn, KnownTurn];
  const cost = Number(sumOf(turns.flatMap((turn) => turn.requests)) ?? -1);
  const sortKeys = {
    STARTED_AT: first.startMs,
    LAST_ACTIVITY: last.endMs,
    DURATION: last.endMs - first.startMs,
    COST: cost,
  };
  return { id, sessionId: first.key.sessionId, turns, sortKeys };
}

const descending = (left: string, right: string): number => Number(left < right) - Number(left > right);

function sorted(items: Listed[], order: string): Listed[] {
  const key = (item: Listed): number => item.sortKeys[order] as number;
  return items.toSorted((a, b) => key(b) - key(a) || descending(a.sessionId, b.sessionId) || descending(a.id, b.id));
}

/** For one round: the filter as sent, and the same in code. */
type Filter = (round: number) => [filter: object, matches: (turn: KnownTurn) => boolean];

const byCustomer: Filter = (round) => {
  const value = `customer-${round % 50}`;
  return [{ attributes: [{ name: 'customer', value }] }, (turn) => turn.customer === value];
};
const byModel: Filter = () => [{ modelId: 'gpt-4.1' }, (turn) => turn.requests[0]?.model.id === 'gpt-4.1'];
const sinceDay: Filter = (round) => {
  const fromMs = START_MS + (PERIOD_MS * (round % 40)) / 90;
  return [{ from: new Date(fromMs).toISOString() }, (turn) => turn.startMs >= fromMs];
};

type ListDocument = DocumentTypeDecoration<
  { list: { nodes: { id: string }[]; pageInfo: { endCursor: string | null } } },
  object
>;

interface List {
  name: string;
  document: unknown;
  items(corpus: Corpus): Listed[];
  orders: string[];
  filters: Record<string, Filter>;
}

const LISTS: List[] = [
  {
    name: 'sessions',
    document: SessionsDocument,
    items: (corpus) => corpus.sessions.map(({ id, turns }) => listed(id, turns)),
    orders: ['LAST_ACTIVITY', 'STARTED_AT', 'COST'],
    filters: {
      failed: () => [{ hasFailedTurn: true }, (turn) => turn.cause !== null],
      model: byModel,
      attribute: byCustomer,
      time: sinceDay,
    },
  },
  {
    name: 'turns',
    document: TurnsDocument,
    items: (corpus) => corpus.sessions.flatMap(({ turns }) => turns.map((turn) => listed(turn.key.runId, [turn]))),
    orders: ['STARTED_AT', 'DURATION', 'COST'],
    filters: {
      failed: () => [{ status: ['FAILED'] }, (turn) => turn.cause !== null],
      cause: () => [{ causeName: 'Bash' }, (turn) => turn.cause === 'Bash'],
      tool: () => [{ toolName: 'Grep' }, (turn) => turn.tools.includes('Grep')],
      model: byModel,
      attribute: byCustomer,
      time: sinceDay,
    },
  },
];

/** The first page and deep pages in each order, and the usual filters, by title. */
export async function listReads(http: Http, corpus: Corpus): Promise<Map<string, Probe>> {
  const probes = new Map<string, Probe>();
  for (const { name, items, orders, filters, ...list } of LISTS) {
    const document = list.document as ListDocument;
    const all = items(corpus);
    const read = async (variables: object, expected: () => Listed[]): ReturnType<Probe> => {
      const { nodes } = (await http.query(document, { first: PAGE, ...variables })).list;
      return () =>
        assert.deepEqual(
          nodes.map((node) => node.id),
          expected()
            .slice(0, PAGE)
            .map((item) => item.id),
        );
    };

    for (const orderBy of orders) {
      const inOrder = sorted(all, orderBy);
      const stride = Math.min(1000, Math.floor(all.length / 20));
      const places: { after: string | null; skipped: number }[] = [];
      for (const step of range(Math.floor(all.length / stride) - 1)) {
        const { pageInfo } = (await http.query(document, { first: stride, orderBy, after: places.at(-1)?.after })).list;
        places.push({ after: pageInfo.endCursor, skipped: (step + 1) * stride });
      }
      const deep = places.slice(Math.floor(places.length / 2));
      probes.set(`${name} by ${orderBy}, first page`, () => read({ orderBy }, () => inOrder));
      probes.set(`${name} by ${orderBy}, deep page`, (round) => {
        const { after, skipped } = deep[round % deep.length] as (typeof deep)[number];
        return read({ orderBy, after }, () => inOrder.slice(skipped, skipped + PAGE));
      });
    }

    const inDefaultOrder = sorted(all, orders[0] as string);
    for (const [title, filterOf] of Object.entries(filters)) {
      probes.set(`${name} filtered by ${title}`, (round) => {
        const [filter, matches] = filterOf(round);
        return read({ filter }, () => firstMatches(inDefaultOrder, (item) => item.turns.some(matches)));
      });
    }
  }
  return probes;
}

function firstMatches(items: Listed[], matches: (item: Listed) => boolean): Listed[] {
  const found: Listed[] = [];
  for (const item of items) if (matches(item) && found.push(item) === PAGE) break;
  return found;
}
