import { buildSubgraphSchema } from '@apollo/subgraph';
import { parse } from 'graphql';
import { createYoga } from 'graphql-yoga';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { compose, startGateway } from '../../examples/federation/gateway.ts';
import { listen } from '../../examples/federation/listen.ts';
import { startTickets } from '../../examples/federation/tickets.ts';
import { sessionOf, taskOf, turnOf } from '../support/answers.ts';
import { clientFor } from '../support/client.ts';
import { codeOf, hugeTurn, range, steadyReply, wholeTurn } from '../support/load.ts';
import { useServer } from '../support/server.ts';

async function closing(starting) {
  const service = await starting;
  onTestFinished(service.close);
  return service;
}

/** A subgraph whose `Session` is a login, and has nothing to do with ours. */
function startLogins() {
  const typeDefs = parse(`
    extend schema @link(url: "https://specs.apollo.dev/federation/v2.3", import: ["@key", "@shareable"])
    type Query { session(id: ID!): Session, loginPage: PageInfo }
    type Session @key(fields: "id") { id: ID!, startedAt: Int, user: String }
    type PageInfo @shareable { hasNextPage: Boolean!, hasPreviousPage: Boolean!, startCursor: String, endCursor: String }`);
  const resolvers = { Query: { session: (_root, { id }) => ({ id, user: 'someone' }) } };
  return closing(listen(createYoga({ schema: buildSubgraphSchema([{ typeDefs, resolvers }]) })));
}

