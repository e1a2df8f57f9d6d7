import type { Attributes } from '../ledger/attributes.js';
import { appendEntries } from './append.js';
import { type AppendResult, emptyResult, Intake, MAX_REJECTIONS, type Sink } from './intake.js';
import type { Ledger } from './ledger.js';

export function storeSink(ledger: Ledger): Sink {
  return async (entries) => {
    const result = emptyResult();
    (await appendEntries(ledger, entries)).forEach((outcome, index) => {
      if (outcome === 'accepted') result.accepted++;
      else if (outcome === 'duplicate') result.duplicates++;
      else if (result.rejected++ < MAX_REJECTIONS) {
        result.rejections.push({ line: index + 1, code: outcome.code, message: outcome.message });
      }
    });
    return result;
  };
}

/** Appends one batch, whose records `fill` adds. */
export async function appendBatch(
  ledger: Ledger,
  attributes: Attributes,
  fill: (intake: Intake) => Promise<void>,
): Promise<AppendResult> {
  const intake = new Intake(storeSink(ledger), ledger.policy, attributes);
  await fill(intake);
  const result = await intake.flush();
  ledger.onAppend?.(result);
  return result;
}
