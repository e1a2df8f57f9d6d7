// With `npm start -- --demo` running: node examples/apollo-client/main.ts [URL]
import { ApolloClient, HttpLink } from '@apollo/client';
import { createCache } from './cache.ts';
import { RecentSessionsDocument, SessionCostDocument, SessionTokensDocument } from './documents.generated.ts';

const token = process.env.TURNLEDGER_TOKEN;
const client = new ApolloClient({
  cache: createCache(),
  link: new HttpLink({
    uri: new URL('/graphql', process.argv[2] ?? 'http://127.0.0.1:4000').href,
    headers: token ? { authorization: `Bearer ${token}` } : {},
  }),
});

const { data } = await client.query({ query: RecentSessionsDocument });
for (const { id } of data?.sessions.nodes ?? []) {
  const variables = { id };
  await client.query({ query: SessionCostDocument, variables });
  await client.query({ query: SessionTokensDocument, variables });

  // Both come from the cache: the second query did not push out the first.
  const cost = client.readQuery({ query: SessionCostDocument, variables })?.session?.totals;
  const tokens = client.readQuery({ query: SessionTokensDocument, variables })?.session?.totals;
  console.log(JSON.stringify({ id, ...cost, ...tokens }, (key, value) => (key === '__typename' ? undefined : value)));
}
