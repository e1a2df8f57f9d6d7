import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { clientFor } from '../support/client.ts';
import { useServer } from '../support/server.ts';
import { countRequests, expectCost, expectRunningTurn, onlyTurnOf, outcomeOf } from './expectations.ts';
import { javaScriptBlocksOf, programOf, RECIPES, SETUP_TELLTALE } from './recipes.ts';
import { runAgent } from './run-agent.ts';

const server = useServer();
const blocks = javaScriptBlocksOf(readFileSync('docs/opentelemetry.md', 'utf8'));

test('each JavaScript block of the page is run as one recipe', () => {
  const telltales = [...new Set([SETUP_TELLTALE, ...RECIPES.map((recipe) => recipe.telltale)])];
  const found = blocks.map((block) => telltales.filter((telltale) => block.includes(telltale)).join(' and '));
  expect(found.toSorted()).toEqual(telltales.toSorted());
});

describe.each(RECIPES.map((recipe) => [recipe.name, recipe] as const))('the recipe for %s', (_, recipe) => {
  test.each([
    ['names the session and task while the turn runs', 'long-turn'],
    ['sends its spans before the process ends', 'cache'],
    ['shows a dead agent as failed', 'dies'],
  ] as const)('%s', async (_, scenario) => {
    const requestsBefore = await countRequests(server);
    const program = programOf(recipe, blocks);

    const { bill, ...ids } = await runAgent(program, scenario, server.url, (ids) => expectRunningTurn(server, ids));

    const turn = await onlyTurnOf(server, ids);
    expect(turn).toMatchObject({ ...outcomeOf(scenario === 'dies'), totals: { attempts: bill.requests.length } });
    expect(await countRequests(server)).toBe(requestsBefore + bill.requests.length);
    expectCost(turn.taskCost, bill);
  });
});

describe('the setup', () => {
  const guarded = useServer({ adminTokens: 'the-token' });
  const runWith = (env: Record<string, string>) => {
    const program = programOf(RECIPES[0], blocks);
    return runAgent({ ...program, env: { ...program.env, ...env } }, 'plain', guarded.url);
  };

  test('takes its token and service name from the environment', async () => {
    const { sessionId } = await runWith({
      OTEL_EXPORTER_OTLP_HEADERS: 'Authorization=Bearer%20the-token',
      OTEL_SERVICE_NAME: 'help-desk',
    });

    const { session } = await clientFor(guarded.url, 'the-token').query(
      'query ($sessionId: ID!) { session(id: $sessionId) { attributes { name value } } }',
      { sessionId },
    );
    expect(session.attributes).toContainEqual({ name: 'service_name', value: 'help-desk' });
  });

  test('lets an agent end well when its spans are refused', async () => {
    await expect(runWith({})).resolves.toBeDefined();
  });
});