describe.each(['', 'Ledger'])('with the prefix "%s"', (prefix) => {
  const server = useServer(prefix ? { subgraphPrefix: prefix } : {});
  beforeAll(() => server.append(range(30).flatMap((index) => wholeTurn(`s${index}`, 'turn'))));
  const ours = () => ({ name: 'turnledger', url: `${server.url}/graphql` });
  const ENTITIES = `query ($keys: [_Any!]!) { _entities(representations: $keys) {
    __typename
    ... on ${prefix}Session { id totals { attempts } }
    ... on ${prefix}Turn { id steps { nodes { __typename } } }
    ... on ${prefix}TaskTransaction { id meter }
  } }`;
  const key = (type, fields) => ({ __typename: prefix + type, ...fields });

  test('the SDL has our keys, and neither mutations nor Query.node', async () => {
    const { sdl } = (await server.query('{ _service { sdl } }'))._service;
    const keysOf = (type) =>
      [
        ...sdl
          .split(`type ${prefix}${type}`)
          .find((rest) => /^\s/.test(rest))
          .split('{')[0]
          .matchAll(/fields: "(.*?)"/g),
      ].map(([, fields]) => fields);
    expect(['Session', 'Turn', 'TaskTransaction'].map(keysOf)).toEqual([
      ['id'],
      ['id'],
      ['id', 'taskId attributeName'],
    ]);
    expect(sdl).toMatch(/type PageInfo\s+@shareable/);
    expect(sdl).not.toMatch(/Mutation|LedgerAppendInput|\bnode\(/);
  });

  test('_entities keeps the order, and gives null for a miss', async () => {
    const [turn, task] = [await turnOf(server, 's1'), await taskOf(server, 'task:s2')];
    const pairs = [
      [key('Session', { id: 's2' }), key('Session', { id: 's2', totals: { attempts: 1 } })],
      [key('Session', { id: 'none' }), null],
      [
        key('Turn', { id: turn.id }),
        key('Turn', { id: turn.id, steps: { nodes: [key('LogicalCall'), key('ToolStep')] } }),
      ],
      [
        key('TaskTransaction', { id: task.otherMeter.id }),
        key('TaskTransaction', { id: task.otherMeter.id, meter: task.otherMeter.meter }),
      ],
      [key('Turn', { id: task.id }), null],
      [
        key('TaskTransaction', { taskId: 'task:s2', attributeName: 'task_id' }),
        key('TaskTransaction', { id: task.id, meter: task.meter }),
      ],
      [key('TaskTransaction', { taskId: '\0', attributeName: 'task_id' }), null],
      [key('Session', { id: 's2' }), key('Session', { id: 's2', totals: { attempts: 1 } })],
    ];
    expect(await steadyReply(server, ENTITIES, { keys: pairs.map(([given]) => given) })).toEqual({
      data: { _entities: pairs.map(([, expected]) => expected) },
    });
  });

  test('_entities takes no more statements for 30 keys of each type than for one', async () => {
    const { turns } = await server.query('{ turns(first: 30) { nodes { id } } }');
    await server.stopJobs();
    const statementsFor = async (count) => {
      const keys = range(count).flatMap((index) => [
        key('Session', { id: `s${index}` }),
        key('Turn', turns.nodes[index]),
        key('TaskTransaction', { taskId: `task:s${index}`, attributeName: 'task_id' }),
      ]);
      const before = server.project.store.statementCount();
      expect((await server.query(ENTITIES, { keys }))._entities).not.toContain(null);
      return server.project.store.statementCount() - before;
    };
    // The rollback that ends a request may be counted with the next.
    expect(await statementsFor(30)).toBeLessThanOrEqual((await statementsFor(1)) + 2);
  });

  test('_entities sees all of a pending turn', async () => {
    for (const round of range(3)) {
      await server.append(round ? hugeTurn('huge', 2100 + round, 1) : hugeTurn('huge', 0, 2100));
      const { _entities } = await server.query(ENTITIES, { keys: [key('Session', { id: 'huge' })] });
      expect(_entities[0].totals.attempts).toBe(2100 + round);
    }
  });

  test('a representation that is no key is a mistake of the caller', async () => {
    const wrongKeys = [
      's1',
      {},
      { __typename: 'Nonsense', id: 'x' },
      key('Totals'),
      key('Session'),
      key('Turn', { id: 7 }),
      key('TaskTransaction', { taskId: 'x' }),
    ];
    for (const wrong of wrongKeys) {
      expect(codeOf(await steadyReply(server, ENTITIES, { keys: [wrong] }))).toBe('BAD_USER_INPUT');
    }
  });

  test('a gateway joins our entities with those of another subgraph, both ways', async () => {
    const tickets = await closing(
      startTickets(
        [
          { id: 'task:s1', title: 'Worked on', sessionId: 's1' },
          { id: 'none', title: 'Untouched' },
        ],
        prefix,
      ),
    );
    const gateway = await closing(startGateway([ours(), { name: 'tickets', url: tickets.url }]));
    const query = `{
      tickets { transaction { knownTotalCostUsd sessions { nodes { tickets { title } } } } }
      session: ${prefix ? 'ledgerSession' : 'session'}(id: "s1") {
        tickets { title }
        turns { nodes { steps { nodes { ... on ${prefix}ToolStep { toolName } } } } }
      }
    }`;
    const { data, errors } = await steadyReply(clientFor(new URL(gateway.url).origin), query);

    const withTicket = { tickets: [{ title: 'Worked on' }] };
    expect(errors).toBeUndefined();
    expect(data).toEqual({
      tickets: [
        { transaction: { knownTotalCostUsd: '0.01', sessions: { nodes: [withTicket] } } },
        { transaction: null },
      ],
      session: { ...withTicket, turns: { nodes: [{ steps: { nodes: [{}, { toolName: 'shell' }] } }] } },
    });
  });

  test.skipIf(prefix)('an unrelated Session collides with ours', async () => {
    await expect(compose([ours(), { name: 'logins', url: (await startLogins()).url }])).rejects.toThrow(
      'Session.startedAt',
    );
  });

  test.skipIf(!prefix)(
    'an unrelated Session stays apart from ours, and other clients keep the plain names',
    async () => {
      const gateway = await closing(startGateway([ours(), { name: 'logins', url: (await startLogins()).url }]));
      const graph = clientFor(new URL(gateway.url).origin);

      expect(
        await graph.query('{ session(id: "s1") { __typename user } ledgerSession(id: "s1") { __typename } }'),
      ).toEqual({
        session: { __typename: 'Session', user: 'someone' },
        ledgerSession: { __typename: 'LedgerSession' },
      });
      expect(codeOf(await graph.reply('{ session(id: "s1") { totals { turns } } }'))).toBe('GRAPHQL_VALIDATION_FAILED');
      expect((await sessionOf(server, 's1')).totals.turns).toBe(1);
    },
  );
});
