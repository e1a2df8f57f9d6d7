import { composeServices } from '@apollo/composition';
import { ApolloGateway, RemoteGraphQLDataSource } from '@apollo/gateway';
import { type ExecutionArgs, type ExecutionResult, parse, print } from 'graphql';
import { createYoga, type Plugin } from 'graphql-yoga';
import { listen, type Service } from './listen.ts';

export interface Subgraph {
  name: string;
  url: string;
  /** For reading its schema. A query goes with its caller's own token, and so sees only what the caller may. */
  token?: string | undefined;
}

const PASSED_ON = ['authorization', 'x-turnledger-project'];

const headersFor = ({ token }: Subgraph): Record<string, string> => (token ? { authorization: `Bearer ${token}` } : {});

async function fetchSdl(subgraph: Subgraph): Promise<string> {
  const response = await fetch(subgraph.url, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...headersFor(subgraph) },
    body: JSON.stringify({ query: '{ _service { sdl } }' }),
  });
  const { data, errors } = await response.json();
  if (errors) throw new Error(`${subgraph.name}: ${errors[0].message}`);
  return data._service.sdl;
}

/** Composes the supergraph here, with no schema registry. */
export async function compose(subgraphs: Subgraph[]): Promise<string> {
  const services = subgraphs.map(async (each) => ({ ...each, typeDefs: parse(await fetchSdl(each)) }));
  const { supergraphSdl, errors } = composeServices(await Promise.all(services));
  if (errors) throw new Error(errors.map((error) => error.message).join('\n'));
  return supergraphSdl;
}

export async function startGateway(subgraphs: Subgraph[]): Promise<Service> {
  // Otherwise the constructor probes cloud metadata services and reports to Apollo.
  process.env.APOLLO_TELEMETRY_DISABLED = 'true';
  const gateway = new ApolloGateway({
    supergraphSdl: await compose(subgraphs),
    buildService: ({ url }) =>
      new RemoteGraphQLDataSource({
        url,
        willSendRequest({ request, context }) {
          for (const header of PASSED_ON) {
            const value = context.request.headers.get(header);
            if (value) request.http?.headers.set(header, value);
          }
        },
      }),
  });
  const { schema, executor } = await gateway.load();

  // Apollo Server would do this. The gateway needs only these parts of its request.
  const execute = ({
    document,
    operationName,
    variableValues,
    contextValue,
  }: ExecutionArgs): Promise<ExecutionResult> => {
    const request = { operationName, variables: variableValues ?? {} };
    const context = { document, request, queryHash: print(document), context: contextValue };
    return executor(context as unknown as Parameters<typeof executor>[0]);
  };
  const useGateway: Plugin = { onExecute: ({ setExecuteFn }) => setExecuteFn(execute) };
  const server = await listen(
    createYoga({ schema, plugins: [useGateway], cors: false, graphiql: false, logging: 'warn' }),
  );
  return { url: server.url, close: () => server.close().then(() => gateway.stop()) };
}
