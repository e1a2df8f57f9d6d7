import { buildSubgraphSchema } from '@apollo/subgraph';
import { parse } from 'graphql';
import { createYoga } from 'graphql-yoga';
import { listen, type Service } from './listen.ts';

export interface Ticket {
  id: string;
  title: string;
  sessionId?: string;
}

/** Another team's subgraph. It knows the keys of turnledger's entities and nothing else about them. */
export function startTickets(tickets: Ticket[], prefix = ''): Promise<Service> {
  const typeDefs = parse(`
    extend schema @link(url: "https://specs.apollo.dev/federation/v2.3", import: ["@key"])

    type Query { tickets: [Ticket!]! }

    type Ticket @key(fields: "id") {
      id: ID!
      title: String!
      transaction: ${prefix}TaskTransaction
    }

    type ${prefix}TaskTransaction @key(fields: "taskId attributeName", resolvable: false) {
      taskId: String!
      attributeName: String!
    }

    type ${prefix}Session @key(fields: "id") {
      id: ID!
      tickets: [Ticket!]!
    }
  `);
  const resolvers: Record<string, Record<string, (parent: Ticket) => unknown>> = {
    Query: { tickets: () => tickets },
    Ticket: {
      __resolveReference: ({ id }: Ticket) => tickets.find((ticket) => ticket.id === id),
      transaction: ({ id }: Ticket) => ({ taskId: id, attributeName: 'task_id' }),
    },
    [`${prefix}Session`]: { tickets: ({ id }: { id: string }) => tickets.filter((ticket) => ticket.sessionId === id) },
  };
  return listen(
    createYoga({
      schema: buildSubgraphSchema([{ typeDefs, resolvers }]),
      cors: false,
      graphiql: false,
      logging: 'warn',
    }),
  );
}
