import { expect, test } from 'vitest';
import { requestTelling, turnTelling } from '../../src/projection/agent-tellings.ts';
import { copiesAmong } from '../../src/projection/copies.ts';

const micros = (seconds) => BigInt(seconds * 1e6);
const told = ({ request, teller, receivedAt }) => ({ sessionId: 's', told: request, teller, receivedAt });

const request = (output, at, outputTokens, { usageBasis = 'REPORTED', cost = 1n, id = undefined, ...details } = {}) => {
  const counts = { inputTokens: outputTokens === null ? null : 100, outputTokens, usageBasis, cost };
  const attempt = { sessionId: 's', attemptId: `${output}${at}`, modelId: 'm', completedAt: micros(at), ...counts };
  return told(requestTelling({ ...attempt, details: { providerRequestId: id, ...details } } as never, output));
};
const failure = (output, at, id?) => request(output, at, null, { usageBasis: 'MISSING', cost: null, id });
const turn = (output, from, to) => told(turnTelling('s', output, micros(from), micros(to)));
const UNFINISHED = { usageBasis: 'PARTIAL' };

// biome-ignore format: one case a line
test.each([
  ['equal tellings', [request('transcript', 0, 9), request('logs', 0, 9), request('traces', 0, 9)], [1, 2]],
  ['an unfinished count', [request('transcript', 0, 1, UNFINISHED), request('traces', 60, 9)], [0]],
  ['an unfinished count of long before', [request('transcript', 0, 1, UNFINISHED), request('logs', 1000, 9)], []],
  ['the same with one id', [request('transcript', 0, 1, { ...UNFINISHED, id: 'a' }), request('logs', 1000, 9, { id: 'a' })], [0]],
  ['an unfinished count that is larger', [request('transcript', 0, 10, UNFINISHED), request('logs', 0, 9)], []],
  ['two final counts', [request('transcript', 0, 8), request('logs', 0, 9)], []],
  ['two ids', [request('transcript', 0, 9, { id: 'a' }), request('logs', 0, 9, { id: 'b' })], []],
  ['two ids, and a span that could be either', [request('transcript', 0, 9, { id: 'a' }), request('traces', 1, 9), request('logs', 3, 9, { id: 'b' })], [1]],
  ['one output twice', [request('logs', 0, 9), request('logs', 1, 9)], []],
  ['two alike, of which the nearer is told again', [request('logs', 0, 9), request('logs', 50, 9), request('transcript', 49, 9)], [1]],
  ['no price', [request('transcript', 0, 9, { cost: null }), request('logs', 0, 9)], [0]],
  ['a cache of either lifetime', [request('transcript', 0, 9, { usage: { eitherLifetime: true } }), request('logs', 0, 9)], [0]],
  ['one that another session counts', [request('transcript', 0, 1, { ...UNFINISHED, copy: true }), request('logs', 0, 9)], [0, 1]],
  ['failures', [failure('transcript', 0), failure('logs', 1), failure('logs', 5)], [1]],
  ['turns that overlap', [turn('transcript', 0, 9), turn('logs', 0.1, 12), turn('traces', 10, 11)], [1, 2]],
  ['turns that follow each other', [turn('transcript', 0, 9), turn('logs', 9, 12)], []],
  ['a turn that has only begun', [turn('transcript', 0, 0), turn('logs', 0.1, 5)], [1]],
  ['a long turn beside short ones', [turn('transcript', 0, 99), turn('transcript', 2, 4), turn('logs', 50, 60)], [2]],
])('%s', (_, given, copies) => {
  const tellings = given.map((telling, index) => ({ ...telling, bundleId: String(index) }));
  for (const order of [tellings, tellings.toReversed()])
    expect(Array.from(copiesAmong(order), ({ bundleId }) => Number(bundleId)).sort()).toEqual(copies);
});
