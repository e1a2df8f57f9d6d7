import { appendFileSync, readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { sessionOf } from '../support/answers.ts';
import { runCli } from '../support/processes.ts';
import { useServer } from '../support/server.ts';
import { emptyFolderStore } from '../support/stores.ts';
import { MARKER, textOf } from '../support/transcripts.ts';
import { claude, codex, expectWhole, homeWith, withSubAgents } from './agent-home.ts';
import { fakeServer, jsonOf, outputOf } from './support.ts';

const server = useServer();
const agents = (options, ...args) => jsonOf(['import', '--agents', '--url', server.url, ...args], options);
const erase = ({ sessionId }) => outputOf(['erase', '--session', sessionId, '--yes', '--url', server.url]);

/** Passes requests on to the server, but for those that `refuses`. */
async function recordingProxy(refuses = (_path) => false) {
  const seen = [];
  const args = await fakeServer(async (request, response) => {
    const body = await text(request);
    seen.push(`${request.url} ${JSON.stringify(request.headers)} ${body}`);
    if (refuses(request.url)) return response.writeHead(500).end();
    const { url, method, headers } = request;
    const reply = await (method === 'GET' ? server.get(url) : server.post(url, headers['content-type'], body));
    response.writeHead(reply.status).end(await reply.text());
  });
  return { args, seen };
}

test('skips what has not changed, and reads a whole session when one of its files has', async () => {
  const [session, other] = [withSubAgents(), codex()];
  const { paths, options } = homeWith(session, other);
  const whole = textOf(session.files[1]);
  writeFileSync(paths[1], whole.slice(0, -40));
  await agents(options);
  expect(await agents(options)).toMatchObject({ duplicates: 0, files: { read: 0, unchanged: paths.length } });

  appendFileSync(paths[1], whole.slice(-40));
  expect(await agents(options)).toMatchObject({ rejected: 0, files: { read: session.files.length, unchanged: 1 } });
  await expectWhole(server, session, other);
  expect(await agents(options, '--again')).toMatchObject({ accepted: 0, files: { read: paths.length, unchanged: 0 } });
});

test('an erased session stays erased until its file changes, also under new attributes', async () => {
  const [erased, kept] = [claude(), codex()];
  const { paths, options } = homeWith(erased, kept);
  const personOf = async () =>
    (await sessionOf(server, kept.sessionId)).attributes.find(({ name }) => name === 'person')?.value;
  await agents(options);
  await erase(erased);
  for (const person of ['ada', 'bo', 'ada']) {
    expect((await agents(options, '--attribute', `person=${person}`)).files.read).toBe(paths.length);
    expect(await personOf()).toBe(person);
  }
  expect((await agents(options)).files.read).toBe(0);
  expect((await agents(options, '--attribute', 'person=ada')).files.read).toBe(0);
  expect(await sessionOf(server, erased.sessionId)).toBeNull();

  utimesSync(paths[0], 2000, 2000);
  await agents(options);
  await expectWhole(server, erased);
});

test("two machines with one path do not undo each other's memory, and a renamed one keeps its own", async () => {
  const { paths, options } = homeWith(codex());
  const readOn = async (machine, changedAt) => {
    const rename = `import os from 'node:os'; import { syncBuiltinESMExports } from 'node:module'; os.hostname = () => '${machine}'; syncBuiltinESMExports();`;
    utimesSync(paths[0], changedAt, changedAt);
    return (await agents({ ...options, nodeArgs: ['--import', `data:text/javascript,${rename}`] })).files.read;
  };
  const runs = [
    ['a', 1],
    ['b', 2],
    ['a', 1],
    ['b', 2],
    ['renamed', 1],
  ];
  const read = [];
  for (const [machine, changedAt] of runs) read.push(await readOn(machine, changedAt));
  expect(read).toEqual([1, 1, 0, 0, 0]);
});

test('a file whose records were not committed is not remembered', async () => {
  const session = codex();
  const { options } = homeWith(session);
  const { args } = await recordingProxy((path) => path === '/v1/ledger');
  expect((await runCli(['import', '--agents', ...args], options)).code).toBe(1);
  await agents(options);
  await expectWhole(server, session);
});

test('no text, path or machine name is in any request, export or data folder', async () => {
  const sessions = [withSubAgents(), claude({ turns: 30 }), codex({ turns: 10 })];
  for (const { files } of sessions) files[0].lines.splice(3, 0, `{"damaged":"${MARKER}`);
  const { home, options } = homeWith(...sessions);
  const secrets = [MARKER, home, '.jsonl', 'subagents/', '.claude/', 'rollout-'];
  const leaksIn = (content, more = []) => [...secrets, ...more].filter((secret) => content.includes(secret));

  const proxy = await recordingProxy();
  await outputOf(['import', '--agents', ...proxy.args], options);
  await expectWhole(server, ...sessions);
  expect(leaksIn(proxy.seen.join('\n'), [`"${hostname()}"`])).toEqual([]);

  const { args, location } = emptyFolderStore();
  await outputOf(['import', home, ...args], { env: { ...options.env, TURNLEDGER_ERROR_TEXT: 'all' } });
  const exported = await outputOf(['export', ...args]);
  const stored = Buffer.concat(
    readdirSync(location.path, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => readFileSync(join(entry.parentPath, entry.name))),
  );
  for (const content of [exported, stored])
    expect([content.includes(sessions[0].sessionId), leaksIn(content)]).toEqual([true, []]);
});

test('the routes take digests and nothing else', async () => {
  const post = async (path, body, type = 'application/json') => {
    const response = await server.post(`/v1/imported-files${path}`, type, JSON.stringify(body));
    return [response.status, await response.json()];
  };
  const [path, first, second] = ['a', 'b', 'c'].map((digit) => digit.repeat(32));
  await post('', { files: [{ path, state: first }] });
  await post('', { files: [first, second].map((state) => ({ path, state })) });
  expect(await post('/find', { states: [first, second], sessionIds: ['none'] })).toEqual([
    200,
    { states: [second], sessionIds: [] },
  ]);
  const refusals = [
    await post('', { files: [{ path: '/home/ada/a.jsonl', state: first }] }),
    await post('/find', { states: Array(10_001).fill(first) }),
    await post('/find', { sessionIds: ['\0'] }),
    await post('/find', []),
    await post('', {}, 'text/plain'),
  ];
  expect(refusals.map(([status]) => status)).toEqual([400, 400, 400, 400, 415]);
  expect(refusals[0][1].errors[0].message).toContain('files.0.path');
});
