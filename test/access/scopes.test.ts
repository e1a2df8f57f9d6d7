import { buildClientSchema, getIntrospectionQuery } from 'graphql';
import { expect, test } from 'vitest';
import { serverSettings } from '../../src/app/settings.ts';
import { Admission } from '../../src/http/admission.ts';
import { inspectorRoutes } from '../../src/http/inspector-routes.ts';
import { createRoutes } from '../../src/http/routes.ts';
import { buildSubgraph } from '../../src/schema/subgraph.ts';
import { clientFor } from '../support/client.ts';
import { codeOf, postQuery, steadyReply } from '../support/load.ts';
import { useServer } from '../support/server.ts';

const TOKENS = { read: 'secret-of-reader', write: 'secret-of-writer', admin: 'secret-of-admin' };
const server = useServer({
  readTokens: `secret-of-another, ${TOKENS.read}`,
  writeTokens: TOKENS.write,
  adminTokens: TOKENS.admin,
});

// What each route and root field needs. A new one fails the first two tests until it is listed here.
const ROUTES = {
  'GET /health': 'nothing',
  'GET /live': 'nothing',
  'GET /graphql': 'any token',
  'POST /graphql': 'any token',
  'GET /metrics': 'read',
  'GET /v1/export': 'read',
  'GET /v1/policy': 'write',
  'POST /v1/catch-up': 'write',
  'POST /v1/ledger': 'write',
  'POST /v1/traces': 'write',
  'POST /v1/logs': 'write',
  'POST /v1/metrics': 'write',
  'POST /v1/imported-files': 'write',
  'POST /v1/imported-files/find': 'write',
};
const FIELDS = {
  '{ attributeNames(meter: ATTEMPTS) }': 'read',
  '{ attributeValues(name: "x") }': 'read',
  '{ toolReport { total { calls } } }': 'read',
  '{ turnReport { total { turns } } }': 'read',
  '{ failureCauses { code } }': 'read',
  '{ ledgerAccess { project } }': 'any token',
  '{ ledgerProjects }': 'read',
  '{ hiddenSpans { spans } }': 'read',
  '{ inferenceReceipt(id: "x") { id } }': 'read',
  '{ logicalCall(id: "x") { id } }': 'read',
  '{ session(id: "x") { id } }': 'read',
  '{ sessions { totalCount } }': 'read',
  '{ taskTransaction(taskId: "x") { id } }': 'read',
  '{ turn(id: "x") { id } }': 'read',
  '{ turns { totalCount } }': 'read',
  '{ usageReport(meter: ATTEMPTS) { total { requests } } }': 'read',
  '{ _entities(representations: [{ __typename: "Session", id: "x" }]) { __typename } }': 'read',
  '{ _service { sdl } }': 'read',
  'mutation { ledgerAppend(input: { records: [] }) { accepted } }': 'write',
  'mutation { ledgerErase(input: { sessionId: "x" }) { sessions } }': 'admin',
  'mutation { ledgerProjectCreate(name: "default") { created } }': 'admin',
  'mutation { ledgerProjectDrop(name: "none") { dropped } }': 'admin',
  'mutation { pricesFill { priced } }': 'admin',
  'mutation { pricesRedo(modelId: "x") { changed } }': 'admin',
  'mutation { summariesRebuild { sessions } }': 'admin',
};
const allows = (needed, scope) => ['nothing', 'any token', scope].includes(needed) || scope === 'admin';

test('the table lists every route but the files of the inspector, which hold no data', () => {
  const routes = createRoutes({ projects: server.projects, settings: serverSettings({}), admission: new Admission() });
  const served = Object.entries(routes).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method} ${path}`),
  );
  const inspectorFiles = Object.keys(inspectorRoutes()).map((path) => `GET ${path}`);
  expect(served.sort()).toEqual([...Object.keys(ROUTES), ...inspectorFiles].sort());
});

test('the table lists every root field', async () => {
  const api = buildClientSchema(await clientFor(server.url, TOKENS.read).query(getIntrospectionQuery()));
  const roots = [api.getQueryType(), api.getMutationType(), buildSubgraph(undefined).schema.getQueryType()];
  expect(new Set(Object.keys(FIELDS).map((query) => /{ (\w+)/.exec(query)[1]))).toEqual(
    new Set(roots.flatMap((root) => Object.keys(root.getFields()))),
  );
});

test.each(Object.entries(ROUTES))('%s needs %s', async (route, needed) => {
  const [method, path] = route.split(' ');
  const statusFor = async (token) => {
    const client = clientFor(server.url, token);
    const response = await (method === 'GET'
      ? client.get(`${path}?query={__typename}`)
      : client.post(path, 'application/json', path === '/graphql' ? '{"query":"{__typename}"}' : '{}'));
    await response.arrayBuffer();
    return response.status;
  };
  for (const token of [undefined, 'wrong', TOKENS.admin.slice(0, -1), `${TOKENS.admin}x`]) {
    expect(await statusFor(token)).toBe(needed === 'nothing' ? 200 : 401);
  }
  for (const [scope, token] of Object.entries(TOKENS)) {
    expect(await statusFor(token), scope).toBe(allows(needed, scope) ? 200 : 403);
  }
});

test.each(Object.entries(FIELDS))('%s needs %s', async (query, needed) => {
  // The admin goes first, so the others meet a query that is already compiled.
  for (const [scope, token] of Object.entries(TOKENS).reverse()) {
    const reply = await steadyReply(clientFor(server.url, token), query);
    expect(codeOf(reply), scope).toBe(allows(needed, scope) ? undefined : 'FORBIDDEN');
  }
  expect((await postQuery(server, query)).status).toBe(401);
});

test('a mutation is refused over GET', async () => {
  const response = await clientFor(server.url, TOKENS.admin).get('/graphql?query=mutation{pricesFill{priced}}');
  expect(response.status).toBe(405);
});

test('no token reaches the log or the metrics, wherever a client puts it', async () => {
  const admin = clientFor(server.url, TOKENS.admin);
  await admin.get(`/${TOKENS.admin}`);
  await admin.get(`/graphql?token=${TOKENS.admin}`);
  await clientFor(server.url, 'secret-but-wrong').get('/metrics');
  const metrics = await (await admin.get('/metrics')).text();

  expect(server.logLines.map((line) => JSON.parse(line).status)).toContain(401);
  expect(server.logLines.join('') + metrics).not.toContain('secret');
});
