import { describe, expect, test } from 'vitest';
import { everyAnswer } from '../support/answers.ts';
import { useServer } from '../support/server.ts';
import { countRequests, expectCost, expectRunningTurn, onlyTurnOf, outcomeOf } from './expectations.ts';
import { type Bill, billOf } from './provider/bill.ts';
import { PAYLOAD_MARKER } from './provider/server.ts';
import { runAgent } from './run-agent.ts';
import { SCENARIOS, type Scenario } from './scenarios.ts';
import { STACKS, type Stack } from './stacks.ts';

function expectedTotals(stack: Stack, { script }: Scenario, bill: Bill) {
  const refused = bill.requests.filter((request) => request.httpStatus === 429).length;
  const retries = stack.showsRetries ? refused : 0;
  const toolCalls = Object.values(script).flatMap((replies) => replies.flatMap((reply) => reply.toolCalls ?? []));
  return {
    attempts: bill.requests.length - refused + retries,
    retries,
    toolCalls: toolCalls.length,
    failedToolCalls: toolCalls.filter((call) => call.name === 'broken').length,
    inputTokens: bill.inputTokens,
    outputTokens: bill.outputTokens,
  };
}

function expectRuns(runs, stack: Stack, scenario: Scenario, bill: Bill, isEstimate: boolean) {
  const agents = Object.keys(scenario.script);
  expect(runs).toHaveLength(agents.length);
  // Not every library names its runs, so they are told apart by cost. A script lists the cheapest agent first.
  const byCost = runs.toSorted((a, b) => a.ownCost.usd - b.ownCost.usd);
  const [lead, ...subAgents] = byCost;
  expect(lead).toMatchObject({ parentAgentRunId: null, status: outcomeOf(scenario.dies).status });
  expectCost(lead.cost, bill, isEstimate);
  for (const run of subAgents) expect(run).toMatchObject({ parentAgentRunId: lead.agentRunId, status: 'COMPLETED' });
  for (const [index, agent] of agents.entries()) {
    expectCost(byCost[index].ownCost, billOf(bill.requests.filter((request) => request.agent === agent)), isEstimate);
  }
  if (stack.namesRuns) expect(byCost.map((run) => run.name)).toEqual(agents);
}

describe.each(STACKS.map((stack) => [stack.name, stack] as const))('%s', (_, stack) => {
  const server = useServer();

  test.each(stack.scenarios)('%s agrees with the bill', async (name) => {
    const scenario: Scenario = SCENARIOS[name];
    const isEstimate = stack.estimates === 'always' || (stack.estimates === 'unless streaming' && !scenario.streams);
    const requestsBefore = await countRequests(server);

    const { bill, ...ids } = await runAgent(stack, name, server.url, (ids) => expectRunningTurn(server, ids));

    const turn = await onlyTurnOf(server, ids);
    const totals = expectedTotals(stack, scenario, bill);
    expect(turn).toMatchObject({ ...outcomeOf(scenario.dies), hasGap: false, totals });
    expect(await countRequests(server)).toBe(requestsBefore + totals.attempts);
    expectCost(turn.totals.cost, bill, isEstimate);
    expectCost(turn.taskCost, bill, isEstimate);
    expectRuns(turn.agentRuns, stack, scenario, bill, isEstimate);
  });

  test('no prompt, reply or error text is stored, served or logged', async () => {
    const stored = await (await server.get('/v1/export')).text();
    expect(stored).toContain('session-');
    expect(JSON.stringify([stored, await everyAnswer(server), server.logLines])).not.toContain(PAYLOAD_MARKER);
  });
});
