import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { PriceBook } from '../../src/pricing/price-book.ts';
import { clientFor } from '../support/client.ts';
import { EraseDocument, RebuildDocument } from '../support/documents.generated.ts';
import {
  AGENT,
  EPOCH,
  FAILS,
  GPT_4O,
  inSession,
  inTrace,
  inTurn,
  iso,
  receipt,
  toolNamed,
  used,
} from '../support/records.ts';
import { useServer } from '../support/server.ts';
import { scratchFolder } from '../support/stores.ts';
import { ADMIN, SIGNED, signed } from '../support/tokens.ts';
import { REPORTS, reported, rowsOf, rowsSeenWith, scanned } from './report-scan.ts';

const server = useServer(SIGNED);
beforeAll(() => void Object.assign(server, clientFor(server.url, ADMIN)));
const oneOf = fc.constantFrom;
const [MINUTE, DAY] = [60_000, 86_400_000];

const ZONES = oneOf(
  ...['UTC', 'Europe/Paris', 'America/Los_Angeles', 'Asia/Kolkata', 'Asia/Kathmandu', 'Pacific/Chatham'],
  ...['Australia/Lord_Howe', 'America/Havana', 'America/Santiago', 'Pacific/Kiritimati'],
);

// Months begin at these, and in those zones summer time begins or ends.
const EDGES = ['2026-03-08T06:00Z', '2026-03-29T01:00Z', '2026-04-01T00:00Z', '2026-04-04T14:00Z', '2026-11-01T00:00Z'];
const moment = fc
  .tuple(oneOf(...EDGES), oneOf(1, 15 * MINUTE, 15 * MINUTE, 977_777, DAY), fc.integer({ min: -50, max: 50 }))
  .map(([edge, unit, count]) => Date.parse(edge) - EPOCH + unit * count);

// Its name has an equals sign and a character outside the basic plane. It has too many values for the finest roll-ups.
const USER = 'user=😀';
const CUSTOMERS = ['acme', 'globex', ''];
const attributes = fc.record({ customer: oneOf(...CUSTOMERS, undefined), [USER]: oneOf('u1', 'u2', 'u3', undefined) });
const present = (given) => Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined));

const write = fc.record({
  kind: oneOf('turn', 'turn', 'trace', 'parent', 'receipt'),
  // Few ids, so that records are retagged and settled again, and traces move.
  id: fc.nat(7),
  at: moment,
  took: oneOf(0, 1, 40, 999, 1000, 20_000, 3_000_000),
  cost: oneOf(undefined, 0, 0.25, '0.000000000001'),
  model: oneOf('gpt-4o', 'gpt-4o-mini', 'unheard-of'),
  fails: fc.boolean(),
  attributes: attributes.map(present),
});

function send({ kind, id, at, took, cost, model, fails, attributes }) {
  if (kind === 'receipt') {
    const fields = {
      timestamp: iso(Date.parse(EDGES[id % 5]) - EPOCH + id),
      total_latency_ms: id * 70,
      retry_count: id % 2,
    };
    return server.append([
      receipt(`r${id}`, id / 4, attributes, fields),
      receipt(`r${at}`, cost, attributes, { timestamp: iso(at), model }),
    ]);
  }
  if (kind === 'turn') {
    const turn = inTurn(`s${id % 3}`, `t${id}`);
    const attempt = {
      logicalCallId: `c${id}`,
      costUsd: cost,
      modelId: model,
      latencyMs: took,
      cacheReadInputTokens: 60,
    };
    const records = [
      turn.attempt(`a${id}`, at, { ...attempt, status: fails ? 'failed' : 'completed' }),
      turn.attempt(`a${id}@${at}`, at + 1, { ...attempt, attempt: 1 }),
      turn.dispatch(`d${id}@${at}`, at, { toolName: model }),
      ...(id % 4
        ? [turn.result(`d${id}@${at}`, at + took, fails), turn.status(at, fails ? 'failed' : 'completed')]
        : []),
    ];
    return server.append(records.map((record) => ({ ...record, attributes })));
  }
  const span = inTrace(id + 1);
  const own = Object.fromEntries(
    Object.entries(attributes).map(([name, value]) => [`turnledger.attribute.${name}`, value]),
  );
  if (kind === 'parent')
    return server.traces([
      span(1, 0, [at, at + took], { ...AGENT, 'gen_ai.agent.name': model, ...inSession(`s${id % 3}`), ...own }),
    ]);
  const chat = {
    ...GPT_4O,
    'gen_ai.request.model': model,
    ...used(5000, 9),
    'gen_ai.usage.cache_read.input_tokens': 4000,
  };
  const serial = 2 + 2 * (Math.abs(at) % 1000);
  return server.traces([
    span(serial, 1, [at, at + took], { ...chat, ...own }),
    span(serial + 1, 1, [at, at + took], { ...toolNamed(model), ...own }, fails ? FAILS : {}),
  ]);
}

