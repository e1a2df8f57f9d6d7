import { once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import { type Attributes, readAttributeList } from '../model/attributes.ts';
import { StreamDecoder } from '../sources/decode.ts';
import { exportAuthority } from '../store/authority/export.ts';
import { countHiddenSpans } from '../store/derived/bundles.ts';
import { appendBatch } from '../write/append-batch.ts';
import { catchUp } from '../write/catch-up.ts';
import { jsonTextsOf, writeWithBody } from './body.ts';
import { mediaTypeOf, type Route, sendJson } from './exchange.ts';
import { Refusal, unavailable } from './refusal.ts';
import type { Services } from './services.ts';
import { Tally } from './tally.ts';

const ATTRIBUTE_HEADER = 'x-turnledger-attribute-';
// No form can send one of these, and a script on another origin must ask first.
const LEDGER_TYPES = ['application/x-ndjson', 'application/jsonl', 'application/json'];

export function batchAttributesOf(request: IncomingMessage): Attributes {
  const pairs = Object.entries(request.headersDistinct)
    .filter(([header]) => header.startsWith(ATTRIBUTE_HEADER))
    .flatMap(([header, values = []]) =>
      values.map((value) => ({
        name: header.slice(ATTRIBUTE_HEADER.length).replaceAll('-', '_'),
        // Node reads header bytes as Latin-1.
        value: Buffer.from(value, 'latin1').toString(),
      })),
    );
  const attributes = readAttributeList(pairs);
  if (typeof attributes === 'string')
    throw new Refusal(400, 'INVALID', `X-Turnledger-Attribute headers: ${attributes}.`);
  return attributes;
}

export const appendRoute = ({ admission }: Services): Route => ({
  access: 'write',
  async handle(exchange) {
    const { request, response, project } = exchange;
    if (!LEDGER_TYPES.includes(mediaTypeOf(request))) {
      throw new Refusal(415, 'UNSUPPORTED_MEDIA_TYPE', 'Send JSON Lines with Content-Type: application/x-ndjson.');
    }
    const attributes = batchAttributesOf(request);
    const decoder = new StreamDecoder(project.policy);
    const result = await writeWithBody(exchange, admission, (body) =>
      appendBatch(project, attributes, async (intake) => {
        for await (const texts of jsonTextsOf(body))
          await intake.add(texts, ({ text }) => decoder.decodeText(text, body.reserve));
      }),
    );
    sendJson(response, 200, result);
  },
});

/** Lets the command line strip a file exactly as this server would. */
export const policyRoute: Route = {
  access: 'write',
  handle: ({ response, project }) => sendJson(response, 200, project.policy),
};

/** Answers once nothing that was pending is, so that a report sees all that was appended before. */
export const catchUpRoute = ({ admission }: Services): Route => ({
  access: 'write',
  async handle({ response, project }) {
    await admission.write(project.name, () => catchUp(project));
    sendJson(response, 200, { status: 'ok', hiddenSpans: (await countHiddenSpans(project.writer)).spans });
  },
});

const MAX_EXPORTS = { ofOne: 2, ofAll: 4 };
const STALLED_MS = 10 * 60 * 1000;

export function exportRoute(): Route {
  const running = new Tally();
  return {
    access: 'read',
    async handle({ response, project }) {
      // Each holds a connection of the write pool for as long as its reader takes.
      if (running.of(project.name) >= MAX_EXPORTS.ofOne || running.total >= MAX_EXPORTS.ofAll)
        throw unavailable(`${running.total} exports are already running.`);
      running.add(project.name, 1);
      const closed = new AbortController();
      response.on('close', () => closed.abort()).setTimeout(STALLED_MS);
      response.setHeader('content-type', 'application/x-ndjson');
      try {
        await exportAuthority(project.store, project.writer, async (lines) => {
          if (!response.write(lines)) await once(response, 'drain', { signal: closed.signal });
        });
        response.end();
      } catch (error) {
        if (!closed.signal.aborted) throw error;
      } finally {
        running.add(project.name, -1);
      }
    },
  };
}
