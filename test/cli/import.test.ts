import { readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { sessionOf, stepsOf, taskOf } from '../support/answers.ts';
import { jsonLines, traceExport } from '../support/client.ts';
import { runCli, startCli } from '../support/processes.ts';
import { GPT_4O, inSession, inTrace, inTurn, receipt, used } from '../support/records.ts';
import { useServer } from '../support/server.ts';
import { eventually, fakeServer, fileOf, jsonOf, linesOf, receiptsDatabase, runtimeDatabase } from './support.ts';

const server = useServer();
const importing = (...args) => ['import', '--url', server.url, ...args];
const receiptsOf = (task_id, length = 2) =>
  Array.from({ length }, (_, index) => receipt(`${task_id}-${index}`, '0.001', { task_id }));

describe('text files', () => {
  test.each(
    Object.entries({
      'a mark, CRLF, blank lines and no last newline': (all) => `\ufeff${jsonLines(all).replace('\n', '\r\n\r\n')}`,
      'a pretty array': (all) => JSON.stringify(all, null, 2),
      'joined gzip members': (all) => Buffer.concat(all.map((one) => gzipSync(linesOf([one])))),
    }),
  )('reads %s', async (name, save) => {
    expect(await jsonOf(importing(fileOf(save(receiptsOf(name)))))).toMatchObject({ accepted: 2, rejected: 0 });
    expect((await taskOf(server, name)).knownTotalCostUsd).toBe('0.002');
  });

  test('reads gzip from standard input, and sets attributes', async () => {
    const input = gzipSync(linesOf([receipt('piped', '1')]));
    await jsonOf(importing('-', '--attribute', 'task_id=a=b, é'), { input });
    expect((await taskOf(server, 'a=b, é')).knownTotalCostUsd).toBe('1');
  });

  test('reads a saved OTLP export, and counts it once', async () => {
    const span = inTrace(1)(1, 0, [0, 10], { ...GPT_4O, ...used(1000, 100), ...inSession('saved') });
    const file = fileOf(JSON.stringify(traceExport([span]), null, 2));
    expect(await jsonOf(importing(file, file))).toMatchObject({ accepted: 1, duplicates: 1 });
    expect((await sessionOf(server, 'saved')).totals.costUsd).toBe('0.0035');
  });

  test('imports the rest of a damaged ledger, and names each bad line', async () => {
    const [good] = receiptsOf('damaged');
    const file = fileOf(`ipt_id": "cut"}\n\n${jsonLines([good, { ...good, estimated_cost_usd: '9' }])}\n{"rece`);
    const { code, stdout } = await runCli(importing(file));
    expect(code).toBe(1);
    expect(stdout).toMatch(
      /^1 accepted, 0 duplicates, 0 skipped, 3 rejected\n.*line 1: .*\n.*line 4: .*CONFLICT.*\n.*line 5: /,
    );
  });

  test('gives each file of another kind one line, and goes on to the next', async () => {
    const foreign = [
      fileOf('a,b\n1,2\n'.repeat(20_000)),
      fileOf([{ level: 'info' }, { level: 'warn' }]),
      fileOf(Buffer.from('\ufeff{}', 'utf16le')),
      `${fileOf('')}-missing`,
    ];
    const { code, stdout, stderr } = await runCli(importing(...foreign, fileOf(''), fileOf(receiptsOf('after'))));
    expect(stderr.trim().split('\n')).toEqual(
      ['JSON Lines', 'JSON Lines', 'UTF-16', 'no such file'].map((words) => expect.stringContaining(words)),
    );
    expect([code, stdout]).toEqual([1, '2 accepted, 0 duplicates, 0 skipped, 0 rejected\n']);
  });

  test('fails on gzip that is cut short', async () => {
    const { code, stderr } = await runCli(importing(fileOf(gzipSync(linesOf(receiptsOf('cut', 50))).subarray(0, -20))));
    expect([code, stderr]).toEqual([1, expect.stringContaining('cut short')]);
  });

  test('after Ctrl-C, a second run completes the work and counts nothing twice', async () => {
    const whole = linesOf(receiptsOf('stopped', 2500));
    const first = startCli(importing('-', '--json'));
    first.child.stdin.on('error', () => {}).write(whole.slice(0, -50_000));
    await eventually(async () => expect(await taskOf(server, 'stopped')).not.toBeNull());
    const { code, stdout } = await first.kill('SIGINT');
    const { accepted, rejected } = JSON.parse(stdout);
    expect([code, rejected]).toEqual([1, 0]);
    expect(await jsonOf(importing(fileOf(whole)))).toMatchObject({ accepted: 2500 - accepted, duplicates: accepted });
    expect((await taskOf(server, 'stopped')).knownTotalCostUsd).toBe('2.5');
  });
});

describe('SQLite files', () => {
  test('reads receipts from the WAL as their JSON Lines form, and changes nothing', async () => {
    const { path, add } = receiptsDatabase(undefined, ', cache_read_input_tokens integer');
    const row = receipt('in-db', '1E-7', { task_id: 'db é' }, { cache_read_input_tokens: 7 });
    add(row, { ts: 1_773_144_000.123456, pricing_json: '{"input_usd_per_million":"3"}' });
    const bytes = () => [path, `${path}-wal`].map((each) => readFileSync(each, 'base64'));
    const before = bytes();
    expect(await jsonOf(importing(path))).toMatchObject({ accepted: 1 });
    expect(bytes()).toEqual(before);
    const same = { ...row, timestamp: '2026-03-10T12:00:00.123456Z', pricing: { input_usd_per_million: '3' } };
    expect(await server.append([same])).toMatchObject({ duplicates: 1 });
  });

  test('names the table and row of a bad record, and survives text that is not UTF-8', async () => {
    const { path, add, db } = receiptsDatabase();
    for (const each of receiptsOf('rows', 3)) add(each);
    db.exec(`update receipts set attributes_json = '{' where rowid = 2;
             update receipts set ts = cast(x'ff' as text) where rowid = 3`);
    const { stdout } = await runCli(importing(path));
    expect(stdout).toMatch(/^1 accepted.*2 rejected\n.*receipts row 2: attributes.*\n.*receipts row 3: timestamp/);
  });

  test("reads a runtime's tables in sequence order", async () => {
    const turn = inTurn('maka');
    const { path, addEvent, addRunEvent } = runtimeDatabase();
    addEvent(2, turn.status(90, 'failed'));
    addEvent(1, turn.status(90, 'completed'));
    addRunEvent(0, turn.event('started', 0, { type: 'run_started' }));
    addRunEvent(1, turn.event('called', 0, { type: 'model_call_attempt_recorded', data: turn.attempt('a', 0) }));
    const { stdout } = await runCli(importing(path));
    // The two events share an id, so the later in sequence is the one that conflicts.
    expect(stdout).toMatch(/^2 accepted, 0 duplicates, 1 skipped, 1 rejected\n.*runtime_events row 1: /);
    expect(await stepsOf(server, 'maka')).toMatchObject([{ kind: 'MODEL_CALL' }]);
  });

  test("refuses another program's database, a damaged one and a piped one", async () => {
    const other = receiptsDatabase();
    other.db.exec('alter table receipts rename column ts to paid_at');
    const { path, add, db } = receiptsDatabase();
    for (const each of receiptsOf('torn', 400)) add(each);
    db.exec('pragma wal_checkpoint(truncate)');
    const whole = readFileSync(path);
    const torn = fileOf(Buffer.from(whole).fill(0xff, whole.length - 4096));
    const { code, stderr } = await runCli(importing(other.path, torn, '-'), { input: whole });
    expect([code, stderr]).toEqual([
      1,
      expect.stringMatching(/another program.*\n.*(damaged|malformed).*\n.*not piped/),
    ]);
  });
});

describe('through a server', () => {
  test('sends no payload, keeps bodies within the limit, and outlasts a 503', async () => {
    const bodies = [];
    const url = await fakeServer(async (request, response) => {
      if (request.url === '/v1/policy') return response.end('{"errorText":"none","attributeKeys":[]}');
      if (request.url === '/v1/catch-up') return response.end('{"status":"ok"}');
      const body = await text(request);
      response.statusCode = bodies.push(body) === 1 ? 503 : 200;
      const rejections = [{ line: 1, code: 'CONFLICT', message: 'differs' }];
      response.end(
        JSON.stringify({ accepted: body.split('\n').length - 1, duplicates: 0, skipped: 0, rejected: 1, rejections }),
      );
    });
    const turn = inTurn('private');
    const wide = Object.fromEntries(Array.from({ length: 60 }, (_, name) => [name, 'x'.repeat(1000)]));
    const file = fileOf([
      turn.event('said', 0, { content: { kind: 'text', text: 'SECRET' } }),
      turn.error('broke', 1, 'SECRET'),
      ...Array.from({ length: 298 }, (_, index) => receipt(`wide-${index}`, '1', wide, { prompt: 'SECRET' })),
    ]);
    const { stdout } = await runCli(['import', file, ...url, '--json']);
    expect(JSON.parse(stdout)).toMatchObject({
      accepted: 297,
      rejections: [{ line: 1 }, { line: 142 }, { line: 283 }],
    });
    expect(bodies.map((body) => body.includes('SECRET'))).toEqual([false, false, false, false]);
  });
});