let price = 0;
const erase = (input) => server.query(EraseDocument, { input });
const CHANGES = {
  merge: () => server.catchUp(),
  rebuild: () => server.query(RebuildDocument),
  eraseSession: () => erase({ sessionId: 's1' }),
  eraseCustomer: () => erase({ attribute: { name: 'customer', value: 'globex' } }),
  reprice() {
    const path = join(scratchFolder(), 'prices.json');
    const rates = { inputUsdPerMillion: ++price, outputUsdPerMillion: 1, cacheReadUsdPerMillion: 0.5 };
    writeFileSync(path, JSON.stringify({ models: ['gpt-4o', 'unheard-of'].map((model) => ({ model, ...rates })) }));
    server.project.prices = new PriceBook(path);
    return server.query('mutation { pricesFill { priced } pricesRedo(modelId: "gpt-4o") { changed } }');
  },
};

const steps = fc.array(
  fc.oneof(
    { weight: 4, arbitrary: fc.array(write, { minLength: 1, maxLength: 6 }) },
    { weight: 1, arbitrary: fc.constant('merge') },
    { weight: 1, arbitrary: oneOf(...Object.keys(CHANGES)) },
  ),
  { minLength: 6, maxLength: 12 },
);

const ONLY = {
  attempts: [{ modelId: 'gpt-4o' }, { providerId: 'vendor' }],
  receipts: [{ modelId: 'gpt-4o' }, { providerId: 'vendor' }],
  tools: [{ toolName: 'gpt-4o' }],
  turns: [{ status: ['FAILED', 'OPEN'] }, { causeName: 'gpt-4o' }, { turnId: 't1' }],
};
const pair = fc.oneof(
  oneOf(...CUSTOMERS).map((value) => ({ name: 'customer', value })),
  oneOf('u1', 'u2').map((value) => ({ name: USER, value })),
);

const question = oneOf(...Object.keys(REPORTS)).chain((name) =>
  fc.record({
    name: fc.constant(name),
    timeZone: ZONES,
    groupBy: fc.shuffledSubarray(
      [
        ...[...REPORTS[name].dimensions, 'HOUR', 'DAY', 'WEEK', 'MONTH'].map((dimension) => ({ dimension })),
        ...['customer', USER].map((attributeName) => ({ dimension: 'ATTRIBUTE', attributeName })),
      ],
      { maxLength: 3 },
    ),
    filter: fc
      .tuple(
        fc.array(moment, { maxLength: 2 }),
        oneOf({}, {}, {}, ...ONLY[name]),
        fc.oneof(fc.constant([]), fc.array(pair, { maxLength: 2 })),
      )
      .map(([moments, keys, pairs]) => {
        const [from, to] = moments.sort((left, right) => left - right).map(iso);
        return { from, to, ...keys, [name === 'turns' ? 'anyAttributes' : 'attributes']: pairs };
      }),
  }),
);

async function startWithManyUsers() {
  await erase({ before: '9999-01-01' });
  const at = Date.parse('2026-04-10') - EPOCH;
  for (let user = 0; user < 22; user++) {
    const turn = inTurn('crowd', `t${user}`);
    const records = [turn.attempt(`a${user}`, at), turn.dispatch(`d${user}`, at), receipt(`crowd${user}`, 1)];
    await server.append(records.map((record) => ({ ...record, attributes: { [USER]: `u${user}` } })));
  }
}

const CONFINED = [{ customer: 'acme' }, { customer: 'globex' }, { customer: '' }, { customer: 'acme', [USER]: 'u1' }];

test("every report equals a scan, and a customer's a scan of its own, whatever was written, merged, erased or repriced", async () => {
  await server.stopJobs();
  await fc.assert(
    fc.property(
      oneOf(1, 3),
      steps,
      fc.array(question, { minLength: 60, maxLength: 60 }),
      async (busyDayRows, sequence, questions) => {
        Object.assign(server.project, { busyDayRows });
        await startWithManyUsers();
        for (const step of sequence) await (Array.isArray(step) ? Promise.all(step.map(send)) : CHANGES[step]());
        const rows = {};
        for (const [name, report] of Object.entries(REPORTS)) rows[name] = await rowsOf(server, report);
        for (const [index, { name, ...variables }] of questions.entries()) {
          if (index === questions.length / 2) await server.catchUp();
          const expected = scanned(REPORTS[name], rows[name], variables);
          expect(await reported(server, REPORTS[name], variables), JSON.stringify({ name, variables })).toEqual(
            expected,
          );
          if (index % 2) continue;
          const only = CONFINED[(index / 2) % CONFINED.length];
          const customer = clientFor(server.url, await signed({ only }));
          expect(await reported(customer, REPORTS[name], variables), JSON.stringify({ name, only, variables })).toEqual(
            scanned(REPORTS[name], rowsSeenWith(only, name, rows), variables),
          );
        }
        for (const { from, to } of questions.slice(0, 5).map(({ filter }) => filter)) {
          const { attributeNames } = await server.query(
            'query ($from: DateTime, $to: DateTime) { attributeNames(meter: ATTEMPTS, from: $from, to: $to) }',
            { from, to },
          );
          const has = (name) => {
            const question = { groupBy: [{ attributeName: name }], filter: { from, to, attributes: [] } };
            return Object.keys(scanned(REPORTS.attempts, rows.attempts, question).groups).some(
              (keys) => keys !== '[null]',
            );
          };
          expect(attributeNames).toEqual(['customer', 'gen_ai_agent_name', USER].filter(has));
        }
      },
    ),
    { seed: 20_260_401, numRuns: Number(process.env.PROPERTY_RUNS ?? 10), endOnFailure: true },
  );
}, 600_000);
