export type { Attribute, Attributes } from './model/attributes.ts';
export { type Certainty, type Cost, type CostRange, type CostReason, describeCost } from './model/cost.ts';
export type { Decoded, Entry, Rejected, RejectionCode } from './model/entry.ts';
export { Invalid } from './model/fields.ts';
export { formatInstant, type Instant, parseInstant, toMillis } from './model/instant.ts';
export { formatMoney, type Money, parseMoney } from './model/money.ts';
export type { Attempt, EconomicStatus, Meter, Receipt, RuntimeEvent } from './model/records.ts';
export type { Rates } from './model/usage.ts';
export type { AggregateUsage, CoverageState } from './projection/coverage.ts';
export type { Failure, FailureCode, TurnStatus } from './projection/failure.ts';
export { projectSessionTrace, type SessionLedger, type SessionTrace } from './projection/session.ts';
export type { CompactionStep, ErrorStep, LogicalCall, PermissionStep, Step, ToolStep } from './projection/steps.ts';
export type { Totals } from './projection/totals.ts';
export {
  buildTaskTransaction,
  type EconomicEvent,
  type TaskLedger,
  type TaskTransaction,
} from './projection/transaction.ts';
export type { Turn } from './projection/turn.ts';
export { decodeRecord } from './sources/decode.ts';
export { decodeReceipt } from './sources/inferrail/receipt.ts';
export { decodeAttempt } from './sources/maka/attempt.ts';
export { decodeEvent } from './sources/maka/event.ts';
