import { sql } from 'kysely';
import { describe, expect, onTestFinished, test } from 'vitest';
import { lockEverything } from '../../src/store/locks.ts';
import { ProjectTrx } from '../../src/store/project-db.ts';
import { everyAnswer, reportOf, sessionOf } from '../support/answers.ts';
import { clientFor, jsonLines } from '../support/client.ts';
import { codeOf, hugeTurn, PATIENTLY, postQuery, range, wholeTurn } from '../support/load.ts';
import { GPT_4O, inSession, inTrace, used } from '../support/records.ts';
import { startTestServer, useServer } from '../support/server.ts';
import { emptyStore, POSTGRES_URL } from '../support/stores.ts';
import { createProject, dropProject } from '../support/tokens.ts';

const server = useServer();
const inProject = (name, of = server) => clientFor(of.url, undefined, name);
async function newProject(name, of = server) {
  await createProject(of, name);
  return inProject(name, of);
}

test('a project is created once, listed, and dropped with all that it holds', async () => {
  expect(await createProject(server, 'first-1')).toEqual({ ledgerProjectCreate: { created: true } });
  await inProject('first-1').append(wholeTurn('session', 'turn'));
  expect(await createProject(server, 'first-1')).toEqual({ ledgerProjectCreate: { created: false } });
  expect((await sessionOf(inProject('first-1'), 'session')).totals.turns).toBe(1);
  expect(await server.query('{ ledgerProjects }')).toEqual({ ledgerProjects: ['default', 'first-1'] });

  expect(await dropProject(server, 'first-1')).toEqual({ ledgerProjectDrop: { dropped: true } });
  expect(await dropProject(server, 'first-1')).toEqual({ ledgerProjectDrop: { dropped: false } });
  expect(await server.query('{ ledgerProjects }')).toEqual({ ledgerProjects: ['default'] });
  expect(await sessionOf(await newProject('first-1'), 'session')).toBeNull();
});

test.each(['', 'Upper', 'a b', 'a"; drop schema turnledger; --', '-a', 'x'.repeat(41)])(
  '%j is no name',
  async (name) => {
    const reply = await server.reply('mutation ($name: String!) { ledgerProjectCreate(name: $name) { created } }', {
      name,
    });
    expect(reply.errors[0]).toMatchObject({
      message: expect.stringContaining('lower-case'),
      extensions: { code: 'BAD_USER_INPUT' },
    });
  },
);

test('the default project cannot be dropped', async () => {
  expect(codeOf(await server.reply('mutation { ledgerProjectDrop(name: "default") { dropped } }'))).toBe(
    'BAD_USER_INPUT',
  );
});

test('every route answers 404 for an unknown project, and says how to create it', async () => {
  const client = inProject('nowhere');
  const posts = ['/graphql', '/v1/ledger', '/v1/traces', '/v1/logs', '/v1/catch-up', '/v1/imported-files/find'];
  const responses = [
    ...(await Promise.all(posts.map((path) => client.post(path, 'application/json', '{}')))),
    ...(await Promise.all(['/v1/export', '/v1/policy'].map((path) => client.get(path)))),
  ];
  for (const response of responses)
    expect([response.status, await response.text()]).toEqual([
      404,
      expect.stringContaining('turnledger project create nowhere'),
    ]);
  expect((await inProject('<b>').get('/v1/policy')).status).toBe(404);
  expect((await server.query('{ ledgerProjects }')).ledgerProjects).not.toContain('nowhere');
});

test('nothing that is done in one project shows in another, though their ids are the same', async () => {
  const [left, right] = [await newProject('left'), await newProject('right')];
  const records = wholeTurn('session', 'turn');
  await left.append(records);
  const [ofDefault, ofLeft] = [await everyAnswer(server), await everyAnswer(left)];
  const exported = await (await left.get('/v1/export')).text();

  expect(await right.append(records)).toMatchObject({ accepted: records.length, duplicates: 0 });
  await right.traces([inTrace(1)(1, 0, [0, 10], { ...GPT_4O, ...inSession('session'), ...used(1000, 100) })]);
  expect((await sessionOf(right, 'session')).totals.turns).toBe(2);
  await right.query(
    'mutation { summariesRebuild { sessions } ledgerErase(input: { sessionId: "session" }) { sessions } }',
  );

  expect(await sessionOf(right, 'session')).toBeNull();
  expect([await everyAnswer(server), await everyAnswer(left)]).toEqual([ofDefault, ofLeft]);
  expect(await (await left.get('/v1/export')).text()).toBe(exported);
  expect((await inProject('default').query('{ ledgerAccess { project } }')).ledgerAccess.project).toBe('default');
});

