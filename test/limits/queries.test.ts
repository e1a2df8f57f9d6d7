import { getIntrospectionQuery } from 'graphql';
import { beforeAll, expect, test } from 'vitest';
import { sessionOf } from '../support/answers.ts';
import { SessionDocument } from '../support/documents.generated.ts';
import { range, steadyReply, wholeTurn } from '../support/load.ts';
import { startTestServer, useServer } from '../support/server.ts';

const server = useServer();
beforeAll(() => server.append(range(400).flatMap((index) => wholeTurn('session', `turn${index}`))));

const aliases = (count, field) =>
  range(count)
    .map((index) => `a${index}: ${field}`)
    .join(' ');
const ofDepth = (depth) => `{ __type(name: "ID") { ${'ofType { '.repeat(depth - 2)} name ${'}'.repeat(depth)}`;
const inSession = (fields) => `{ session(id: "session") { ${fields} } }`;
const inEachTurn = (fields) => `turns(first: 1000) { nodes { ${fields} } }`;
const doubling = range(40).map((index) => `fragment F${index} on Query { ...F${index + 1} ...F${index + 1} }`);

test('what real clients send is within the limits', async () => {
  const everything = {
    specifiedByUrl: true,
    directiveIsRepeatable: true,
    schemaDescription: true,
    inputValueDeprecation: true,
  };
  for (const query of [getIntrospectionQuery(everything), ofDepth(20), `{ ${aliases(200, '__typename')} }`]) {
    expect((await steadyReply(server, query)).errors).toBeUndefined();
  }
  expect((await sessionOf(server, 'session')).turns.nodes).toHaveLength(400);
});

test.each(
  [
    ['depth', ofDepth(21)],
    ['depth', `{ session(id: ${'['.repeat(19_000)}`],
    ['aliases', `{ ${aliases(201, '__typename')} }`],
    ['tokens', `{ turns(filter: { status: [${'OPEN '.repeat(20_000)}] }) { totalCount } }`],
    ['characters', `{ __typename } ${'#\n'.repeat(500_000)}`],
    ['fields', `{ ...F0 } ${doubling.join(' ')} fragment F40 on Query { __typename }`],
    ['list items', inSession(inEachTurn(`session { turns(first: 1000) { ${aliases(2, 'nodes { turnId }')} } }`))],
    ['reply fields', inSession(inEachTurn(`session { ${inEachTurn(aliases(200, 'turnId'))} }`))],
  ].map(([limit, query]) => ({ limit, query })),
)('past the limit on $limit, the refusal names it', async ({ limit, query }) => {
  const { data, errors } = await steadyReply(server, query);
  expect(data ?? null).toBeNull();
  expect(errors).toMatchObject([
    { message: expect.stringContaining(limit), extensions: { code: 'LIMIT_EXCEEDED', limit } },
  ]);
});

test('past the limit on rows, a request gets no partial answer', async () => {
  const frugal = await startTestServer({ maxRows: '20' });
  await frugal.append([
    ...range(30).flatMap((index) => wholeTurn('long', `turn${index}`)),
    ...wholeTurn('short', 'turn'),
  ]);

  expect(await steadyReply(frugal, SessionDocument, { id: 'long' })).toMatchObject({
    data: null,
    errors: [{ message: expect.stringContaining('20 rows'), extensions: { code: 'LIMIT_EXCEEDED', limit: 'rows' } }],
  });
  expect((await sessionOf(frugal, 'short')).totals.turns).toBe(1);
  await frugal.stop();
});
