// What the start of a user line's text says about it. None of the text is kept.
import { hash } from 'node:crypto';
import type { JsonObject } from '../../model/fields.ts';
import { objectOf, objectsOf } from '../transcript-values.ts';

/** A `command` is a prompt if the model answers it, and otherwise ran locally. */
export type UserLineKind = 'prompt' | 'command' | 'output' | 'interrupt' | 'other';

const OUTPUT_TAGS = ['<local-command-std', '<bash-input>', '<bash-std'];

export const blocksOf = (line: JsonObject): JsonObject[] => objectsOf(objectOf(line.message).content);

function textsOf(line: JsonObject): string[] {
  const { content } = objectOf(line.message);
  const texts = typeof content === 'string' ? [content] : objectsOf(content).map((block) => block.text);
  return texts.filter((text) => typeof text === 'string');
}

export function kindOfUserLine(line: JsonObject): UserLineKind {
  const texts = textsOf(line);
  if (texts.some((text) => text.startsWith('[Request interrupted by user'))) return 'interrupt';
  if (line.isMeta || line.isCompactSummary || blocksOf(line).some((block) => block.type === 'tool_result'))
    return 'other';
  const [first = ''] = texts;
  if (first.startsWith('<local-command-caveat>')) return 'other';
  if (OUTPUT_TAGS.some((tag) => first.startsWith(tag))) return 'output';
  return first.startsWith('<command-name>') ? 'command' : 'prompt';
}

/** Matches a sub-agent's first line to the call that gave it that prompt. It goes into no record. */
export const digestOfPrompt = (text: unknown): string | undefined =>
  typeof text === 'string' ? hash('sha256', text, 'base64') : undefined;

export const promptOf = (line: JsonObject): string | undefined => textsOf(line)[0];
