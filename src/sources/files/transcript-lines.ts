import { type ObjectLine, ObjectLines, parseObject } from '../json/object-lines.js';
import { type JsonText, splitJson } from '../json/split.js';
import type { TranscriptKind } from './identify.js';

const parsed = (texts: JsonText[]): ObjectLine[] =>
  texts.map(({ line, text }) => ({ line, value: text === null ? null : parseObject(text) }));

/** A transcript's lines, a chunk at a time. A half-written last line is not among them. */
export async function* transcriptLines(
  bytes: AsyncIterable<Buffer>,
  { isReformatted }: TranscriptKind,
  lines = new ObjectLines(),
): AsyncGenerator<Iterable<ObjectLine>> {
  if (isReformatted) {
    for await (const texts of splitJson(bytes)) yield parsed(texts);
    return;
  }
  for await (const chunk of bytes) yield lines.push(chunk);
  yield lines.pause();
}
