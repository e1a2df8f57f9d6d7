import { expect, vi } from 'vitest';
import type { Client } from '../support/client.ts';
import type { Bill } from './provider/bill.ts';
import type { TurnIds } from './run-agent.ts';

const TURN_QUERY = `
  fragment Range on Cost { certainty usd atLeastUsd atMostUsd reasons }
  query ($sessionId: ID!, $taskId: String!) {
    taskTransaction(taskId: $taskId) { cost { ...Range } }
    session(id: $sessionId) {
      turns {
        nodes {
          status hasGap
          failure { code }
          totals { attempts retries toolCalls failedToolCalls inputTokens outputTokens cost { ...Range } }
          agentRuns { agentRunId name parentAgentRunId status cost { ...Range } ownCost { ...Range } }
        }
      }
    }
  }`;

/** The only turn of the session, with the cost of its task. */
export async function onlyTurnOf(client: Client, { sessionId, taskId }: TurnIds) {
  const { session, taskTransaction } = await client.query(TURN_QUERY, { sessionId, taskId });
  expect(session?.turns.nodes).toHaveLength(1);
  return { ...session.turns.nodes[0], taskCost: taskTransaction?.cost };
}

function picoUsdOf(usd: string) {
  const [whole, fraction = ''] = usd.split('.');
  return BigInt(whole + fraction.padEnd(12, '0'));
}

/** The cost is the bill to the picodollar, or a range that holds it. */
export function expectCost(cost, { picoUsd }: Bill, isEstimate = false) {
  if (isEstimate) {
    expect(cost).toMatchObject({ certainty: 'ESTIMATE', reasons: ['CACHE_NOT_REPORTED'] });
    expect(picoUsdOf(cost.atLeastUsd)).toBeLessThanOrEqual(picoUsd);
    expect(picoUsdOf(cost.atMostUsd)).toBeGreaterThanOrEqual(picoUsd);
  } else {
    expect(cost).toMatchObject({ certainty: 'EXACT', reasons: [] });
    expect([cost.usd, cost.atLeastUsd, cost.atMostUsd].map(picoUsdOf)).toEqual([picoUsd, picoUsd, picoUsd]);
  }
}

/** While the second reply is held, the first request shows in the turn's own session and task. */
export const expectRunningTurn = (client: Client, ids: TurnIds) =>
  vi.waitFor(
    async () => {
      const running = { status: 'OPEN', totals: { attempts: 1 }, taskCost: { usd: expect.any(String) } };
      expect(await onlyTurnOf(client, ids)).toMatchObject(running);
    },
    { timeout: 30_000, interval: 100 },
  );

export const outcomeOf = (dies = false) =>
  dies ? { status: 'FAILED', failure: { code: 'MODEL_CALL_FAILED' } } : { status: 'COMPLETED', failure: null };

/** In the whole store, to notice requests that strayed into another session. */
export const countRequests = async (client: Client) =>
  (await client.query('{ usageReport(meter: ATTEMPTS) { total { requests } } }')).usageReport.total.requests;
