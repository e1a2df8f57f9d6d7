// Which traces repeat a request is derived, so it must not depend on how they arrived, or on what was erased meanwhile.
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { chunksOf } from '../../src/model/collections.ts';
import { reportOf } from '../support/answers.ts';
import { EraseDocument, RebuildDocument } from '../support/documents.generated.ts';
import { AGENT, GPT_4O, inSession, inTrace, traceId, used } from '../support/records.ts';
import { sendSpans } from '../support/scoped-spans.ts';
import { useServer } from '../support/server.ts';

const RUNS = { endOnFailure: true, seed: 20_260_313, numRuns: Number(process.env.PROPERTY_RUNS ?? 12) };
const server = useServer();
const erase = (input) => server.query(EraseDocument, { input });

const tellings = fc.array(
  fc.record({
    response: fc.nat(1),
    scope: fc.constantFrom('strands-agents', 'app', 'sdk', 'gateway'),
    session: fc.constantFrom(null, null, 'a', 'b'),
    // A root that arrives apart moves its trace into the session.
    place: fc.constantFrom('alone', 'alone', 'beneath', 'named by its root'),
    hasUser: fc.boolean(),
  }),
  { minLength: 3, maxLength: 7 },
);

function spansOf({ response, scope, session, place, hasUser }, index) {
  const span = inTrace(index + 1);
  const named = session ? inSession(session) : {};
  const attributes = {
    ...GPT_4O,
    ...used(400, 20 + response),
    ...(scope !== 'strands-agents' && { 'gen_ai.response.id': `chatcmpl-${String(response).repeat(29)}` }),
    ...(hasUser && { 'user.id': 'ann' }),
    ...(place !== 'named by its root' && named),
  };
  const request = span(2, place === 'alone' ? 0 : 1, [1, 8], attributes, { scope });
  return place === 'named by its root' ? [request, span(1, 0, [0, 9], { ...AGENT, ...named })] : [request];
}

async function counted() {
  await server.catchUp();
  const { requests, cost } = (await reportOf(server, 'ATTEMPTS')).total;
  const copies = await server.sql('select "bundleId", told, "isCopy" from turnledger.copies order by 1, 2, 3');
  return { requests, cost, copies };
}

test('after any delivery and erasure, a rebuild finds the same copies', () => {
  const deliveries = tellings.chain((told) => {
    const spans = told.flatMap(spansOf);
    return fc.record({
      spans: fc.shuffledSubarray(spans, { minLength: spans.length }),
      erased: fc.constantFrom('a', traceId(1), traceId(2)),
      threshold: fc.constantFrom(0, 2000),
    });
  });
  return fc.assert(
    fc.property(deliveries, async ({ spans, erased, threshold }) => {
      await erase({ before: '9999-01-01T00:00:00Z' });
      server.setPendingThreshold(threshold);
      for (const pair of chunksOf(spans, 2)) await Promise.all(pair.map((span) => sendSpans(server, [span])));
      for (const change of [async () => {}, () => erase({ sessionId: erased })]) {
        await change();
        const before = await counted();
        await server.query(RebuildDocument);
        expect(await counted()).toEqual(before);
      }
    }),
    RUNS,
  );
});
