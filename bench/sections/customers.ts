import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import type { DocumentTypeDecoration } from '@graphql-typed-document-node/core';
import { signToken } from '../../src/http/signed-tokens.ts';
import type { Corpus } from '../data/corpus.ts';
import type { KnownSession, KnownTurn } from '../data/ledgers.ts';
import {
  SessionsDocument,
  TaskDocument,
  ToolsInDocument,
  TurnsDocument,
  TurnsInDocument,
  UsageInDocument,
  WholeSessionDocument,
} from '../documents.generated.ts';
import type { Plan } from '../support/plan.ts';
import type { Site } from '../support/site.ts';
import { figure, ms, printHeader, printRow } from '../support/table.ts';
import { medians, type Probe } from '../support/timing.ts';

const ROUNDS = 25;

/** A customer's token, beside an admin who filters for that customer. Their answers must be the same. */
export async function customers(plan: Plan, site: Site, corpus: Corpus): Promise<void> {
  const secret = randomBytes(32).toString('hex');
  const { id, turns } = corpus.sessions[0] as KnownSession;
  const { customer } = turns[0] as KnownTurn;
  const task = corpus.tasks.find(({ requests }) => requests[0]?.customer === customer);
  const filter = { attributes: [{ name: 'customer', value: customer }] };
  const report = (dimension: string) => ({ groupBy: [{ dimension }], timeZone: 'UTC' });
  const cases: [string, unknown, object, object?][] = [
    ['A whole session', WholeSessionDocument, { id }],
    ['A task', TaskDocument, { id: task?.id }],
    ['50 sessions', SessionsDocument, { first: 50 }, filter],
    ['50 turns', TurnsDocument, { first: 50 }, filter],
    ['Cost by model', UsageInDocument, report('MODEL'), filter],
    ['Cost by day', UsageInDocument, report('DAY'), filter],
    ['Cost by session', UsageInDocument, report('SESSION'), filter],
    ['Percentiles by tool', ToolsInDocument, report('TOOL'), filter],
    ['Turns by status', TurnsInDocument, report('STATUS'), filter],
  ];
  const token = await signToken(secret, 'turnledger', {
    exp: Date.now() / 1000 + 3600,
    scope: 'read',
    only: { customer },
  });

  printHeader(`One of 50 customers: ${plan.storeName}`, 'Read', 'With its token', 'An admin who filters', 'Ratio');
  await site.serving(
    async ({ http }) => {
      const [own, admin] = [token, secret].map((bearer) => http.with({ authorization: `Bearer ${bearer}` }));
      await admin?.catchUp();
      for (const [title, document, variables, filter] of cases) {
        const ask = (client: typeof own, more: object): Promise<unknown> | undefined =>
          client?.query(document as DocumentTypeDecoration<unknown, object>, { ...variables, ...more });
        const expected = await ask(admin, { filter });
        const probe =
          (client: typeof own, more: object): Probe =>
          async () => {
            const answer = await ask(client, more);
            return () => assert.deepEqual(answer, expected);
          };
        const [confined, filtered] = await medians(ROUNDS, [probe(own, {}), probe(admin, { filter })]);
        printRow(title, ms(confined), ms(filtered), figure(confined / filtered));
      }
    },
    { TURNLEDGER_JWT_SECRET: secret, TURNLEDGER_ADMIN_TOKENS: secret },
  );
}
