import { expect, onTestFinished, test } from 'vitest';
import { traceExport } from '../support/client.ts';
import { GPT_4O, inTrace, used } from '../support/records.ts';
import { useServer } from '../support/server.ts';
import { emptyStore } from '../support/stores.ts';
import { fileOf, jsonOf, outputOf } from './support.ts';

const server = useServer();

const plain = (trace, length) => Array.from({ length }, (_, at) => inTrace(trace)(at + 1, at, [0, 10]));
const call = (trace) => inTrace(trace)(99, 1, [0, 10], { ...GPT_4O, ...used(10, 1) });

async function ownStore() {
  const { args, drop } = await emptyStore();
  onTestFinished(drop);
  return args;
}

test.each([
  ['a store', ownStore],
  ['a server', async () => ['--url', server.url]],
])('an import into %s counts the spans that it added and that show nowhere', async (_, place) => {
  const args = await place();
  const importOf = (...spans) => ['import', fileOf([traceExport(spans)]), ...args];
  expect(await outputOf(importOf(...plain(1, 3), ...plain(2, 1), call(2)))).toBe(
    '5 accepted, 0 duplicates, 0 skipped, 0 rejected\n' +
      '3 spans show in no session: nothing in their traces is a model call, a tool or an agent in a known convention.\n',
  );
  expect(await jsonOf(importOf(...plain(1, 3), ...plain(3, 2)))).toMatchObject({ duplicates: 3, hiddenSpans: 2 });
  expect(await outputOf(importOf(call(1)))).toBe('1 accepted, 0 duplicates, 0 skipped, 0 rejected\n');
});
