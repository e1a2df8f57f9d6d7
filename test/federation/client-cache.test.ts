import { ApolloClient, HttpLink, InMemoryCache, setLogVerbosity } from '@apollo/client';
import { beforeAll, expect, test } from 'vitest';
import { createCache } from '../../examples/apollo-client/cache.ts';
import {
  SessionCostDocument,
  SessionTokensDocument,
  StepNamesDocument,
  StepTimesDocument,
  TaskCostDocument,
} from '../../examples/apollo-client/documents.generated.ts';
import { inTurn, receipt } from '../support/records.ts';
import { useServer } from '../support/server.ts';

const server = useServer();
const attributes = { task_id: 'task' };

// Every id but the session's is the same in both.
const twin = (id, costUsd, toolName) => [
  inTurn(id).attempt('call', 0, { costUsd, attributes, modelId: `model of ${id}` }),
  inTurn(id).dispatch('tool', 100, { toolName }),
];
beforeAll(() =>
  server.append([...twin('a', 1, 'read'), ...twin('b', 2, 'write'), receipt('receipt', '7', attributes)]),
);

const clientWith = (cache) => new ApolloClient({ cache, link: new HttpLink({ uri: `${server.url}/graphql` }) });
const ofSession = (id) =>
  [SessionCostDocument, SessionTokensDocument, StepNamesDocument, StepTimesDocument].map((query) => ({
    query,
    variables: { id },
  }));
const ofTask = (meter) => ({ query: TaskCostDocument, variables: { taskId: 'task', meter } });

test('after many queries, the cache still gives each one what the server does', async () => {
  const client = clientWith(createCache());
  const queries = [...ofSession('a'), ...ofSession('b'), ofTask('ATTEMPTS'), ofTask('RECEIPTS')];
  for (const query of queries) await client.query(query);

  for (const query of queries) {
    expect(client.readQuery(query)).toEqual((await client.query({ ...query, fetchPolicy: 'no-cache' })).data);
  }
  expect(client.readQuery(ofTask('ATTEMPTS')).taskTransaction).toMatchObject({
    knownTotalCostUsd: '3',
    otherMeter: { knownTotalCostUsd: '7' },
  });
  expect(client.readQuery(ofSession('a')[2]).session.turns.nodes[0].steps.nodes).toMatchObject([
    { modelId: 'model of a' },
    { toolName: 'read' },
  ]);
});

test('a step that arrives late does not take the fields of the one that stood in its place', async () => {
  const client = clientWith(createCache());
  const [, , names, times] = ofSession('late');
  await server.append([inTurn('late').dispatch('second', 200, { toolName: 'write' })]);
  await client.query(names);
  await server.append([inTurn('late').dispatch('first', 100, { toolName: 'read' })]);
  await client.query(times);

  const { nodes } = (await client.query(names)).data.session.turns.nodes[0].steps;
  expect(nodes.map((step) => step.toolName)).toEqual(['read', 'write']);
});

test('without the settings, one query for totals evicts another', async () => {
  setLogVerbosity('error');
  const client = clientWith(new InMemoryCache());
  const [cost, tokens] = ofSession('a');
  await client.query(cost);
  await client.query(tokens);
  expect(client.readQuery(cost)).toBeNull();
});
