import { type ObjectLine, ObjectLines, parseObject } from '../json/object-lines.ts';
import { type JsonText, splitJson } from '../json/split.ts';
import type { TranscriptReader } from '../transcript.ts';
import type { TranscriptKind } from './identify.ts';

const parsed = (texts: JsonText[]): ObjectLine[] =>
  texts.map(({ line, text }) => ({ line, value: text === null ? null : parseObject(text) }));

async function* transcriptLines(
  bytes: AsyncIterable<Buffer>,
  { isReformatted }: TranscriptKind,
  lines: ObjectLines,
): AsyncGenerator<Iterable<ObjectLine>> {
  if (isReformatted) {
    for await (const texts of splitJson(bytes)) yield parsed(texts);
    return;
  }
  for await (const chunk of bytes) yield lines.push(chunk);
  yield lines.pause();
}

/** Gives the reader every line but a half-written last one. After each chunk it yields the numbers of damaged lines. */
export async function* feedReader(
  reader: TranscriptReader,
  { path, kind }: { path: string; kind: TranscriptKind },
  bytes: AsyncIterable<Buffer>,
  lines = new ObjectLines(),
): AsyncGenerator<number[]> {
  for await (const found of transcriptLines(bytes, kind, lines)) {
    const damaged: number[] = [];
    for (const { value, line } of found) {
      reader.take(value, { file: path, line });
      if (!value) damaged.push(line);
    }
    yield damaged;
  }
}
