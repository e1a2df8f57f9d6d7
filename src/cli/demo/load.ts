import { appendBatch } from '../../ingest/append-batch.js';
import { decodeText } from '../../ingest/decode-input.js';
import type { Ledger } from '../../ingest/ledger.js';
import { NO_ATTRIBUTES } from '../../ledger/attributes.js';
import { demoLedgers } from './ledgers.js';
import { demoTrace } from './trace.js';

/** Sends the samples the way that a file comes in, dated so that they are recent. */
export async function loadDemo(ledger: Ledger): Promise<void> {
  const now = Date.now();
  const lines = [...demoLedgers(now), demoTrace(now)].map((record, index) => ({
    line: index + 1,
    text: JSON.stringify(record),
  }));
  const { rejections } = await appendBatch(ledger, NO_ATTRIBUTES, (intake) =>
    intake.add(lines, ({ text }) => decodeText(text, ledger.policy)),
  );
  if (rejections[0])
    throw new Error(`The demo's own record ${rejections[0].line} was rejected: ${rejections[0].message}`);
}
