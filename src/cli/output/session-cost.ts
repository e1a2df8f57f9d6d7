import type { SessionSummaryFragment } from '../commands/documents.generated.js';
import { sumOfDollars } from './format.js';

export function sessionCost({ totals, coverage }: SessionSummaryFragment): string {
  if (coverage.modelCalls === 'NONE') return 'no calls';
  return sumOfDollars(totals.costUsd, totals.unknownCostCalls > 0 || coverage.modelCalls !== 'NO_KNOWN_GAP');
}
