import { addRange, type CostRange, emptyRange } from '../model/cost.ts';
import { hasUnknownCost, outcomeOf } from '../model/outcome.ts';
import { rangeOfAttempt } from '../pricing/range.ts';
import { countedAttempts, type LogicalCall, type Step } from './steps.ts';

export const COUNTS = [
  'turns',
  'failedTurns',
  // Copies, and the lists of calls made outside any turn.
  'uncountedTurns',
  'logicalCalls',
  'attempts',
  'retries',
  'compactionCalls',
  'toolCalls',
  'failedToolCalls',
  'inputTokens',
  'outputTokens',
  'cacheReadInputTokens',
  'cacheWriteInputTokens',
  'reasoningTokens',
  'unpricedAttempts',
  'unknownCostCalls',
  'usageMissingAttempts',
] as const;

export type Counts = Record<(typeof COUNTS)[number], number>;

export interface Totals extends Counts, CostRange {
  durationMicros: bigint;
}

const COMPACTION_KINDS = new Set(['history_compact', 'semantic_compact']);
const ZERO_COUNTS = Object.fromEntries(COUNTS.map((name) => [name, 0])) as Counts;
const EMPTY_TOTALS: Totals = { ...ZERO_COUNTS, ...emptyRange(), durationMicros: 0n };

export const emptyTotals = (): Totals => ({ ...EMPTY_TOTALS });

function addCall(totals: Totals, call: LogicalCall): void {
  const attempts = countedAttempts(call);
  if (attempts.length === 0) return;
  totals.logicalCalls++;
  totals.attempts += attempts.length;
  totals.retries += attempts.length - Number(attempts[0] === call.attempts[0]);
  if (COMPACTION_KINDS.has(call.callKind)) totals.compactionCalls++;
  for (const attempt of attempts) {
    addRange(totals, rangeOfAttempt(attempt));
    totals.inputTokens += attempt.inputTokens ?? 0;
    totals.outputTokens += attempt.outputTokens ?? 0;
    totals.cacheReadInputTokens += attempt.cacheReadInputTokens ?? 0;
    totals.cacheWriteInputTokens += attempt.cacheWriteInputTokens ?? 0;
    totals.reasoningTokens += attempt.details.reasoningTokens ?? 0;
    if (attempt.cost === null) totals.unpricedAttempts++;
    if (hasUnknownCost(outcomeOf(attempt.status), attempt.cost)) totals.unknownCostCalls++;
    if (attempt.usageBasis === 'MISSING') totals.usageMissingAttempts++;
  }
}

export function totalsOfSteps(steps: readonly Step[]): Totals {
  const totals = emptyTotals();
  for (const step of steps) {
    if (step.kind === 'MODEL_CALL') addCall(totals, step);
    if (step.kind !== 'TOOL' || step.isCopy) continue;
    totals.toolCalls++;
    if (step.status === 'FAILED') totals.failedToolCalls++;
  }
  return totals;
}

/** Adds `part` to `sum` in place, or with a sign of -1 takes it out again. Reasons are left to the caller. */
export function addTotals(sum: Totals, part: Totals, sign: 1 | -1): void {
  for (const name of COUNTS) sum[name] += sign * part[name];
  const bigSign = BigInt(sign);
  sum.durationMicros += bigSign * part.durationMicros;
  sum.atLeast += bigSign * part.atLeast;
  sum.atMost += bigSign * part.atMost;
  sum.unboundedParts += sign * part.unboundedParts;
  sum.cost = sum.attempts > sum.unpricedAttempts ? (sum.cost ?? 0n) + bigSign * (part.cost ?? 0n) : null;
}
