import { type Attribute, readAttributeList } from '../model/attributes.ts';
import { StreamDecoder } from '../sources/decode.ts';
import { appendBatch } from '../write/append-batch.ts';
import type { AppendResult } from '../write/intake.ts';
import type { Context } from './context.ts';
import { badArgument } from './errors.ts';

export async function ledgerAppend(
  context: Context,
  records: readonly unknown[],
  pairs: readonly Attribute[],
): Promise<AppendResult> {
  const attributes = readAttributeList(pairs);
  if (typeof attributes === 'string') throw badArgument('input.attributes', attributes);
  const { project } = context;
  const decoder = new StreamDecoder(project.policy);
  // As text again, so that the limits on size and nesting are the ones that a file meets.
  const sources = records.map((record, index) => ({ line: index + 1, record }));
  return appendBatch(project, attributes, (intake) =>
    intake.add(sources, ({ record }) => decoder.decodeText(JSON.stringify(record))),
  );
}
