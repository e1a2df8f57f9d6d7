import { getNamedType, isObjectType } from 'graphql';
import { beforeAll, expect, test } from 'vitest';
import { callGlobalId, decodeId, encodeId, turnGlobalId } from '../../src/model/ids.ts';
import { buildSchema } from '../../src/schema/index.ts';
import { buildSubgraph } from '../../src/schema/subgraph.ts';
import { having, reportOf, sessionOf, taskOf } from '../support/answers.ts';
import { clientFor } from '../support/client.ts';
import { codeOf, hugeTurn, postQuery } from '../support/load.ts';
import { AGENT, FAILS, GPT_4O, inSession, inTrace, inTurn, receipt, toolNamed, used } from '../support/records.ts';
import { useServer } from '../support/server.ts';
import { subscribe } from '../support/subscribe.ts';
import { ADMIN, SIGNED, signed } from '../support/tokens.ts';
import { callsOf, noteFields, selectionOf } from './schema-walk.ts';

const server = useServer({ ...SIGNED, errorText: 'all' });
const clients = {};
const ERROR_TEXT = 'a prompt was quoted here';
const tagged = (attributes, records) => records.map((record) => ({ attributes, ...record }));

/** Every kind of record, with `mark` in every text that can hold one. Both customers have a task `job`. */
function ledgerOf(customer, mark, sessionId, parentSessionId) {
  const turn = inTurn(sessionId, `${mark}-turn`, `${mark}-run`);
  const names = { modelId: `${mark}-model`, providerId: `${mark}-vendor`, errorClass: `${mark}Error` };
  const attributes = { customer, task_id: 'job', [`${mark}_name`]: `${mark}-value`, user_id: `${mark}-user` };
  return tagged(attributes, [
    turn.event(`${mark}-opened`, 0, { parentSessionId }),
    turn.attempt(`${mark}-call`, 1, { ...names, costUsd: 0.25, timeToFirstTokenMs: 5 }),
    turn.attempt(`${mark}-failed`, 60, { ...names, status: 'failed' }),
    turn.dispatch(`${mark}-tool`, 200, { toolName: `${mark}-tool` }),
    turn.result(`${mark}-tool`, 210, true),
    turn.event(`${mark}-asked`, 220, { actions: { permissionDecision: { decision: 'deny', toolName: `${mark}-rm` } } }),
    turn.event(`history-compact:${mark}`, 230),
    turn.dispatch(`${mark}-lost`, 232, { toolName: `${mark}-tool` }),
    turn.error(`${mark}-error`, 240, ERROR_TEXT, `${mark}_code`),
    turn.usage(250, { runtimeSteps: 9 }),
    turn.status(300, 'failed'),
    turn.event(`${mark}-damaged`, 0, { ts: 'bad' }),
    receipt(
      `${mark}-receipt-${sessionId}`,
      '0.5',
      { ...attributes, session_id: sessionId },
      { route: `${mark}-route` },
    ),
  ]);
}

function traceOf(number, customer, mark) {
  const span = inTrace(number);
  const failed = { status: { ...FAILS.status, message: ERROR_TEXT } };
  const own = { 'turnledger.attribute.customer': customer, 'gen_ai.agent.name': `${mark}-agent` };
  return [
    span(1, 0, [0, 100], { ...AGENT, ...inSession(`${mark}-traced`), ...own }, failed),
    span(2, 1, [1, 20], { ...GPT_4O, ...used(1000, 10), 'gen_ai.response.id': `${mark}-response` }),
    span(3, 1, [30, 40], GPT_4O, failed),
    span(4, 1, [50, 60], toolNamed(`${mark}-search`), failed),
  ];
}

// The session's own names are the other customer's, and its gap is nobody's in particular.
const SHARED = inTurn('globex-shared', 'globex-turn', 'globex-run');
const sharedSession = [
  SHARED.attempt('mine', 0, { costUsd: 2, attributes: { customer: 'acme', task_id: 'shared-job' } }),
  SHARED.attempt('globex-call', 100, { costUsd: 70, attributes: { customer: 'globex', user_id: 'globex-boss' } }),
  SHARED.dispatch('globex-tool', 200, { toolName: 'globex-tool' }),
  SHARED.event('globex-damaged', 0, { ts: 'bad' }),
];

