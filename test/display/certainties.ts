import { traceExport } from '../support/client.ts';
import { GPT_4O, inSession, inTrace, inTurn, REFUSED, used } from '../support/records.ts';

/** How each session's cost reads: the figure, its extent and its reasons. */
export const READINGS = {
  exact: ['$0.0145', '', ''],
  refused: ['$0.00', '', ''],
  estimate: ['about $0.006', '$0.0035 to $0.006', 'cache use not reported'],
  interrupted: ['at least $0.0145', '1 of 2 requests open', 'no price'],
  unreadable: ['at least $0.0145', '1 part open, 1 request recorded', 'unreadable records'],
  unpriced: ['unknown', '', 'no price'],
  gap: ['unknown', '1 part open', 'calls not recorded'],
};

const DAY_MS = 86_400_000;

/** Each story is one session and one task of its name, on a day of its own. */
function story(name, day) {
  const [turn, attributes, start] = [inTurn(name), { task_id: name }, day * DAY_MS];
  return {
    attempt: (id, fields) => turn.attempt(id, start, { attributes, ...fields }),
    usage: () => ({ ...turn.usage(start), attributes }),
    span: (facts) => inTrace(day)(1, 0, [start, start + 50], { ...facts, ...inSession(name), ...attributes }),
  };
}

const [exact, refused, estimate, interrupted, unreadable, unpriced, gap] = Object.keys(READINGS).map(story);

export const RECORDS = [
  inTurn('none').status(0, 'completed'),
  exact.attempt('a', { costUsd: 0.0145 }),
  refused.attempt('a', REFUSED),
  traceExport([estimate.span({ ...GPT_4O, ...used(2000, 100) })]),
  interrupted.attempt('a', { costUsd: 0.0145 }),
  interrupted.attempt('b', { status: 'interrupted', inputTokens: 900_000, outputTokens: 30_000 }),
  unreadable.attempt('a', { costUsd: 0.0145 }),
  unreadable.attempt('b', { latencyMs: 'slow' }),
  unpriced.attempt('a', {}),
  gap.usage(),
];

export const noteOf = (name) => READINGS[name].slice(1).filter(Boolean).join(': ');
