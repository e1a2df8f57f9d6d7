import type { Money } from './money.ts';
import type { AttemptStatus, EconomicStatus } from './records.ts';

/** The store keeps an outcome as its position here. Of two attempts with one ordinal, the higher is the later. */
export const OUTCOMES = ['ERROR', 'PARTIAL', 'SUCCESS'] as const satisfies readonly EconomicStatus[];

export const outcomeRank = (status: EconomicStatus): number => OUTCOMES.indexOf(status);

export function outcomeOf(status: AttemptStatus): EconomicStatus {
  if (status === 'COMPLETED') return 'SUCCESS';
  return status === 'FAILED' ? 'ERROR' : 'PARTIAL';
}

/** The one definition behind the unknown counts of sessions, tasks and reports. */
export const hasUnknownCost = (outcome: EconomicStatus, cost: Money | null): boolean =>
  outcome === 'SUCCESS' && cost === null;

/** Whether an error's class says that the caller gave up, as opposed to the provider refusing. */
export const saysCutOff = (errorClass: string | undefined): boolean =>
  errorClass !== undefined && /time[d _-]*out|deadline|abort|cancel/i.test(errorClass);
