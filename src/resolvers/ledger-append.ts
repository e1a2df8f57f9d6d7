import { appendBatch } from '../ingest/append-batch.js';
import { decodeText } from '../ingest/decode-input.js';
import type { AppendResult } from '../ingest/intake.js';
import { type Attribute, readAttributeList } from '../ledger/attributes.js';
import type { Context } from './context.js';
import { badArgument } from './errors.js';

export async function ledgerAppend(
  context: Context,
  records: readonly unknown[],
  pairs: readonly Attribute[],
): Promise<AppendResult> {
  const attributes = readAttributeList(pairs);
  if (typeof attributes === 'string') throw badArgument('input.attributes', attributes);
  const { ledger } = context;
  // As text again, so that the limits on size and nesting are the ones that a file meets.
  const sources = records.map((record, index) => ({ line: index + 1, record }));
  return appendBatch(ledger, attributes, (intake) =>
    intake.add(sources, ({ record }) => decodeText(JSON.stringify(record), ledger.policy)),
  );
}
