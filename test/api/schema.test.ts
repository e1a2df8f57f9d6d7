import { buildClientSchema, getIntrospectionQuery, isIntrospectionType } from 'graphql';
import { expect, test } from 'vitest';
import { AllSessionsDocument } from '../support/documents.generated.ts';
import { AGENT, GPT_4O, inSession, inTrace, inTurn, receipt, used } from '../support/records.ts';
import { useServer } from '../support/server.ts';

const server = useServer();

test('every type, field, argument and enum value has a description', async () => {
  const types = Object.values(buildClientSchema(await server.query(getIntrospectionQuery())).getTypeMap());
  const parts = types
    .filter((type) => !isIntrospectionType(type))
    .flatMap((type) => [type, ...Object.values(type.getFields?.() ?? {}), ...(type.getValues?.() ?? [])])
    .flatMap((part) => [part, ...(part.args ?? [])]);
  expect(parts.length).toBeGreaterThan(300);
  expect(parts.filter((part) => !part.description).map((part) => part.name)).toEqual([]);
});

test('the number of SQL statements does not grow with the sessions, turns or tasks in a reply', async () => {
  // The jobs' statements would count too.
  await server.stopJobs();
  const statementsSoFar = async () =>
    Number(/^turnledger_sql_statements_total (\d+)/m.exec(await (await server.get('/metrics')).text())[1]);
  const settledCount = async () => {
    // A reply does not wait for its transaction to end, nor an append for the store's upkeep.
    await expect.poll(() => server.project.store.poolUse().every((pool) => pool.idle === pool.open)).toBe(true);
    return statementsSoFar();
  };
  let trace = 0;
  async function statementsAfterAdding(sessionIds, turnsEach) {
    const turns = sessionIds.flatMap((id) =>
      Array.from({ length: turnsEach }, (_, at) => ({ id, name: `${id} ${at}`, trace: ++trace })),
    );
    await server.append(
      turns.flatMap(({ id, name }) => {
        const turn = inTurn(id, name);
        const attributes = { task_id: name, session_id: id };
        return [
          turn.attempt(name, 0, { attributes }),
          turn.usage(1, { runtimeSteps: 2 }),
          turn.error(name, 60, 'x'),
          receipt(name, '1', attributes),
        ];
      }),
    );
    await server.traces(
      turns.flatMap(({ id, trace }) => [
        inTrace(trace)(1, 0, [0, 9], { ...AGENT, ...inSession(id) }),
        inTrace(trace)(2, 1, [1, 8], { ...GPT_4O, ...used(1, 1) }),
      ]),
    );
    const before = await settledCount();
    const { sessions } = await server.query(AllSessionsDocument);
    await server.query(
      '{ turns(first: 1000) { nodes { session { turns(status: [FAILED]) { totalCount } } steps { nodes { ... on LogicalCall { turn { id } } } } } } }',
    );
    return { sessions: sessions.totalCount, statements: (await settledCount()) - before };
  }

  const small = await statementsAfterAdding(['only'], 1);
  const large = await statementsAfterAdding(
    Array.from({ length: 30 }, (_, at) => `session ${at}`),
    4,
  );
  expect(large).toEqual({ sessions: 31, statements: small.statements });
});
