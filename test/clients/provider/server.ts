import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text as readText } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { anthropic } from './anthropic.ts';
import { type BilledRequest, billOf, charge, type Tokens } from './bill.ts';
import { gemini } from './gemini.ts';
import { openai } from './openai.ts';

/** In every prompt, reply, tool input and error, so that a test can look for leaks. */
export const PAYLOAD_MARKER = 'PAYLOAD-MARKER';

export type Reply = {
  tokens?: Partial<Tokens>;
  toolCalls?: { name: string; agent?: string }[];
  httpStatus?: number;
  /** Not sent until `whileHeld` has ended. */
  held?: boolean;
};

/** The replies for each agent, in order. */
export type Script = Record<string, Reply[]>;

const DIALECTS = [openai('gpt-4o', 'gpt-4o-2024-08-06'), openai('gpt-6-sol'), anthropic, gemini];

// From the system prompt. An Anthropic thread sends that once, and then the id of the answer before.
const AGENT_NAME = /(?:You are the |"previous_message_id":"msg_)(\w+)/;

// Long enough for the requests of parallel agents to overlap.
const LATENCY_MS = 80;

/** A model provider on loopback that plays a script and bills what it served. */
export async function startProvider(script: Script, whileHeld: () => Promise<void>) {
  const unsent = structuredClone(script);
  const requests: BilledRequest[] = [];
  const faults: unknown[] = [];

  async function serve(request: IncomingMessage, response: ServerResponse) {
    const [path] = request.url.split('?');
    const body = await readText(request);
    const dialect = DIALECTS.find((each) => each.path.test(path) && (path + body).includes(each.model));
    const agent = AGENT_NAME.exec(body)?.[1];
    const reply = unsent[agent]?.shift();
    if (!dialect || !reply) throw new Error(`The script has no reply for ${agent} at ${path}`);

    await (reply.held ? whileHeld() : sleep(LATENCY_MS));
    const { httpStatus = 200, toolCalls = [] } = reply;
    const { tokens, picoUsd } = charge(dialect.model, reply.tokens);
    requests.push({ agent, httpStatus, tokens, picoUsd });

    const sendJson = (value: object, headers = {}) =>
      response.writeHead(httpStatus, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(value));
    if (httpStatus !== 200) {
      const waitBriefly = httpStatus === 429 ? { 'retry-after-ms': '100', 'retry-after': '1' } : {};
      return sendJson(dialect.error(httpStatus, `Refused ${PAYLOAD_MARKER}`), waitBriefly);
    }

    const answer = {
      id: `${agent}-${randomUUID()}`,
      text: `Answer ${PAYLOAD_MARKER}`,
      toolCalls: toolCalls.map(({ name, agent }) => ({
        id: `call_${randomUUID()}`,
        name,
        input: { query: PAYLOAD_MARKER, agent },
      })),
      tokens,
    };
    const options = JSON.parse(body);
    if (!options.stream && !path.endsWith(':streamGenerateContent')) return sendJson(dialect.whole(answer));
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const event of dialect.events(answer, options)) response.write(`${event}\n\n`);
    response.end();
  }

  const server = createServer((request, response) =>
    serve(request, response).catch((fault) => {
      faults.push(fault);
      // No client retries this status.
      response.writeHead(400).end();
    }),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    /** Throws if the client strayed from the script or `whileHeld` failed. */
    async close() {
      server.close().closeAllConnections();
      if (faults.length > 0) throw faults[0];
      return billOf(requests);
    },
  };
}