const quoted = (values) => values.map((value) => JSON.stringify(value));
const keyOf = (mark, sessionId) => ({
  sessionId,
  runId: `${mark}-run`,
  turnId: `${mark}-turn`,
  logicalCallId: `${mark}-call`,
});
const KEYS = [
  keyOf('acme', 'acme-lead'),
  keyOf('acme', 'acme-helper'),
  keyOf('globex', 'globex-lead'),
  { ...keyOf('globex', 'globex-shared'), logicalCallId: 'mine' },
];
const IDS = {
  Session: ['acme-lead', 'acme-helper', 'acme-traced', 'globex-lead', 'globex-shared', 'globex-huge', 'nobodys'],
  Turn: KEYS.map(turnGlobalId),
  LogicalCall: KEYS.map(callGlobalId),
  InferenceReceipt: ['acme-receipt-acme-lead', 'globex-receipt-globex-lead'],
  TaskTransaction: ['job', 'shared-job'].map((task) => encodeId('task', ['ATTEMPTS', 'task_id', task])),
};

function argumentsFor(schema, field) {
  const groupings = (name) =>
    schema
      .getType(`${name}Dimension`)
      .getValues()
      .flatMap(({ name: dimension }) =>
        dimension === 'ATTRIBUTE'
          ? ['customer', 'user_id'].map((by) => `{ dimension: ATTRIBUTE, attributeName: "${by}" }`)
          : `{ dimension: ${dimension} }`,
      );
  const filter = ['{ attributes: [{ name: "user_id", value: "globex-boss" }] }'];
  return {
    id: quoted(IDS[getNamedType(field.type).name] ?? []),
    name: quoted(['customer', 'user_id', 'globex_name', 'task_id']),
    taskId: quoted(['job', 'shared-job', 'globex-user', 'globex-boss']),
    attributeName: quoted(['user_id']),
    ...Object.fromEntries(['Usage', 'Tool', 'Turn'].map((name) => [`${name}Grouping`, groupings(name)])),
    filter,
  };
}

const schema = buildSchema();
const subgraph = buildSubgraph(undefined).schema;
const QUERIES = [
  ...Object.values(schema.getQueryType().getFields()).flatMap((field) =>
    callsOf(field, argumentsFor(schema, field)).flatMap((call) =>
      (/^(session|turn)s?$/.test(field.name) ? [0, 3, 7] : [0]).map(
        (turn) => `{ __typename ${call} ${selectionOf(schema, getNamedType(field.type), turn)} }`,
      ),
    ),
  ),
  ...subgraph
    .getType('_Entity')
    .getTypes()
    .map(({ name }) => {
      const representations = IDS[name].map((id) => `{ __typename: "${name}", id: "${id}" }`);
      return `{ _entities(representations: [${representations}]) { ... on ${name} ${selectionOf(schema, schema.getType(name), 0)} } }`;
    }),
];

async function walk(client) {
  const replies = [];
  for (const query of QUERIES) replies.push(await client.reply(query));
  return replies;
}

/** With the parts of each id spelt out. */
const textOf = (replies) =>
  JSON.stringify(replies).replace(/"(turn|call|task)_[\w-]+"/g, (id, kind) =>
    String(decodeId(kind, id.slice(1, -1), kind === 'call' ? 4 : 3)),
  );

beforeAll(async () => {
  clients.admin = clientFor(server.url, ADMIN);
  clients.acme = clientFor(server.url, await signed({ only: { customer: 'acme' } }));
  await server.stopJobs();
  await clients.admin.append([
    ...ledgerOf('acme', 'acme', 'acme-lead', 'globex-lead'),
    ...ledgerOf('acme', 'acme', 'acme-helper', 'acme-lead')
      .filter((record) => !record.receipt_id)
      .map((record) => ({ ...record, ...(record.ts > 0 && { ts: record.ts + 1000 }) })),
    ...sharedSession,
  ]);
  await clients.admin.traces(traceOf(1, 'acme', 'acme'));
  await clients.admin.catchUp();
});

