import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { encodeEntry } from '../../src/model/codec.ts';
import { useServer } from '../support/server.ts';
import { eraseAll, importFiles, send, storeTotals, traceOf } from '../support/transcript-answers.ts';
import {
  claudeFork,
  claudeSession,
  codexSession,
  MARKER,
  recordsOf,
  sourceOf,
  truthOf,
} from '../support/transcripts.ts';

const server = useServer({ errorText: 'all' });
const RUNS = { seed: 20_260_504, numRuns: Number(process.env.PROPERTY_RUNS ?? 15) };

const share = fc.integer({ min: 0, max: 100 }).map((percent) => percent / 100);
const cut = (file, part) => ({ ...file, lines: file.lines.slice(0, Math.ceil(file.lines.length * part)) });

/** Sessions of both tools, with forks that start at any line. */
const families = fc.tuple(fc.nat(), share, share).map(([seed, forkAt, forkAgainAt]) => {
  const claude = claudeSession({ seed, turns: 4 });
  const fork = claudeFork(claude, cut(claude.files[0], forkAt).lines.length);
  const forkOfFork = claudeFork(fork, cut(fork.files[0], forkAgainAt).lines.length);
  const codex = codexSession({ seed });
  return [claude, fork, forkOfFork, codex, codexSession({ seed, turns: 1, parent: codex, forkOf: codex })];
});
const filesOf = (sessions) => sessions.flatMap(({ files }) => files);

async function totalsOfOneImport(sessions) {
  await eraseAll(server);
  await importFiles(server, filesOf(sessions));
  const totals = await storeTotals(server);
  expect(totals.counts).toEqual(truthOf(sessions));
  return totals;
}

test('the totals are the true ones, whatever parts of the files were imported before or after, in any order', async () => {
  const deliveries = families.chain((sessions) => {
    const files = filesOf(sessions);
    const someParts = fc
      .shuffledSubarray(files, { minLength: 1 })
      .chain((some) => fc.tuple(...some.map((file) => share.map((part) => cut(file, part)))));
    const wholeFiles = fc.constantFrom(
      files.map((file) => [file]),
      sessions.map((session) => session.files),
    );
    const imports = fc
      .tuple(fc.array(someParts, { maxLength: 4 }), wholeFiles)
      .map(([parts, whole]) => [...parts, ...whole]);
    return fc.tuple(
      fc.constant(sessions),
      imports.chain((all) => fc.shuffledSubarray(all, { minLength: all.length })),
    );
  });
  await fc.assert(
    fc.property(fc.noShrink(deliveries), async ([sessions, imports]) => {
      const expected = await totalsOfOneImport(sessions);
      await eraseAll(server);
      for (const files of imports) await importFiles(server, files);
      expect(await storeTotals(server)).toEqual(expected);

      await importFiles(server, filesOf(sessions));
      expect(await importFiles(server, filesOf(sessions))).toMatchObject({ accepted: 0 });
      expect(await storeTotals(server)).toEqual(expected);

      const exported = await (await server.get('/v1/export')).text();
      expect(exported).not.toContain(MARKER);
      await eraseAll(server);
      await send(server, [exported]);
      expect(await storeTotals(server)).toEqual(expected);
    }),
    RUNS,
  );
}, 600_000);

test('following a session as it is written ends with the turns, steps and agents of importing it', async () => {
  const outline = ({ turns }) =>
    turns.map(({ steps, ...turn }) => ({
      ...turn,
      steps: steps.map(({ durationMs, ...step }) => JSON.stringify(step)).sort(),
    }));
  const sessions = fc
    .tuple(fc.nat(), fc.constantFrom(claudeSession, claudeSession, codexSession))
    .map(([seed, make]) => make({ seed }));
  await fc.assert(
    fc.property(fc.noShrink(sessions), fc.integer({ min: 2, max: 12 }), async (session, linesPerDrain) => {
      const expected = await totalsOfOneImport([session]);
      const imported = outline(await traceOf(server, session.sessionId));
      await eraseAll(server);

      const reader = sourceOf(session.files[0]).open();
      const written = session.files
        .flatMap(({ path, lines }) => lines.map((value, index) => ({ value, file: path, line: index + 1 })))
        .sort((left, right) => left.value.timestamp.localeCompare(right.value.timestamp));
      for (const [index, { value, ...place }] of written.entries()) {
        reader.take(value, place);
        if (index % linesPerDrain > 0 && index < written.length - 1) continue;
        await send(
          server,
          Array.from(reader.drain(), ({ decoded }) => encodeEntry(decoded)),
        );
      }
      expect([...reader.drain()]).toEqual([]);
      expect(await storeTotals(server)).toEqual(expected);
      expect(outline(await traceOf(server, session.sessionId))).toEqual(imported);
    }),
    RUNS,
  );
}, 600_000);

test('a value of any type under any key gives records that are accepted, and none of its text', async () => {
  const strange = fc.constantFrom(
    null,
    true,
    -1,
    0.5,
    1e300,
    '',
    '\0',
    '\ud800',
    `${MARKER} is what a person wrote.`.repeat(20),
    [],
    [null],
    {},
    [{}],
  );
  const pathsOf = (value, above = []) =>
    Object.keys(value ?? {}).flatMap((key) => [
      [...above, key],
      ...(typeof value[key] === 'object' ? pathsOf(value[key], [...above, key]) : []),
    ]);
  // These are kept whatever they say.
  const KEPT = ['cwd', 'gitBranch', 'branch', 'version', 'cli_version'];
  await fc.assert(
    fc.property(
      families,
      fc.array(fc.tuple(fc.nat(), fc.nat(), strange), { minLength: 150, maxLength: 150 }),
      async (sessions, faults) => {
        const files = JSON.parse(JSON.stringify(filesOf(sessions)));
        const lines = files.flatMap((file) => file.lines);
        for (const [lineAt, keyAt, value] of faults) {
          const line = lines[lineAt % lines.length];
          const paths = pathsOf(line).filter((path) => !KEPT.includes(path.at(-1)));
          const path = paths[keyAt % paths.length];
          path.slice(0, -1).reduce((inner, key) => inner[key], line)[path.at(-1)] = structuredClone(value);
        }
        const records = recordsOf(files);
        expect(records.join()).not.toContain(MARKER);
        await eraseAll(server);
        await send(server, records);
      },
    ),
    { ...RUNS, endOnFailure: true },
  );
}, 600_000);
