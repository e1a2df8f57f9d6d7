import type { ServerResponse } from 'node:http';
import { pipeline } from 'node:stream/promises';
import { type ExecutionArgs, type ExecutionResult, getOperationAST, validate } from 'graphql';
import { createYoga, type GraphQLParams, type Plugin } from 'graphql-yoga';
import type { Caller } from '../resolvers/context.ts';
import { type Operation, runOperation } from '../schema/execute.ts';
import { withBody } from './body.ts';
import { executeCompiled } from './compiled-queries.ts';
import { cachingParser } from './document-cache.ts';
import type { Exchange, GuardedRoute } from './exchange.ts';
import { parseParams, requireJson } from './graphql-params.ts';
import { refusedResult, withoutFaults } from './graphql-result.ts';
import { Refusal } from './refusal.ts';
import { createSchemas } from './schema-choice.ts';
import { refusalFor, type Services } from './services.ts';
import { Subscriptions } from './subscriptions.ts';

interface ServerContext {
  exchange: Exchange;
  posted?: { params: GraphQLParams; bytes: number } | undefined;
}

const SUBSCRIPTION_BYTES = 16 * 1024;
const NO_CACHE = { get: () => undefined, set: () => {} };

function callerOf({ id: requestId, project, grant, response }: Exchange, services: Services): Caller {
  const { projects, settings, admission, log } = services;
  const gone = new AbortController();
  if (response.destroyed) gone.abort(null);
  else response.once('close', () => gone.abort(null));
  return {
    projects,
    project,
    grant,
    maxRows: settings.maxRows,
    signal: gone.signal,
    holdsUpAppends: () => projects.store.takesTurns && admission.hasWrites,
    audit: (event, facts) => log.info({ requestId, project: project.name, ...facts }, event),
  };
}

function useLedger(
  services: Services,
  schemas: ReturnType<typeof createSchemas>,
): Plugin<ServerContext, ServerContext> {
  const parse = cachingParser();
  const subscriptions = new Subscriptions(services);

  const answering =
    <Answer>(run: (caller: Caller, operation: Operation, context: ServerContext) => Promise<Answer>) =>
    async ({
      document,
      operationName,
      variableValues,
      contextValue,
    }: ExecutionArgs): Promise<Answer | ExecutionResult> => {
      const { exchange } = contextValue as ServerContext;
      const caller = callerOf(exchange, services);
      const operation = { schema: schemas.schemaFor(document), document, operationName, variables: variableValues };
      try {
        return await run(caller, operation, contextValue as ServerContext);
      } catch (error) {
        return refusedResult(await refusalFor(error, exchange, services), exchange.id);
      }
    };

  const execute = answering(async (caller, operation) =>
    withoutFaults(
      getOperationAST(operation.document, operation.operationName)?.operation === 'mutation'
        ? await services.admission.write(caller.project.name, () => runOperation(caller, operation))
        : await runOperation(caller, operation, executeCompiled),
    ),
  );
  const subscribe = answering((caller, operation, { exchange, posted }) => {
    // Its query and variables stay in memory for as long as it lasts.
    if (posted && posted.bytes > SUBSCRIPTION_BYTES)
      throw new Refusal(
        413,
        'TOO_LARGE',
        `A subscription's body is over the limit of ${SUBSCRIPTION_BYTES / 1024} KiB.`,
      );
    return subscriptions.open(exchange, caller, operation);
  });

  return {
    onRequestParse({ serverContext: { posted }, setRequestParser }) {
      if (posted) setRequestParser(() => posted.params);
    },
    onParse: ({ setParseFn }) => setParseFn((source) => parse(String(source))),
    onValidate: ({ setValidationFn }) =>
      setValidationFn((_schema, document, rules) => validate(schemas.schemaFor(document), document, rules)),
    onSubscribe: ({ setSubscribeFn }) => setSubscribeFn(subscribe),
    onExecute: ({ setExecuteFn }) => setExecuteFn(execute),
  };
}

/** Yoga's own way waits for ever to write to a client that has gone. */
async function sendReply(response: ServerResponse, reply: Response): Promise<void> {
  reply.headers.forEach((value, name) => void response.setHeader(name, value));
  response.writeHead(reply.status);
  if (reply.headers.has('content-length') || !reply.body) response.end(await reply.text());
  else
    await pipeline(reply.body as unknown as AsyncIterable<Uint8Array>, response).catch(
      (error) => response.destroyed || Promise.reject(error),
    );
}

export function graphqlRoute(services: Services): GuardedRoute {
  const schemas = createSchemas(services.settings.subgraphPrefix);
  // Origins, the body's limits, the request's id and GraphiQL are seen to before a request gets here.
  const yoga = createYoga<ServerContext>({
    schema: schemas.api,
    plugins: [useLedger(services, schemas)],
    parserAndValidationCache: { documentCache: NO_CACHE, errorCache: NO_CACHE },
    cors: false,
    graphiql: false,
    landingPage: false,
    multipart: false,
    logging: false,
    requestId: false,
    maxRequestBodySize: false,
  });

  return {
    access: 'token',
    async handle(exchange) {
      const { request, response } = exchange;
      const answer = async (posted?: ServerContext['posted']): Promise<Response> =>
        yoga.handleNodeRequestAndResponse(request, response, { exchange, posted });
      if (request.method !== 'POST') return sendReply(response, await answer());
      requireJson(request);
      const reply = await withBody(exchange, services.admission, (body) =>
        answer({ params: parseParams(body), bytes: body.bytes }),
      );
      await sendReply(response, reply);
    },
  };
}