test("no field of the schema shows a customer's token anything of another's, nor changes with it", async () => {
  const alone = await walk(clients.acme);
  const { admin } = clients;
  await admin.append([
    ...ledgerOf('globex', 'globex', 'globex-lead'),
    ...ledgerOf('globex', 'globex-child', 'globex-child', 'acme-lead'),
    ...ledgerOf(undefined, 'globex-nobody', 'nobodys'),
    ...tagged({ customer: 'globex', task_id: 'job' }, hugeTurn('globex-huge', 0, 300)),
  ]);
  await admin.traces(traceOf(2, 'globex', 'globex'));
  await admin.traces({
    resourceSpans: [{ scopeSpans: [{ scope: { name: 'globex-scope' }, spans: [inTrace(3)(1, 0, [0, 1])] }] }],
  });
  await admin.append(tagged({ customer: 'globex' }, hugeTurn('globex-huge', 300, 1)));
  expect((await admin.query('{ toolReport { turnsBeingSummed } }')).toolReport.turnsBeingSummed).toBe(1);

  const whilePending = await walk(clients.acme);
  await admin.catchUp();
  for (const replies of [whilePending, await walk(clients.acme)])
    for (const [index, reply] of replies.entries()) expect(reply, QUERIES[index].slice(0, 200)).toEqual(alone[index]);
  expect(textOf(alone).match(new RegExp(`.{0,80}(globex|${ERROR_TEXT}).{0,40}`, 'i'))?.[0]).toBeUndefined();
  const refusals = alone.flatMap(({ errors = [] }) => errors.map(({ message }) => message));
  expect(refusals.filter((message) => !message.includes('exists only on the meter'))).toEqual([]);

  // The walk reaches every field that a query can, and the same walk shows an admin what was hidden.
  const seen = new Set();
  noteFields(alone, seen);
  const types = Object.values(schema.getTypeMap()).filter(
    (type) => isObjectType(type) && !/^(__|Mutation|Subscription|Rejection|ToolRecovery)|Payload$/.test(type.name),
  );
  const fields = types.flatMap((type) => Object.keys(type.getFields()).map((name) => `${type.name}.${name}`));
  expect(fields.filter((field) => !seen.has(field))).toEqual([]);
  const everything = textOf(await walk(admin));
  for (const mark of ['-model', '-tool', '-agent', '-scope', '-route', '-boss', '_name', '-shared'])
    expect(everything).toContain(`globex${mark}`);
  expect(everything).toContain(ERROR_TEXT);
});

test('its sums are those of the requests that carry the pair, with the gaps that may be theirs', async () => {
  const { admin, acme } = clients;
  for (const meter of ['ATTEMPTS', 'RECEIPTS'])
    expect((await reportOf(acme, meter)).total).toEqual(
      (await reportOf(admin, meter, having('customer', 'acme'))).total,
    );
  const costOf = async (client) =>
    (await client.query('{ taskTransaction(taskId: "shared-job") { cost { certainty atLeastUsd reasons } } }'))
      .taskTransaction.cost;
  expect(await costOf(acme)).toEqual({ certainty: 'FLOOR', atLeastUsd: '2', reasons: ['UNREADABLE_RECORDS'] });
  expect(await costOf(admin)).toEqual(await costOf(acme));
  expect(await taskOf(acme, 'job', { meter: 'RECEIPTS' })).toMatchObject({ costUsd: '0.5' });
  const { groups } = await reportOf(acme, 'ATTEMPTS', { groupBy: [{ dimension: 'SESSION' }] });
  expect(groups.nodes.map(({ keys }) => keys[0])).toEqual([null, 'acme-helper', 'acme-lead', 'acme-traced']);
});

test("a session that another customer's record has reached is hidden at once, even while that is pending", async () => {
  const { admin, acme } = clients;
  await admin.append(tagged({ customer: 'acme' }, hugeTurn('growing', 0, 300)));
  const watch = await subscribe(acme, 'subscription { sessionChanged(id: "growing") { totals { attempts } } }');
  await watch.latest().toEqual({ data: { sessionChanged: { totals: { attempts: 300 } } } });
  const intruder = (id) =>
    inTurn('growing').attempt(id, -5, { modelId: 'globex-model', attributes: { customer: 'globex' } });
  await admin.append([intruder('globex-first')]);

  expect(await sessionOf(acme, 'growing')).toBeNull();
  const listed = await acme.query('{ turns(first: 100) { nodes { steps(first: 3) { nodes { stepId } } } } }');
  expect(JSON.stringify(listed)).not.toContain('globex');
  await watch.latest().toEqual({ data: { sessionChanged: null } });

  // Its later changes give no event, as those of a missing session give none.
  const ofAdmin = await subscribe(admin, 'subscription { sessionChanged(id: "growing") { totals { attempts } } }');
  for (const attempts of [302, 303]) {
    await admin.append([intruder(`globex-${attempts}`)]);
    await ofAdmin.latest().toEqual({ data: { sessionChanged: { totals: { attempts } } } });
  }
  expect(watch.events).toHaveLength(2);
});

test('it reads through GraphQL, and does nothing else', async () => {
  const client = clientFor(server.url, await signed({ scope: 'admin', only: { customer: 'acme' } }));
  for (const path of ['/v1/export', '/metrics', '/v1/policy']) expect((await client.get(path)).status).toBe(403);
  for (const path of ['/v1/ledger', '/v1/traces', '/v1/catch-up'])
    expect((await client.post(path, 'application/json', '{}')).status).toBe(403);
  for (const field of ['ledgerAppend(input: { records: [] }) { accepted }', 'summariesRebuild { sessions }'])
    expect(codeOf(await client.reply(`mutation { ${field} }`))).toBe('FORBIDDEN');
  expect((await postQuery(client, '{ __typename }', { padding: 'x'.repeat(2 ** 20) })).status).toBe(413);
});
