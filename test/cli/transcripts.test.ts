import { execFileSync } from 'node:child_process';
import { chmodSync, mkdirSync, rmSync, symlinkSync, truncateSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync, zstdCompressSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { sessionOf, taskOf } from '../support/answers.ts';
import { runCli } from '../support/processes.ts';
import { receipt } from '../support/records.ts';
import { useServer } from '../support/server.ts';
import { claudeFork, MARKER, textOf } from '../support/transcripts.ts';
import { claude, codex, expectWhole, homeWith, withSubAgents } from './agent-home.ts';
import { fileOf, jsonOf, linesOf, outputOf, receiptsDatabase } from './support.ts';

const server = useServer();
const importing = (...args) => ['import', '--url', server.url, ...args];
const unreadableIn = async ({ sessionId }) => (await sessionOf(server, sessionId)).coverage.unreadableRecords;

describe('--agents', () => {
  test("finds both tools' folders in a home, and reads nothing else in them", async () => {
    const [first, second, packed] = [withSubAgents(), codex(), codex()];
    const { home, paths, options } = homeWith(first, second);
    mkdirSync(join(home, '.codex/archived_sessions'));
    writeFileSync(join(home, '.codex/archived_sessions/rollout.jsonl.zst'), zstdCompressSync(textOf(packed.files[0])));
    const printed = claude({ plain: true });
    writeFileSync(join(dirname(paths[0]), 'output.txt'), textOf(printed.files[0]));
    writeFileSync(join(dirname(paths[0]), 'ledger.jsonl'), linesOf([receipt('stray', '1', { task_id: 'stray' })]));

    const env = { ...options.env, CLAUDE_CONFIG_DIR: '', CODEX_HOME: '', XDG_CONFIG_HOME: '' };
    expect((await outputOf(importing('--agents'), { env })).split('\n').slice(0, 3)).toEqual([
      `Claude Code: ${first.files.length + 1} files in ${home}/.claude/projects`,
      `Codex: 1 file in ${home}/.codex/sessions, 1 file in ${home}/.codex/archived_sessions`,
      `${first.files.length + 2} files read, 1 other file passed over`,
    ]);
    await expectWhole(server, first, second, packed);
    expect([await sessionOf(server, printed.sessionId), await taskOf(server, 'stray')]).toEqual([null, null]);
  });

  test('says where it looked when it finds none', async () => {
    const { home, options } = homeWith();
    expect(await runCli(importing('--agents'), options)).toEqual({
      code: 1,
      stdout: `Claude Code: nothing in ${home}/.claude/projects\nCodex: nothing in ${home}/.codex/sessions or ${home}/.codex/archived_sessions\n`,
      stderr: expect.stringContaining('CLAUDE_CONFIG_DIR'),
    });
    expect(await runCli(importing(), options)).toMatchObject({ code: 2, stderr: expect.stringContaining('--agents') });
  });
});

describe('a folder', () => {
  test('gives every format at any depth, and one count of all else', async () => {
    const sessions = [claude({ plain: true }), codex()];
    const { home, paths, options } = homeWith(...sessions);
    const at = (name) => join(home, name);
    const dollar = (id) => receipt(id, '1', { task_id: 'in-folder' });
    writeFileSync(at('ledger.gz'), gzipSync(linesOf([dollar('packed')])));
    const database = receiptsDatabase(at('receipts.db'));
    database.add(dollar('row'));
    const other = receiptsDatabase(at('other.db'));
    other.db.exec('alter table receipts rename to bills');
    for (const { db } of [database, other]) db.exec('pragma journal_mode = delete');
    writeFileSync(at('history.jsonl'), linesOf([{ display: MARKER, timestamp: 1, sessionId: 'prompts' }]));
    writeFileSync(at('package.json'), '{\n  "name": "app"\n}\n');
    writeFileSync(at('empty'), '');
    writeFileSync(at('disk.img'), '');
    truncateSync(at('disk.img'), 50 * 2 ** 30);
    execFileSync('mkfifo', [at('pipe.jsonl')]);
    symlinkSync(at('nowhere'), at('broken'));
    symlinkSync(at('itself'), at('itself'));
    symlinkSync(home, at('.codex/loop'));
    symlinkSync(paths[0], at('twice.jsonl'));

    const result = await jsonOf(importing(home), options);
    expect(result).toMatchObject({ duplicates: 0, rejected: 0, files: { read: paths.length + 2, passedOver: 8 } });
    await expectWhole(server, ...sessions);
    expect((await taskOf(server, 'in-folder')).knownTotalCostUsd).toBe('2');
    expect(await sessionOf(server, 'prompts')).toBeNull();
  });

  test.each([0, 1])('is read oldest first, so the older file holds what both repeat (%i)', async (older) => {
    const source = claude({ plain: true });
    const sessions = [source, claudeFork(source, source.files[0].lines.length, { plain: true })];
    const { home, paths, options } = homeWith(...sessions);
    utimesSync(paths[older], 1000, 1000);
    await outputOf(importing(home), options);
    const { attempts } = (await sessionOf(server, sessions[1].sessionId)).totals;
    expect(attempts).toBe(sessions[1].truth.attempts + (older === 1 ? source.truth.attempts : 0));
  });

  test('with nothing of ours is a miss', async () => {
    const { code, stderr } = await runCli(importing(dirname(fileOf('a,b\n'))));
    expect([code, stderr]).toEqual([1, expect.stringContaining('Nothing to read in')]);
  });

  test('names a damaged file each time, and loses no other', async () => {
    const [good, cut] = [codex(), codex({ textBytes: 5000 })];
    const { home, options } = homeWith(good);
    writeFileSync(join(home, 'cut.zst'), zstdCompressSync(textOf(cut.files[0])).subarray(0, -20));
    for (const _ of [1, 2]) {
      const { code, stderr } = await runCli(importing(home), options);
      expect([code, stderr]).toEqual([1, expect.stringMatching(/^[^\n]*cut.zst: .*cut short[^\n]*\n$/)]);
    }
    await expectWhole(server, good);
  });

  test.skipIf(process.getuid?.() === 0)('names what it may not read, and reads the rest', async () => {
    const [open, closed] = [codex(), claude()];
    const { home, options } = homeWith(open, closed);
    chmodSync(join(home, '.claude'), 0);
    const { code, stderr } = await runCli(importing(home), options);
    chmodSync(join(home, '.claude'), 0o700);
    expect([code, stderr]).toEqual([1, `turnledger: ${home}/.claude: permission denied.\n`]);
    await expectWhole(server, open);
  });
});

describe('one transcript', () => {
  test("named as a file is read with its sub-agents' folder, and without its neighbours", async () => {
    const [named, neighbour] = [withSubAgents(), claude()];
    const { paths, options } = homeWith(named, neighbour);
    expect((await jsonOf(importing(paths[0]), options)).files.read).toBe(named.files.length);
    await expectWhole(server, named);
    expect(await sessionOf(server, neighbour.sessionId)).toBeNull();
  });

  const linesAs = (form) => (text) =>
    form(
      text
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line)),
    );
  test.each(
    Object.entries({
      'a mark, CRLF, blank lines and no last newline': (text) => `\ufeff${text.trim().replaceAll('\n', '\r\n\r\n')}`,
      gzip: gzipSync,
      zstd: zstdCompressSync,
      'an array': linesAs((lines) => JSON.stringify(lines)),
      'indented objects': linesAs((lines) => lines.map((line) => JSON.stringify(line, null, 2)).join('\n')),
      'a half-written last line': (text) => `${text}{"type":"assistant","message":{"id":"é}`,
    }),
  )('is read with %s, from a file and from a pipe', async (_, save) => {
    const [filed, piped] = [claude({ plain: true }), codex()];
    await outputOf(importing(fileOf(save(textOf(filed.files[0])))));
    await outputOf(importing('-'), { input: save(textOf(piped.files[0])) });
    await expectWhole(server, filed, piped);
    expect([await unreadableIn(filed), await unreadableIn(piped)]).toEqual([0, 0]);
  });

  test.each(['{"type":"user","message":{"content":[', '[{"cut":"', '[', '{\n"cut', '\0\0\0\0', '42'])(
    'loses no other line to the damaged line %j, first or later',
    async (damaged) => {
      const session = claude({ plain: true });
      const { lines } = session.files[0];
      lines.splice(4, 0, damaged);
      lines.unshift(damaged);
      const output = await outputOf(importing(homeWith(session).paths[0]));
      expect(output).toMatch(/0 rejected\n.*\.jsonl: line 1 is damaged, as (is 1|are 3) more\n/);
      await expectWhole(server, session);
      expect(await unreadableIn(session)).toBe(2 * damaged.split('\n').length);
    },
  );

  test('may start with a line of 30 MB', async () => {
    const session = claude({ plain: true });
    const { lines } = session.files[0];
    lines.splice(
      0,
      lines.findIndex((line) => line.type === 'user'),
    );
    lines[0].message.content = [{ type: 'image', source: { type: 'base64', data: 'A'.repeat(30e6) } }];
    const { home, options } = homeWith(session);
    await outputOf(importing('--agents'), options);
    rmSync(home, { recursive: true });
    await expectWhole(server, session);
    expect(await unreadableIn(session)).toBe(0);
  });

  test('posted to the server stores nothing, and is told what to do', async () => {
    for (const session of [claude(), codex()]) {
      const reply = await server.append(textOf(session.files[0]));
      expect(reply).toMatchObject({ accepted: 0, rejected: session.files[0].lines.length });
      expect(reply.rejections[0].message).toMatch(/transcript.*turnledger import/);
      expect(JSON.stringify(reply)).not.toContain(MARKER);
      expect(await sessionOf(server, session.sessionId)).toBeNull();
    }
  });
});