test('after a restart, a project gets its jobs without being asked for', async () => {
  const store = await emptyStore();
  onTestFinished(store.drop);
  const first = await startTestServer({}, store);
  const client = await newProject('behind', first);
  await first.stopJobs();
  await client.append(hugeTurn('session', 0, 400));
  await client.append(hugeTurn('session', 400, 1));
  expect((await reportOf(client, 'ATTEMPTS')).total.requests).toBe(400);
  await first.stop();

  const second = await startTestServer({}, store);
  await expect.poll(() => second.sql('select from turnledger_project_behind.pending'), PATIENTLY).toEqual([]);
  expect((await reportOf(inProject('behind', second), 'ATTEMPTS')).total.requests).toBe(401);
  await second.stop();
});

test('a project that a newer version has migrated is refused, and the others are served', async () => {
  const store = await emptyStore();
  onTestFinished(store.drop);
  const first = await startTestServer({}, store);
  await createProject(first, 'ahead');
  await first.sql(`insert into turnledger_project_ahead.migrations values ('9999-future', '2099-01-01')`);
  await first.stop();

  const second = await startTestServer({}, store);
  expect((await postQuery(inProject('ahead', second), '{ sessions { totalCount } }')).status).toBe(500);
  expect(second.logLines.join()).toContain('newer turnledger');
  expect(await second.append(wholeTurn('session', 'turn'))).toMatchObject({ accepted: 5 });
  await second.stop();
});

describe.skipIf(!POSTGRES_URL)('on PostgreSQL', () => {
  test('another server finds a new project at once, and answers 404 once it is dropped', async () => {
    const other = await startTestServer({}, server.store);
    onTestFinished(other.stop);
    const uses = [
      (client) => postQuery(client, '{ sessions { totalCount } }'),
      (client) => client.post('/v1/ledger', 'application/x-ndjson', jsonLines(wholeTurn('session', 'turn'))),
      (client) => client.get('/v1/export'),
    ];
    for (const use of uses) {
      await createProject(server, 'brief');
      const before = await use(inProject('brief', other));
      await before.text();
      await dropProject(server, 'brief');
      expect([before.status, (await use(inProject('brief', other))).status]).toEqual([200, 404]);
    }
    expect(other.logLines.filter((line) => JSON.parse(line).level > 30)).toEqual([]);
  });

  test('a project is dropped in the midst of appends and reads, which get 200, 404 or 503', async () => {
    const client = await newProject('busy');
    const statuses = new Set();
    let sent = 0;
    const loops = range(6).map(async (index) => {
      for (let status = 200; status !== 404; statuses.add(status)) {
        const response = await (index % 2
          ? postQuery(client, '{ sessions { nodes { turns { nodes { steps { totalCount } } } } } }')
          : client.post('/v1/ledger', 'application/x-ndjson', jsonLines(wholeTurn(`session${sent++}`, 'turn'))));
        await response.text();
        status = response.status;
      }
    });
    await expect.poll(() => sent, PATIENTLY).toBeGreaterThan(10);
    await dropProject(server, 'busy');
    await Promise.all(loops);
    statuses.delete(503);
    expect([...statuses].sort()).toEqual([200, 404]);
  });

  test('while all the places of one project wait for its locks, another appends, reads and erases', async () => {
    const [stuck, free] = [await newProject('stuck'), await newProject('free')];
    const blocker = await server.project.store.writer.startTransaction().execute();
    await lockEverything(new ProjectTrx(blocker, 'turnledger_project_stuck'));
    await sql`lock table turnledger_project_stuck.sessions`.execute(blocker);
    let refused = 0;
    const waiting = [
      ...range(66).map(async (index) => {
        const records = range(30).flatMap((turn) => wholeTurn(`session${index}`, `turn${turn}`));
        const { status } = await stuck.post('/v1/ledger', 'application/x-ndjson', jsonLines(records));
        if (status === 503) refused++;
      }),
      ...range(20).map(() => postQuery(stuck, '{ sessions { totalCount } }')),
    ];
    try {
      await expect.poll(() => refused, PATIENTLY).toBe(2);
      await free.append(wholeTurn('session', 'turn'));
      expect((await sessionOf(free, 'session')).totals.turns).toBe(1);
      await free.query('mutation { ledgerErase(input: { sessionId: "session" }) { sessions } }');
      await createProject(server, 'meanwhile');
      expect(refused).toBe(2);
    } finally {
      await blocker.rollback().execute();
      await Promise.all(waiting);
    }
  });
});
