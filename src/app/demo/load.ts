import { NO_ATTRIBUTES } from '../../model/attributes.ts';
import { StreamDecoder } from '../../sources/decode.ts';
import { appendBatch } from '../../write/append-batch.ts';
import type { Project } from '../../write/project.ts';
import { demoHistory } from './history.ts';
import { demoLedgers } from './ledgers.ts';
import { demoTraces } from './trace.ts';

/** Sends the samples the way that a file comes in, dated so that they are recent. */
export async function loadDemo(project: Project): Promise<void> {
  const now = Date.now();
  const lines = [...demoHistory(now), ...demoLedgers(now), ...demoTraces(now)].map((record, index) => ({
    line: index + 1,
    text: JSON.stringify(record),
  }));
  // Its error text is our own, so it is kept whatever the policy is.
  const policy = { ...project.policy, errorText: 'runtime' } as const;
  const decoder = new StreamDecoder(policy);
  const { rejections } = await appendBatch({ ...project, policy }, NO_ATTRIBUTES, (intake) =>
    intake.add(lines, ({ text }) => decoder.decodeText(text)),
  );
  if (rejections[0])
    throw new Error(`The demo's own record ${rejections[0].line} was rejected: ${rejections[0].message}`);
}
