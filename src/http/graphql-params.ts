import type { IncomingMessage } from 'node:http';
import type { GraphQLParams } from 'graphql-yoga';
import { isObject } from '../model/fields.ts';
import { measureJson } from '../sources/json/size.ts';
import { type Body, wholeOf } from './body.ts';
import { mediaTypeOf } from './exchange.ts';
import { Refusal } from './refusal.ts';

// Room for a record past its own limit, which is then rejected alone.
const MAX_BODY_DEPTH = 1000;

/** A form cannot send JSON's content type, so no other page can post a mutation. */
export function requireJson(request: IncomingMessage): void {
  if (mediaTypeOf(request) === 'application/json') return;
  throw new Refusal(415, 'UNSUPPORTED_MEDIA_TYPE', 'Send GraphQL with Content-Type: application/json.');
}

export function parseParams(body: Body): GraphQLParams {
  const text = new TextDecoder().decode(wholeOf(body));
  const { depth, values } = measureJson(text);
  if (depth > MAX_BODY_DEPTH) {
    throw new Refusal(413, 'TOO_LARGE', `The body's JSON is nested deeper than the limit of ${MAX_BODY_DEPTH}.`);
  }
  body.reserve(values);
  try {
    const params: unknown = JSON.parse(text);
    if (isObject(params)) return params;
  } catch {
    // The parser's own message would quote the body.
  }
  throw new Refusal(400, 'BAD_REQUEST', 'The body must be one JSON object with a "query".');
}
