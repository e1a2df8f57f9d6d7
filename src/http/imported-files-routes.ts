import * as z from 'zod';
import { LIMITS } from '../model/limits.ts';
import { parseNested } from '../sources/json/parse.ts';
import { findImported, rememberImported } from '../store/imported-files.ts';
import type { Project } from '../write/project.ts';
import { wholeOf, withBody } from './body.ts';
import { type Exchange, mediaTypeOf, type Route, type RouteTable, sendJson } from './exchange.ts';
import { Refusal } from './refusal.ts';
import type { Services } from './services.ts';

const MAX_ITEMS = 10_000;

const listOf = <Item>(item: z.ZodType<Item>): z.ZodType<Item[]> => z.array(item).max(MAX_ITEMS).default([]);
const digest = z.string().regex(/^[0-9a-f]{32}$/, 'must be 32 hex digits in lower case');
const sessionId = z
  .string()
  .max(LIMITS.idBytes)
  .regex(/^[^\0]*$/, 'must hold no NUL');

const question = z.object({ states: listOf(digest), sessionIds: listOf(sessionId) });
const addition = z.object({ files: listOf(z.object({ path: digest, state: digest })) });

export function importedFilesRoutes({ admission }: Services): RouteTable {
  async function read<Body>(exchange: Exchange, schema: z.ZodType<Body>): Promise<Body> {
    if (mediaTypeOf(exchange.request) !== 'application/json')
      throw new Refusal(415, 'UNSUPPORTED_MEDIA_TYPE', 'Send JSON with Content-Type: application/json.');
    const value = await withBody(exchange, admission, async (body) => parseNested(wholeOf(body).toString()));
    if (!value) throw new Refusal(400, 'MALFORMED', `The body must be a JSON object with lists of up to ${MAX_ITEMS}.`);
    const { data, error } = schema.safeParse(value);
    if (error) throw new Refusal(400, 'INVALID', `${error.issues[0]?.path.join('.')}: ${error.issues[0]?.message}.`);
    return data;
  }
  const route = <Body>(schema: z.ZodType<Body>, answer: (project: Project, body: Body) => Promise<object>): Route => ({
    access: 'write',
    async handle(exchange) {
      const { project, response } = exchange;
      const body = await read(exchange, schema);
      sendJson(response, 200, await admission.write(project.name, () => answer(project, body)));
    },
  });

  return {
    // Not from a replica, which may not have seen the last import.
    '/v1/imported-files/find': { POST: route(question, (project, asked) => findImported(project.writer, asked)) },
    '/v1/imported-files': {
      POST: route(addition, async (project, { files }) => {
        await rememberImported(project.writer, files);
        project.store.wrote(project.writer.schema, files.length);
        return { status: 'ok' };
      }),
    },
  };
}
