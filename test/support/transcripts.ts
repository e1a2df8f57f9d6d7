// Made-up Claude Code and Codex sessions that know their true totals. All their text holds `PAYLOAD-MARKER`.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { encodeEntry } from '../../src/model/codec.ts';
import { groupBy } from '../../src/model/collections.ts';
import { TRANSCRIPT_SOURCES } from '../../src/sources/transcripts.ts';
import { emptyTruth, type GeneratedSession, type TranscriptFile, type Truth } from './transcripts/script.ts';

export { claudeFork, claudeSession } from './transcripts/claude-code.ts';
export { codexSession } from './transcripts/codex.ts';
export type { GeneratedSession, SessionOptions, TranscriptFile, Truth } from './transcripts/script.ts';
export { MARKER } from './transcripts/script.ts';

/** A line is an object, or text that stands as it is. */
export const textOf = ({ lines }: Pick<TranscriptFile, 'lines'>): string =>
  lines.map((line) => `${typeof line === 'string' ? line : JSON.stringify(line)}\n`).join('');

/** Lays the sessions out as under a home folder: in `.claude` and `.codex`. Returns the files' paths. */
export function writeTranscripts(home: string, sessions: readonly Pick<GeneratedSession, 'files'>[]): string[] {
  return sessions.flatMap(({ files }) =>
    files.map((file) => {
      const path = join(home, file.path);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, textOf(file));
      return path;
    }),
  );
}

export function truthOf(sessions: readonly Pick<GeneratedSession, 'truth'>[]): Truth {
  const sum = emptyTruth();
  for (const { truth } of sessions) for (const name of Object.keys(sum) as (keyof Truth)[]) sum[name] += truth[name];
  return sum;
}

export const sourceOf = ({ lines }: TranscriptFile) =>
  TRANSCRIPT_SOURCES.find((source) => lines.some((line) => typeof line !== 'string' && source.recognises(line)));

/** What `import --url` would send for these files, as lines for `/v1/ledger`. A line that is text is a damaged one. */
export function recordsOf(files: readonly TranscriptFile[]): string[] {
  const known = files.filter(sourceOf);
  return [...groupBy(known, (file) => sourceOf(file)?.groupOf(file.path)).values()].flatMap((group) => {
    const reader = (sourceOf(group[0]) as (typeof TRANSCRIPT_SOURCES)[number]).open();
    for (const { path, lines } of group.sort((left, right) => left.path.length - right.path.length))
      for (const [index, line] of lines.entries())
        reader.take(typeof line === 'string' ? null : line, { file: path, line: index + 1 });
    return Array.from(reader.drain(), ({ decoded }) => encodeEntry(decoded as never));
  });
}
