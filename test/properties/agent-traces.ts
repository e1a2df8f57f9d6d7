// Traces shaped like real agents', since random spans seldom make split turns, nested runs, twins or copies.
import * as fc from 'fast-check';
import { AGENT, FAILS, GPT_4O, inSession, inTrace, toolNamed, used } from '../support/records.ts';
import { REMOTE } from '../support/scoped-spans.ts';

export const TRACES = [1, 2, 3];

const oneOf = fc.constantFrom;

const request = fc.record({
  // Requests that start together overlap.
  from: oneOf(10, 10, 400),
  reply: oneOf(1, 1, 2),
  scope: oneOf('sdk', 'gateway'),
  withTwin: fc.boolean(),
  afterRefusal: oneOf(false, false, true),
  inSubAgent: fc.boolean(),
});

const run = fc.record({
  from: oneOf(0, 1000, 70_000),
  owner: oneOf({}, inSession('s1'), inSession('s1'), inSession('s2')),
  task: oneOf({}, { task_id: 't1' }, { task_id: 't2' }),
  fields: oneOf({}, {}, FAILS, REMOTE),
  requests: fc.array(request, { minLength: 1, maxLength: 2 }),
});

const trace = fc.record({
  // Null: it never arrives.
  root: oneOf(null, {}, {}, inSession('s1')),
  runs: fc.array(run, { minLength: 1, maxLength: 2 }),
});

function spansOf({ root, runs }, number, withCopies) {
  const span = inTrace(number);
  const spans = root ? [span(1, 0, [0, 99_000], root)] : [];
  let lastId = 1;
  for (const { from: start, owner, task, fields, requests } of runs) {
    const add = (parent, from, to, attributes, rest = {}) => {
      spans.push(span(++lastId, parent, [start + from, start + to], attributes, rest));
      return lastId;
    };
    const lead = add(1, 0, 900, { ...AGENT, 'gen_ai.agent.name': 'lead', ...owner, ...task }, fields);
    for (const { from, reply, scope, withTwin, afterRefusal, inSubAgent } of requests) {
      const tool = inSubAgent && add(lead, from, from + 300, toolNamed('delegate'));
      const parent = tool ? add(tool, from, from + 300, { ...AGENT, 'gen_ai.agent.name': 'scout' }) : lead;
      const answer = { ...GPT_4O, ...used(400, 10 * reply) };
      const responseId = withCopies && { 'gen_ai.response.id': `reply-${reply}` };
      if (withTwin) add(parent, from, from + 300, answer, { name: 'chat', scope: 'framework' });
      if (afterRefusal) add(lead, from + 10, from + 20, GPT_4O, { name: 'chat', scope, ...FAILS });
      add(lead, from + 200, from + 290, { ...answer, ...responseId }, { name: 'chat', scope });
    }
  }
  return spans;
}

export const agentTraces = ({ withCopies }) =>
  fc
    .array(trace, { minLength: 2, maxLength: TRACES.length })
    .map((traces) => traces.flatMap((each, index) => spansOf(each, TRACES[index], withCopies)));
