import { expect, test } from 'vitest';
import { nest } from '../../src/display/nesting.ts';
import { iso } from '../support/records.ts';

const step = (stepId, ms, agentRunId = null, kind = 'TOOL') => ({ kind, stepId, agentRunId, startedAt: iso(ms) });
const run = (agentRunId, ms, parentAgentRunId = null, startedByStepId = null) => ({
  agentRunId,
  parentAgentRunId,
  startedByStepId,
  startedAt: iso(ms),
});
const outline = (steps, runs) =>
  nest(steps, runs).map((item) => '>'.repeat(item.depth) + (item.run?.agentRunId ?? item.step.stepId));

test('runs and steps of one level go by start', () => {
  expect(outline([step('a', 0), step('b', 6, 'R'), step('c', 9)], [run('R', 5)])).toEqual(['a', 'R', '>b', 'c']);
});

test('what is beneath a run that has not ended is outermost', () => {
  expect(outline([step('a', 0, 'open'), step('b', 2, 'R')], [run('R', 1, 'open', 'absent')])).toEqual(['a', 'R', '>b']);
});

test('only a tool starts a run, though another step has its id', () => {
  const steps = [step('x', 0), step('x', 1, null, 'ERROR')];
  expect(outline(steps, [run('R', 2, null, 'x')])).toEqual(['x', '>R', 'x']);
});

test('a cycle loses and repeats nothing', () => {
  expect(outline([step('a', 2, 'S')], [run('R', 0, 'S'), run('S', 1, 'R')])).toEqual(['R', '>S', '>>a']);
});

test('nesting may be deeper than the call stack', () => {
  const runs = Array.from({ length: 50_000 }, (_, at) => run(`r${at}`, at, `r${at - 1}`));
  expect(nest([], runs).at(-1).depth).toBe(49_999);
});
