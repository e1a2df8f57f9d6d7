import { indexBy } from '../model/collections.ts';
import { addRange, type Cost, type CostRange, describeCost, emptyRange, openRange } from '../model/cost.ts';
import { compareInstants } from '../model/instant.ts';
import type { AgentRunRecord } from '../model/records.ts';
import { compareCodePoints } from '../model/text.ts';
import { rangeOfAttempt } from '../pricing/range.ts';
import { countedAttempts } from './steps.ts';
import { callsOf, type Turn } from './turn.ts';

export interface AgentRun extends AgentRunRecord {
  cost: Cost;
  ownCost: Cost;
}

interface Spend {
  range: CostRange;
  requests: number;
}

function add(sum: Spend, { range, requests }: Spend): void {
  addRange(sum.range, range);
  sum.requests += requests;
}

/** By start; on a tie, the outer first. */
export function agentRunsOf(turn: Turn): AgentRun[] {
  const sums = turn.runs.map((run) => ({
    run,
    depth: 0,
    own: { range: run.gapReasons ? openRange(run.gapReasons) : emptyRange(), requests: 0 },
    all: { range: emptyRange(), requests: 0 },
  }));
  const byId: Map<string | null | undefined, (typeof sums)[number]> = indexBy(sums, ({ run }) => run.agentRunId);
  for (const attempt of callsOf(turn).flatMap(countedAttempts)) {
    const own = byId.get(attempt.details.agentRunId)?.own;
    if (own) add(own, { range: rangeOfAttempt(attempt), requests: 1 });
  }
  for (const sum of sums) sum.depth = (byId.get(sum.run.parentAgentRunId)?.depth ?? -1) + 1;
  for (const { run, own, all } of sums.toReversed()) {
    add(all, own);
    const parent = byId.get(run.parentAgentRunId);
    if (parent) add(parent.all, all);
  }
  const describe = ({ range, requests }: Spend): Cost => describeCost(range, requests);
  return sums
    .sort(
      (left, right) =>
        compareInstants(left.run.startedAt, right.run.startedAt) ||
        left.depth - right.depth ||
        compareCodePoints(left.run.agentRunId, right.run.agentRunId),
    )
    .map(({ run, own, all }) => ({ ...run, cost: describe(all), ownCost: describe(own) }));
}
